package dev.weft.management.sa;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.mad.sa.Selector;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What a query demands of a path's MTU, rate and lifetime. A path can always be used below its
 * limits, so each is the highest value within them that the query admits.
 */
final class PathTerms {
  /** Most queries demand nothing. */
  private static final PathTerms NONE =
      new PathTerms(PathRecord.TYPE.newRecord(), (selector, value) -> Selector.BEST);

  private final int[] mtus;
  private final int[] rates;
  private final int[] lifetimes;
  private final boolean isValid;

  static PathTerms of(SaQuery query) {
    return query.has(PathRecord.MTU) || query.has(PathRecord.RATE) || query.has(PathRecord.LIFETIME)
        ? new PathTerms(query.template(), query::selector)
        : NONE;
  }

  private PathTerms(Struct template, BiFunction<Component, Component, Selector> selectors) {
    Selector mtu = selectors.apply(PathRecord.MTU_SELECTOR, PathRecord.MTU);
    Selector rate = selectors.apply(PathRecord.RATE_SELECTOR, PathRecord.RATE);
    Selector lifetime = selectors.apply(PathRecord.LIFETIME_SELECTOR, PathRecord.LIFETIME);
    int askedMtu = PathRecord.MTU.get(template);
    OptionalDouble askedGbps = RateCodes.gbps(PathRecord.RATE.get(template));
    int askedLifetime = PathRecord.LIFETIME.get(template);
    isValid =
        (mtu == Selector.BEST
                || (askedMtu >= PathCapacity.SMALLEST_MTU && askedMtu <= PathCapacity.LARGEST_MTU))
            && (rate == Selector.BEST || askedGbps.isPresent());
    mtus = PathCapacity.mtusLargestFirst().filter(code -> mtu.admits(code, askedMtu)).toArray();
    rates =
        RateCodes.fastestFirst()
            .filter(code -> rate.admits(gbps(code), askedGbps.orElse(0)))
            .toArray();
    lifetimes =
        IntStream.iterate(
                (1 << PathRecord.LIFETIME.bits()) - 1, code -> code >= 0, code -> code - 1)
            .filter(code -> lifetime.admits(code, askedLifetime))
            .toArray();
  }

  /** Whether the codes in the query mean anything. */
  boolean isValid() {
    return isValid;
  }

  /** The ends must know the rate's code, and some codes came with 2x links. */
  Optional<PathCapacity> within(PathCapacity limit, boolean endsKnow2x) {
    OptionalInt mtu = first(mtus, code -> code <= limit.mtu());
    OptionalInt rate =
        first(
            rates,
            code -> gbps(code) <= limit.gbps() && (endsKnow2x || !RateCodes.cameWith2x(code)));
    return mtu.isPresent() && rate.isPresent()
        ? Optional.of(new PathCapacity(mtu.getAsInt(), rate.getAsInt()))
        : Optional.empty();
  }

  OptionalInt lifetimeWithin(int limit) {
    return first(lifetimes, code -> code <= limit);
  }

  private static OptionalInt first(int[] codes, IntPredicate fits) {
    for (int code : codes) {
      if (fits.test(code)) {
        return OptionalInt.of(code);
      }
    }
    return OptionalInt.empty();
  }

  private static double gbps(int rate) {
    return RateCodes.gbps(rate).orElseThrow();
  }
}
