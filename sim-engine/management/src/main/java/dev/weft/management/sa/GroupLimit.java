package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.mad.sa.Selector;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A group's MTU or rate: what a request may ask of it, and what it asks of a member's port. */
enum GroupLimit {
  MTU(McMemberRecord.MTU_SELECTOR, McMemberRecord.MTU) {
    @Override
    IntStream codesLargestFirst() {
      return IntStream.iterate(
          Capacity.LARGEST_MTU, code -> code >= Capacity.SMALLEST_MTU, code -> code - 1);
    }

    @Override
    double size(int code) {
      return code;
    }

    @Override
    double sizeAt(SubnetPort port) {
      return Capacity.of(port).mtu();
    }
  },
  RATE(McMemberRecord.RATE_SELECTOR, McMemberRecord.RATE) {
    @Override
    IntStream codesLargestFirst() {
      return RateCodes.fastestFirst();
    }

    @Override
    double size(int code) {
      return RateCodes.gbps(code).orElse(0);
    }

    @Override
    double sizeAt(SubnetPort port) {
      return Capacity.of(port).gbps();
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // A component is a record of a name and numbers.
  private final Component selector;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Component value;

  GroupLimit(Component selector, Component value) {
    this.selector = selector;
    this.value = value;
  }

  static boolean all(Predicate<GroupLimit> test) {
    return test.test(MTU) && test.test(RATE);
  }

  abstract IntStream codesLargestFirst();

  abstract double size(int code);

  abstract double sizeAt(SubnetPort port);

  boolean isValidIn(Query query) {
    return !query.has(selector, value)
        || codesLargestFirst().anyMatch(code -> code == query.get(value));
  }

  boolean satisfies(Query query, Struct group) {
    return satisfies(query, value.get(group));
  }

  boolean isWithin(SubnetPort port, Struct group) {
    return size(value.get(group)) <= sizeAt(port);
  }

  /** Gives a new group the most that its creator allows and can carry, or returns false. */
  boolean choose(Query query, SubnetPort port, Struct group) {
    double most = sizeAt(port);
    OptionalInt best =
        codesLargestFirst()
            .filter(code -> size(code) <= most && satisfies(query, code))
            .findFirst();
    best.ifPresent(code -> value.set(group, code));
    return best.isPresent();
  }

  /** Unlike a path's, and as in OpenSM, a group's limit counts only if its selector is named. */
  private boolean satisfies(Query query, int code) {

    return !query.has(selector)
        || Selector.of(query.get(selector)).admits(size(code), size(query.get(value)));
  }
}
