package dev.weft.management.qos;

import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The values of the {@code qos} section, in YAML or as opensm.conf has them. A number that is out
 * of range becomes what OpenSM makes of it, with a warning.
 */
record QosValues(Consumer<String> warn) {
  static final ValueType<Integer> NUMBER = ValueType.integer(0, Integer.MAX_VALUE);

  /** As in OpenSM, the service levels that are left out use lane 0. */
  List<Integer> laneMap(Tree tree) {
    int levels = TableBlocks.VL_OF_SL.length();
    List<Integer> lanes = first(levels, "lanes", items(tree).map(this::lane), tree);
    if (lanes.isEmpty()) {
      throw new InputException(tree.location(), "give from 1 to 16 lanes, for SL 0 and up");
    }
    return Stream.concat(lanes.stream(), Stream.generate(() -> 0)).limit(levels).toList();
  }

  List<ArbitrationEntry> table(Tree tree) {
    return first(
        ArbitrationEntry.MOST_IN_A_TABLE, "entries", items(tree).flatMap(this::turns), tree);
  }

  int highLimit(Tree tree) {
    int limit = NUMBER.read(tree);
    return taken(tree, "a high limit of", limit, limit > 255 ? 0 : limit);
  }

  /** A link runs 1, 2, 4, 8 or 15 lanes, so any other number is rounded up. */
  int maxLanes(Tree tree) {
    int asked = NUMBER.read(tree);
    int lanes = asked > 8 ? Qos.DATA_LANES : Integer.highestOneBit(2 * asked - 1);
    return taken(tree, "a lane count of", asked, lanes);
  }

  private <T> List<T> first(int most, String what, Stream<T> items, Tree tree) {
    List<T> all = items.limit(most + 1L).toList();
    if (all.size() <= most) {
      return all;
    }
    warn.accept(tree.location().say("only the first " + most + " " + what + " count"));
    return all.subList(0, most);
  }

  private int lane(Tree item) {
    return item instanceof Tree.Scalar word && word.text().equalsIgnoreCase("drop")
        ? Qos.DROP
        : wrapped(item, "VL", Qos.DROP + 1);
  }

  /** With a space after its colon, YAML has already taken an entry apart. */
  private Stream<ArbitrationEntry> turns(Tree item) {
    if (item instanceof Tree.Mapping pairs) {
      return pairs.entries().stream().map(pair -> turn(pair.key(), pair.value(), pair.location()));
    }
    String text = ValueType.text().read(item);
    String[] halves = text.split(":", -1);
    if (halves.length != 2) {
      throw new InputException(
          item.location(), "expected VL:WEIGHT, such as 1:64, but found " + Quotes.of(text));
    }
    return Stream.of(turn(halves[0], new Tree.Scalar(halves[1], item.location()), item.location()));
  }

  private ArbitrationEntry turn(String lane, Tree weight, Location location) {
    return new ArbitrationEntry(
        wrapped(new Tree.Scalar(lane, location), "an entry's VL", Qos.DATA_LANES),
        wrapped(weight, "a weight of", ArbitrationEntry.MAX_WEIGHT + 1));
  }

  private int wrapped(Tree tree, String what, int modulus) {
    int value = NUMBER.read(tree);
    if (value > 7 && ValueType.text().read(tree).matches("0\\d+")) {
      warn.accept(
          tree.location()
              .say(what + " " + value + " has a leading 0, which OpenSM would read as octal"));
    }
    return taken(tree, what, value, value % modulus);
  }

  private int taken(Tree tree, String what, int given, int used) {
    if (given != used) {
      warn.accept(
          tree.location()
              .say("%s %d is not possible, and is taken for %d".formatted(what, given, used)));
    }
    return used;
  }

  private static Stream<Tree> items(Tree tree) {
    return ValueType.listOf(ValueType.tree()).read(tree).stream().flatMap(QosValues::split);
  }

  private static Stream<Tree> split(Tree item) {
    if (!(item instanceof Tree.Scalar scalar)) {
      return Stream.of(item);
    }
    String text = scalar.text().strip().replaceAll("\\s+", " ").replaceAll(" ?([:,;]) ?", "$1");
    return Stream.of(text.split("[,; ]")).map(word -> new Tree.Scalar(word, item.location()));
  }
}
