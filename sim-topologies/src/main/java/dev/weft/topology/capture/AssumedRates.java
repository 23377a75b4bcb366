package dev.weft.topology.capture;

import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.function.Consumer;

/** Counts the links for which a capture gives no rate, so that one warning covers them all. */
final class AssumedRates {
  private String first = "";
  private int count;

  void add(Rate rate, Location location) {
    if (count++ == 0) {
      first = location + ": the capture gives no rate for this link, so " + rate + " is assumed";
    }
  }

  void report(Consumer<String> warnings) {
    if (count > 0) {
      warnings.accept(
          first + (count == 1 ? "" : "; likewise for " + Words.count(count - 1, "more link")));
    }
  }
}
