package dev.weft.management.partition;

import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.opensm.CNumbers;
import dev.weft.topology.Mtu;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The flags of one multicast group in a partitions.conf, as they are read one by one. */
final class ConfFlags {
  private static final Pattern LEADING_NUMBER = Pattern.compile("0[xX]\\p{XDigit}+|\\d+");

  /** In the order in which OpenSM tries an abbreviation. */
  private enum Flag {
    MTU(McMemberRecord.MTU, "mtu", 1, 5),
    RATE(McMemberRecord.RATE, "rate", 2, RateCodes.fastestFirst().max().orElseThrow()),
    SCOPE(McMemberRecord.SCOPE, "scope", 1, 15),
    Q_KEY(McMemberRecord.Q_KEY, "Q_Key", 0, 0xFFFF_FFFFL),
    TRAFFIC_CLASS(McMemberRecord.TRAFFIC_CLASS, "TClass", 0, 0xFF),
    SL(McMemberRecord.SL, "sl", 0, 15),
    FLOW_LABEL(McMemberRecord.FLOW_LABEL, "FlowLabel", 0, 0xF_FFFF);

    @SuppressWarnings("ImmutableEnumChecker") // A record of a name and numbers.
    private final Component component;

    private final String word;
    private final long min;
    private final long max;

    Flag(Component component, String word, long min, long max) {
      this.component = component;
      this.word = word;
      this.min = min;
      this.max = max;
    }

    /** Empty where OpenSM skips the flag. A value that it would garble is refused. */
    OptionalLong read(String text, Location location, Consumer<String> warn) {
      String number = numberIn(text);
      long value = CNumbers.parse(number).orElse(-1);
      if (value >= min && value <= max) {
        if (!number.equals(text)) {
          warn.accept(
              "%s is taken for %s, from %s; is a comma missing?"
                  .formatted(word, number, Quotes.of(text)));
        }
        return OptionalLong.of(value);
      }
      if (text.isEmpty() || this == SL || this == FLOW_LABEL || this == SCOPE) {
        warn.accept("%s is skipped: it needs a number from %d to %d".formatted(word, min, max));
        return OptionalLong.empty();
      }
      String what =
          this == MTU || this == RATE ? word + " is a code" + codeFor(value) + ", and" : word;
      return OptionalLong.of(ConfLiterals.number(text, what, min, max, location));
    }

    /** OpenSM reads as far as the digits go, but wants a space after those of two flags. */
    private String numberIn(String text) {
      Matcher start = LEADING_NUMBER.matcher(text);
      if (!start.lookingAt()) {
        return "";
      }
      boolean standsAlone = start.end() == text.length() || text.charAt(start.end()) == ' ';
      return standsAlone || (this != SL && this != FLOW_LABEL) ? start.group() : "";
    }

    /** For one who has written bytes or Gb/s. */
    private String codeFor(long meant) {
      return IntStream.rangeClosed((int) min, (int) max)
          .filter(
              code ->
                  meant
                      == (this == MTU
                          ? Mtu.ofCode(code).orElseThrow().bytes()
                          : RateCodes.gbps(code).orElseThrow()))
          .mapToObj(code -> " (" + code + " for " + meant + ")")
          .findFirst()
          .orElse("");
    }
  }

  private final Map<Flag, Long> values = new EnumMap<>(Flag.class);
  private final Set<Integer> scopes = new TreeSet<>();

  /** The OpenSM that had this file may have run with QoS, so the level is not settled. */
  private boolean hasLostLevel;

  static List<String> words() {
    return Stream.of(Flag.values()).map(flag -> flag.word).toList();
  }

  /** What an mgid line starts from: all of its partition's flags but the traffic class. */
  ConfFlags inherited() {
    ConfFlags copy = new ConfFlags();
    copy.values.putAll(values);
    copy.values.remove(Flag.TRAFFIC_CLASS);
    copy.scopes.addAll(scopes);
    return copy;
  }

  /** Returns false if this is no flag of a group. */
  boolean take(String name, String text, Location location, Consumer<String> warn) {
    Flag flag =
        Stream.of(Flag.values())
            .filter(known -> known.word.startsWith(name))
            .findFirst()
            .orElse(null);
    if (flag == null) {
      return false;
    }
    OptionalLong value = flag.read(text, location, warn);
    if (flag == Flag.SCOPE) {
      value.ifPresent(scope -> scopes.add((int) scope));
    } else {
      value.ifPresent(number -> values.put(flag, number));
    }
    return true;
  }

  /** Returns whether there was one other than 0. */
  boolean dropServiceLevel() {
    Long level = values.remove(Flag.SL);
    hasLostLevel = level != null && level != 0;
    return hasLostLevel;
  }

  /** Under OpenSM, to leave a flag out is to ask for its default. */
  GroupTerms terms() {
    GroupTerms terms =
        new GroupTerms(
                get(Flag.MTU, GroupTerms.DEFAULT.mtu()),
                get(Flag.RATE, GroupTerms.DEFAULT.rate()),
                get(Flag.SL, 0),
                values.getOrDefault(Flag.Q_KEY, 0L),
                get(Flag.TRAFFIC_CLASS, 0),
                get(Flag.FLOW_LABEL, 0),
                values.keySet().stream().map(flag -> flag.component).collect(Collectors.toSet()))
            .stating(GroupTerms.ESSENTIAL);
    return hasLostLevel ? terms.without(McMemberRecord.SL) : terms;
  }

  /** One group for each scope, whatever scope the MGID was written with. */
  Stream<PartitionDefinition.Group> groups(Gid mgid) {
    Stream<Integer> all = scopes.isEmpty() ? Stream.of(Mgids.LINK_LOCAL) : scopes.stream();
    return all.map(scope -> new PartitionDefinition.Group(Mgids.inScope(mgid, scope), terms()));
  }

  private int get(Flag flag, long otherwise) {
    return values.getOrDefault(flag, otherwise).intValue();
  }
}
