package dev.weft.management.qos;

import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The keys that can be given for all ports or for one kind, and what they come to for a kind. */
final class LaneOptions {
  private static final int USUAL_LANES = 8;
  private static final int OPENSM_WEIGHT = 4;

  static final Key<Tree> LANE_MAP =
      new Key<>("sl2vl", ValueType.tree(), "the lane of each service level");
  static final Key<Tree> HIGH =
      new Key<>("vlarb_high", ValueType.tree(), "the high-priority arbitration table");
  static final Key<Tree> LOW =
      new Key<>("vlarb_low", ValueType.tree(), "the low-priority arbitration table");
  static final Key<Tree> HIGH_LIMIT =
      new Key<>(
          "high_limit",
          ValueType.checked(ValueType.integer(-1, Integer.MAX_VALUE)),
          "how many 4 KiB the high table sends before the low one has a turn");
  static final Key<Tree> MAX_LANES =
      new Key<>("max_vls", ValueType.checked(QosValues.NUMBER), "the most data lanes on a link");

  private final Values values;
  private final PortKind kind;
  private final Consumer<String> warn;

  LaneOptions(Values values, PortKind kind, Consumer<String> warn) {
    this.values = values;
    this.kind = kind;
    this.warn = warn;
  }

  static Stream<Key<Tree>> keys() {
    List<Key<Tree>> common = List.of(LANE_MAP, HIGH, LOW, HIGH_LIMIT, MAX_LANES);
    return Stream.concat(
        common.stream(),
        Stream.of(PortKind.values()).flatMap(kind -> common.stream().map(key -> of(kind, key))));
  }

  /** Defaults are OpenSM's if {@code isOpenSms}. Otherwise the lanes get equal shares. */
  LaneSettings read(boolean isOpenSms, int mostLanes) {
    QosValues reader = new QosValues(warn);
    int maxLanes =
        Math.min(mostLanes, given(MAX_LANES, "0").map(reader::maxLanes).orElse(mostLanes));
    List<Integer> laneMap =
        list(LANE_MAP)
            .map(reader::laneMap)
            .orElseGet(
                () -> isOpenSms ? openSmsMap() : inRotation(Math.min(maxLanes, USUAL_LANES)));
    List<ArbitrationEntry> high =
        list(HIGH).map(reader::table).orElseGet(() -> isOpenSms ? openSmsTable(true) : List.of());
    List<ArbitrationEntry> low =
        list(LOW)
            .map(reader::table)
            .orElseGet(() -> isOpenSms ? openSmsTable(false) : equalTurns(laneMap, high));
    LaneSettings lanes =
        new LaneSettings(
            laneMap, high, low, given(HIGH_LIMIT, "-1").map(reader::highLimit).orElse(0), maxLanes);
    warnOfFolding(lanes);
    warnOfStarvation(lanes);
    return lanes;
  }

  private static Key<Tree> of(PortKind kind, Key<Tree> key) {
    return new Key<>(kind.prefix() + key.name(), key.type(), key.name() + " for one kind of port");
  }

  private Optional<Tree> list(Key<Tree> key) {
    return given(key, "(null)");
  }

  /** OpenSM writes every option to its file, with a value that means it was not set. */
  private Optional<Tree> given(Key<Tree> key, String unset) {
    return Stream.of(of(kind, key), key)
        .flatMap(candidate -> values.get(candidate).stream())
        .filter(tree -> !(tree instanceof Tree.Scalar scalar && scalar.text().equals(unset)))
        .findFirst();
  }

  private static List<Integer> openSmsMap() {
    return IntStream.concat(IntStream.range(0, Qos.DATA_LANES), IntStream.of(7)).boxed().toList();
  }

  /** VL 0 has a weight in the high table, and the others in the low one. */
  private static List<ArbitrationEntry> openSmsTable(boolean isHigh) {
    return IntStream.range(0, Qos.DATA_LANES)
        .mapToObj(lane -> new ArbitrationEntry(lane, (lane == 0) == isHigh ? OPENSM_WEIGHT : 0))
        .toList();
  }

  private static List<Integer> inRotation(int lanes) {
    return IntStream.range(0, TableBlocks.VL_OF_SL.length())
        .mapToObj(level -> level % lanes)
        .toList();
  }

  private static List<ArbitrationEntry> equalTurns(
      List<Integer> laneMap, List<ArbitrationEntry> high) {
    return laneMap.stream()
        .distinct()
        .sorted()
        .filter(lane -> lane != Qos.DROP && !ArbitrationEntry.serves(high, lane))
        .map(lane -> new ArbitrationEntry(lane, ArbitrationEntry.USUAL_WEIGHT))
        .toList();
  }

  private void warnOfFolding(LaneSettings lanes) {
    for (int lane = lanes.maxLanes(); lane < Qos.DATA_LANES; lane++) {
      Optional<Tree> user =
          Stream.of(
                  lanes.laneMap().contains(lane) ? list(LANE_MAP) : Optional.<Tree>empty(),
                  ArbitrationEntry.serves(lanes.high(), lane) ? list(HIGH) : Optional.<Tree>empty(),
                  ArbitrationEntry.serves(lanes.low(), lane) ? list(LOW) : Optional.<Tree>empty())
              .flatMap(Optional::stream)
              .findFirst();
      if (user.isPresent()) {
        String cause =
            "links run at most %s, so VL %d is folded onto VL %d, and any higher one likewise"
                .formatted(Words.count(lanes.maxLanes(), "lane"), lane, lane % lanes.maxLanes());
        warn.accept(user.get().location().say(cause));
        return;
      }
    }
  }

  /** Most devices have 8 lanes, so that is how a map is taken to be folded. */
  private void warnOfStarvation(LaneSettings lanes) {
    if (lanes.drops(0)) {
      warn.accept(place(LANE_MAP).say("SL 0 is dropped, so hosts cannot reach the SA"));
    }
    int count = Math.min(lanes.maxLanes(), USUAL_LANES);
    List<ArbitrationEntry> turns =
        Stream.concat(lanes.high().stream(), lanes.low().stream())
            .map(turn -> new ArbitrationEntry(turn.lane() % count, turn.weight()))
            .toList();
    List<Integer> starved =
        IntStream.range(0, lanes.laneMap().size())
            .filter(
                level ->
                    !lanes.drops(level)
                        && !ArbitrationEntry.serves(turns, lanes.laneMap().get(level) % count))
            .boxed()
            .toList();
    if (!starved.isEmpty()) {
      String fate =
          " will never be sent, since their VL has no weight in either table; give it one, or move them with sl2vl";
      warn.accept(place(LOW).say("packets of SL " + Words.some(starved) + fate));
    }
  }

  private Location place(Key<Tree> key) {
    return list(key).map(Tree::location).orElse(values.location());
  }
}
