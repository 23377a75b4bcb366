package dev.weft.topology.generate;

import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import java.util.Optional;

/**
 * The shape of a regular fabric. Constructors throw {@link IllegalArgumentException} for one that
 * cannot be built, so that a size is refused before any memory is spent on it.
 */
public sealed interface Design permits FatTree, RailTree, Dragonfly, Torus {
  /** Builds the fabric, with one rate and one MTU throughout. */
  Topology topology(Rate rate, Mtu mtu);

  /** How the fabric differs from what was asked for, if it does. */
  default Optional<String> caveat() {
    return Optional.empty();
  }
}
