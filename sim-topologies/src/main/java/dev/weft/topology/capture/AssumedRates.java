package dev.weft.topology.capture;

import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the links for which a capture gives no rate, so that one warning covers them all. */
final class AssumedRates {
  private @Nullable Location first;
  private Rate firstRate = Enabled.DEFAULT_RATE;
  private int count;

  void add(Rate rate, Location location) {
    if (count++ == 0) {
      first = location;
      firstRate = rate;
    }
  }

  void report(Consumer<String> warnings) {
    if (first != null) {
      warnings.accept(
          "%s: the capture gives no rate for this link, so %s is assumed%s"
              .formatted(
                  first,
                  firstRate,
                  count == 1 ? "" : "; likewise for " + Words.count(count - 1, "more link")));
    }
  }
}
