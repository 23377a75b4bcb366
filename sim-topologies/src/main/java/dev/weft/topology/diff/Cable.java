package dev.weft.topology.diff;

import dev.weft.topology.Rate;
import java.util.Optional;

/**
 * A cable by the names of its ports. If it has moved, {@code one} is the end that stayed. A rate
 * that was only assumed is left out.
 */
public record Cable(String one, String other, Optional<Rate> rate) {
  @Override
  public String toString() {
    return one + " -- " + other;
  }
}
