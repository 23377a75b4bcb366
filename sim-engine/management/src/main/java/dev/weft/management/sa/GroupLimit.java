package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.mad.sa.Selector;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A group's MTU or rate: what a request may ask of it, and what it asks of a member's port.
 *
 * @param codes from the largest to the smallest
 */
record GroupLimit(
    Component selector,
    Component value,
    Supplier<IntStream> codes,
    IntToDoubleFunction size,
    ToDoubleFunction<PathCapacity> sizeOf) {
  private static final GroupLimit MTU =
      new GroupLimit(
          McMemberRecord.MTU_SELECTOR,
          McMemberRecord.MTU,
          PathCapacity::mtusLargestFirst,
          code -> code,
          PathCapacity::mtu);
  private static final GroupLimit RATE =
      new GroupLimit(
          McMemberRecord.RATE_SELECTOR,
          McMemberRecord.RATE,
          RateCodes::fastestFirst,
          code -> RateCodes.gbps(code).orElse(0),
          PathCapacity::gbps);

  static boolean all(Predicate<GroupLimit> test) {
    return test.test(MTU) && test.test(RATE);
  }

  boolean isValidIn(SaQuery query) {
    return !query.has(selector, value) || codes.get().anyMatch(code -> code == query.get(value));
  }

  boolean satisfies(SaQuery query, Struct group) {
    return satisfies(query, value.get(group));
  }

  boolean isWithin(SubnetPort port, Struct group) {
    return fits(value.get(group), PathCapacity.of(port));
  }

  /** Gives a new group the most that its creator allows and can carry, or returns false. */
  boolean choose(SaQuery query, SubnetPort port, Struct group) {
    PathCapacity most = PathCapacity.of(port);
    OptionalInt best =
        codes.get().filter(code -> fits(code, most) && satisfies(query, code)).findFirst();
    best.ifPresent(code -> value.set(group, code));
    return best.isPresent();
  }

  private boolean fits(int code, PathCapacity capacity) {
    return size.applyAsDouble(code) <= sizeOf.applyAsDouble(capacity);
  }

  /** Unlike a path's, and as in OpenSM, a group's limit counts only if its selector is named. */
  private boolean satisfies(SaQuery query, int code) {
    double asked = size.applyAsDouble(query.get(value));
    return !query.has(selector)
        || Selector.of(query.get(selector)).admits(size.applyAsDouble(code), asked);
  }
}
