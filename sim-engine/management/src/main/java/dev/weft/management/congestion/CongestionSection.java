package dev.weft.management.congestion;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.cc.CaCongestionSetting;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CongestionControlTable;
import dev.weft.management.mad.cc.SwitchCongestionSetting;
import dev.weft.management.opensm.CNumbers;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The value of {@code congestion_control} in a fabric file: true, false, or the settings that
 * differ from the defaults.
 */
public final class CongestionSection {
  public static final String NAME = "congestion_control";

  static final Key<Integer> THRESHOLD =
      new Key<>(
          "threshold",
          upTo(SwitchCongestionSetting.THRESHOLD),
          "how soon a queue counts as congested: 15 is soonest, and 0 never");
  static final Key<Integer> PACKET_SIZE =
      new Key<>(
          "packet_size",
          upTo(SwitchCongestionSetting.PACKET_SIZE),
          "the smallest packet that is marked, in blocks of 64 bytes");
  static final Key<Integer> MARKING_RATE =
      new Key<>(
          "marking_rate",
          upTo(SwitchCongestionSetting.MARKING_RATE),
          "the mean number of packets between two marks");
  static final Key<BigInteger> VICTIM_MASK =
      new Key<>(
          "victim_mask",
          ValueType.scalar("a mask such as 0x1fe", CongestionSection::mask),
          "the ports that mark even without credits; the default is those to hosts");
  static final Key<String> PER =
      new Key<>(
          "per",
          ValueType.oneOf(List.of("qp", "sl")),
          "whether a mark slows down one queue pair or its whole SL");
  static final Key<List<Integer>> SLS =
      new Key<>(
          "sls",
          ValueType.listOf(ValueType.integer(0, Cc.SERVICE_LEVELS - 1)),
          "the SLs whose senders slow down; the default is all");
  static final Key<List<Integer>> TIMER =
      forEachSl(
          "ccti_timer",
          CaCongestionSetting.TIMER,
          "how often the index falls by one, in units of 1.024 us");
  static final Key<List<Integer>> INCREASE =
      forEachSl("ccti_increase", CaCongestionSetting.INCREASE, "what each mark adds to the index");
  static final Key<List<Integer>> TRIGGER =
      forEachSl(
          "trigger_threshold",
          CaCongestionSetting.TRIGGER,
          "the index at which an adapter logs an event");
  static final Key<List<Integer>> MINIMUM =
      forEachSl("ccti_min", CaCongestionSetting.MINIMUM, "the lowest index");
  static final Key<List<CongestionControlTable.Delay>> TABLE =
      new Key<>(
          "table",
          ValueType.scalar("delays such as \"0:0,3:1,3:2\"", CongestionSection::table),
          "the delay for each index, as shift:multiplier");

  public static final Key<CongestionControl> KEY =
      new Key<>(
          NAME,
          ValueType.either(
              ValueType.bool()
                  .map(isOn -> isOn ? CongestionControl.DEFAULT : CongestionControl.OFF),
              ValueType.mapping(
                      Keys.of(
                          NAME,
                          THRESHOLD,
                          PACKET_SIZE,
                          MARKING_RATE,
                          VICTIM_MASK,
                          PER,
                          SLS,
                          TIMER,
                          INCREASE,
                          TRIGGER,
                          MINIMUM,
                          TABLE))
                  .map(CongestionSection::of)),
          "whether senders slow down when switches mark their packets; without it, devices are left as they are");

  private CongestionSection() {}

  private static CongestionControl of(Values values) {
    CongestionControl usual = CongestionControl.DEFAULT;
    List<CongestionControlTable.Delay> table = values.get(TABLE).orElse(usual.table());
    for (int minimum : values.get(MINIMUM).orElse(List.of())) {
      if (minimum >= table.size()) {
        throw values
            .location(MINIMUM)
            .error("ccti_min is %d, but the table's last index is %d", minimum, table.size() - 1);
      }
    }
    return new CongestionControl(
        values.get(THRESHOLD).orElse(usual.threshold()),
        values.get(PACKET_SIZE).orElse(usual.packetSize()),
        values.get(MARKING_RATE).orElse(usual.markingRate()),
        values.get(VICTIM_MASK),
        values.get(PER).equals(Optional.of("sl")),
        reactions(values),
        table);
  }

  private static List<CongestionControl.Reaction> reactions(Values values) {
    List<Integer> levels =
        values.get(SLS).orElse(IntStream.range(0, Cc.SERVICE_LEVELS).boxed().toList());
    if (levels.isEmpty() || Set.copyOf(levels).size() < levels.size()) {
      throw values.location(SLS).error("sls needs at least one SL, and each only once");
    }
    CongestionControl.Reaction usual = CongestionControl.Reaction.DEFAULT;
    List<CongestionControl.Reaction> reactions = new ArrayList<>(CongestionControl.OFF.reactions());
    int count = levels.size();
    for (int i = 0; i < count; i++) {
      reactions.set(
          levels.get(i),
          new CongestionControl.Reaction(
              pick(values, TIMER, i, count),
              pick(values, INCREASE, i, count).orElse(usual.increase()),
              pick(values, TRIGGER, i, count).orElse(usual.trigger()),
              pick(values, MINIMUM, i, count).orElse(usual.minimum())));
    }
    return List.copyOf(reactions);
  }

  private static OptionalInt pick(Values values, Key<List<Integer>> key, int index, int levels) {
    if (!values.has(key)) {
      return OptionalInt.empty();
    }
    List<Integer> given = values.require(key);
    if (given.size() != 1 && given.size() != levels) {
      throw values
          .location(key)
          .error(
              "%s needs one number, or one for each SL in sls; there are %d for %s",
              key.name(), given.size(), Words.count(levels, "SL"));
    }
    return OptionalInt.of(given.get(given.size() == 1 ? 0 : index));
  }

  private static BigInteger mask(String text, Location location) {
    if (!text.matches("0|0[xX]\\p{XDigit}{1,64}")) {
      throw location.error(
          "a mask of ports has up to 64 hexadecimal digits after 0x, and port 0 is its lowest bit");
    }
    return new BigInteger(text.replaceFirst("0[xX]", ""), 16);
  }

  private static List<CongestionControlTable.Delay> table(String text, Location location) {
    List<CongestionControlTable.Delay> table = new ArrayList<>();
    for (String entry : text.split(",", -1)) {
      long[] parts =
          Stream.of(entry.split(":", -1))
              .mapToLong(part -> CNumbers.parse(part.strip()).orElse(-1))
              .toArray();
      if (parts.length != 2
          || Long.compareUnsigned(parts[0], CongestionControlTable.SHIFT.max()) > 0
          || Long.compareUnsigned(parts[1], CongestionControlTable.MULTIPLIER.max()) > 0) {
        throw location.error(
            "entry %d of the table is not shift:multiplier, with a shift up to 3 and a multiplier up to 16383",
            table.size());
      }
      table.add(new CongestionControlTable.Delay((int) parts[0], (int) parts[1]));
    }
    if (table.size() > CongestionControl.MOST_ENTRIES) {
      throw location.error(
          "the table has %d entries, and the most is %d",
          table.size(), CongestionControl.MOST_ENTRIES);
    }
    return List.copyOf(table);
  }

  private static Key<List<Integer>> forEachSl(String name, Field field, String help) {
    return new Key<>(
        name, ValueType.listOf(upTo(field)), help + "; a list has a number for each of sls");
  }

  private static ValueType<Integer> upTo(Field field) {
    return ValueType.integer(0, (int) field.max());
  }
}
