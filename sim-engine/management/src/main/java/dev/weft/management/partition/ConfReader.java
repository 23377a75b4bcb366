package dev.weft.management.partition;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.opensm.CNumbers;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads OpenSM's partitions.conf. Like OpenSM it goes by lines: a definition's head is on one line
 * with its colon, the end of a line separates members, and an mgid takes the rest of its line.
 */
public final class ConfReader {
  private static final List<String> KEYWORDS =
      Stream.of(PartitionMember.Keyword.values()).map(Enum::name).toList();
  private static final List<String> PARTITION_FLAGS = List.of("ipoib", "defmember", "indx0");

  /** {@code name} or {@code name=value}. */
  private record Token(String name, Optional<String> value) {
    static List<Token> in(String text) {
      return Stream.of(text.split(",", -1))
          .map(item -> item.split("=", 2))
          .map(
              sides ->
                  new Token(
                      sides[0].strip(), Stream.of(sides).skip(1).map(String::strip).findFirst()))
          .toList();
    }

    boolean isBlank() {
      return name.isEmpty() && value.isEmpty();
    }
  }

  /** A definition whose semicolon is still to come. */
  private static final class Draft {
    final ConfFlags flags = new ConfFlags();
    final List<MembershipGrant> grants = new ArrayList<>();
    final List<PartitionDefinition.Group> groups = new ArrayList<>();
    final String name;
    final int number;
    final Location location;
    boolean isFullByDefault;
    boolean isIpoib;
    boolean takesIndex0;

    Draft(String name, int number, Location location) {
      this.name = name;
      this.number = number;
      this.location = location;
    }
  }

  private final boolean hasQos;
  private final Consumer<String> warnings;
  private final List<PartitionDefinition> definitions = new ArrayList<>();
  private final BitSet numbersWithLevel = new BitSet();
  private final BitSet numbersInUse = new BitSet();
  private final Map<String, Integer> numbersByName =
      new HashMap<>(Map.of("Default", Partitions.DEFAULT));
  private Location at;
  private @Nullable Draft open;

  private ConfReader(Location source, boolean hasQos, Consumer<String> warnings) {
    this.hasQos = hasQos;
    at = source;
    this.warnings = warnings;
    numbersInUse.set(Partitions.DEFAULT);
  }

  /** What OpenSM passes over with a line in its verbose log is a warning here. */
  public static Partitions read(
      String text, String source, boolean hasQos, Consumer<String> warnings) {
    ConfReader reader = new ConfReader(Location.of(source).in(text), hasQos, warnings);
    text.lines().forEach(reader::readLine);
    reader.close();
    if (reader.definitions.isEmpty()) {
      throw new InputException(Location.of(source), "the file defines no partition");
    }
    return new Partitions(reader.definitions);
  }

  private void readLine(String line) {
    at = at.atLine(at.line() + 1);
    String[] statements = line.split("#", 2)[0].split(";", -1);
    for (int i = 0; i < statements.length; i++) {
      boolean isClosed = i < statements.length - 1;
      if (open != null) {
        readMembers(open, statements[i]);
      } else if (isClosed || !statements[i].isBlank()) {
        readDefinition(statements[i]);
      }
      if (isClosed) {
        close();
      }
    }
  }

  private void readDefinition(String text) {
    String[] parts = text.split(":", 2);
    if (parts.length == 1) {
      throw new InputException(
          at,
          "expected a partition with its colon on this line, as in 'storage=0x10 : ALL=full ;', but found "
              + Quotes.of(text.isBlank() ? ";" : text.strip()));
    }
    List<Token> head = Token.in(parts[0]);
    Draft draft = begin(head.get(0));
    head.stream().skip(1).filter(flag -> !flag.isBlank()).forEach(flag -> readFlag(draft, flag));
    if (!hasQos && draft.flags.dropServiceLevel()) {
      warn(
          "as in OpenSM without QoS, sl is taken for 0; a qos section in the fabric file makes it count");
    }
    open = draft;
    readMembers(draft, parts[1]);
  }

  /** Without a key it is the partition that has that name, or else one with the lowest free key. */
  private Draft begin(Token title) {
    boolean isKeyAlone = title.value.isEmpty() && title.name.matches("\\d.*");
    String name = isKeyAlone ? "" : title.name;
    String key = isKeyAlone ? title.name : title.value.orElse("0");
    int number = PartitionKeys.partition((int) ConfLiterals.number(key, "a P_Key", 0, 0xFFFF, at));
    if (number == 0) {
      number = numbersByName.getOrDefault(name, numbersInUse.nextClearBit(1));
    }
    if (number > Partitions.DEFAULT) {
      throw new InputException(at, "no P_Key is left for this partition");
    }
    if (!numbersInUse.get(number) && !name.isEmpty()) {
      numbersByName.putIfAbsent(name, number);
    }
    numbersInUse.set(number);
    return new Draft(name, number, at);
  }

  private void readFlag(Draft draft, Token flag) {
    String value = flag.value.orElse("");
    if (draft.flags.take(flag.name, value, at, this::warn)) {
      return;
    }
    if ("ipoib".startsWith(flag.name)) {
      draft.isIpoib = true;
    } else if ("defmember".startsWith(flag.name)) {
      flag.value.ifPresentOrElse(
          word -> draft.isFullByDefault = isFull(word, draft.isFullByDefault),
          () -> warn("defmember is skipped: it needs a value, which is full, limited or both"));
    } else if (flag.name.equals("indx0")) {
      draft.takesIndex0 = true;
    } else {
      ignore(flag, Stream.concat(PARTITION_FLAGS.stream(), ConfFlags.words().stream()).toList());
    }
  }

  private void readMembers(Draft draft, String text) {
    List<Token> tokens = Token.in(text);
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.name.equals("mgid")) {
        readGroup(draft, token, tokens.subList(i + 1, tokens.size()));
        return;
      }
      if (!"NONE".startsWith(token.name)) {
        PartitionMember member = member(token.name, text.contains(":"));
        boolean isFull = token.value.map(word -> isFull(word, false)).orElse(draft.isFullByDefault);
        draft.grants.add(new MembershipGrant(member, isFull, at));
      }
    }
  }

  private PartitionMember member(String text, boolean looksLikeDefinition) {
    for (PartitionMember.Keyword word : PartitionMember.Keyword.values()) {
      if (word.name().startsWith(text)) {
        return word;
      }
    }
    long guid = CNumbers.parse(text).orElse(0);
    if (guid == 0) {
      throw new InputException(
          at,
          Quotes.of(text)
              + " is neither a port's GUID, such as 0x0002c90300a1b2c1, nor one of "
              + String.join(", ", KEYWORDS)
              + (looksLikeDefinition
                  ? "; is a ';' missing before it?"
                  : Spelling.hint(text, KEYWORDS)));
    }
    return new PartitionMember.PortGuid(guid);
  }

  /** {@code both} is full, as in an OpenSM without allow_both_pkeys. */
  private boolean isFull(String word, boolean ifUnknown) {
    if ("full".startsWith(word) || "both".startsWith(word)) {
      return true;
    }
    if ("limited".startsWith(word)) {
      return false;
    }
    warn(
        Quotes.of(word)
            + " is not full, limited or both, so it is taken for "
            + (ifUnknown ? "full" : "limited"));
    return ifUnknown;
  }

  private void readGroup(Draft draft, Token address, List<Token> given) {
    Gid mgid;
    try {
      mgid = ConfLiterals.mgid(address.value.orElse(""), at);
    } catch (InputException e) {
      warnings.accept(e.getMessage() + ", so this group is left out");
      return;
    }
    ConfFlags flags = draft.flags.inherited();
    for (Token flag : given) {
      if (!flag.isBlank() && !flags.take(flag.name, flag.value.orElse(""), at, this::warn)) {
        ignore(flag, ConfFlags.words());
      }
    }
    flags
        .terms()
        .conflict(mgid, draft.number, draft.flags.terms())
        .ifPresentOrElse(
            why -> warn("this group is left out: " + why),
            () -> flags.groups(mgid).forEach(draft.groups::add));
  }

  private void close() {
    if (open != null) {
      // A definition without sl sets an earlier one's back to 0.
      int level = open.flags.terms().serviceLevel();
      boolean setsLevel = level != 0 || numbersWithLevel.get(open.number);
      numbersWithLevel.set(open.number, level != 0);
      definitions.add(
          new PartitionDefinition(
              open.name,
              open.number,
              open.grants,
              open.takesIndex0,
              setsLevel ? OptionalInt.of(level) : OptionalInt.empty(),
              open.isIpoib,
              open.flags.terms(),
              open.groups,
              open.location));
      open = null;
    }
  }

  private void ignore(Token flag, List<String> known) {
    warn(
        "the unknown flag "
            + Quotes.of(flag.name)
            + " is ignored"
            + Spelling.hint(flag.name, known));
  }

  private void warn(String cause) {
    warnings.accept(at.say(cause));
  }
}
