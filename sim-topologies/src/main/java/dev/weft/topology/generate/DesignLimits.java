package dev.weft.topology.generate;

import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import java.util.Locale;

/** The checks that every design makes. Sizes are doubles, because those do not wrap around. */
final class DesignLimits {
  /** A design that cannot be built, with a message meant for the user. */
  static final class Refusal extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    Refusal(String format, Object... arguments) {
      super(String.format(Locale.ROOT, format, arguments));
    }
  }

  private DesignLimits() {}

  static void range(String what, int value, int min, int max) {
    if (value < min || value > max) {
      throw new Refusal("%s is %,d to %,d, not %,d", what, min, max, value);
    }
  }

  static void count(String what, int value) {
    range(what, value, 1, Lids.MAX_UNICAST);
  }

  static void ports(long ports) {
    if (ports > Node.MAX_PORTS) {
      throw new Refusal("each switch would need %,d ports, but can have %d", ports, Node.MAX_PORTS);
    }
  }

  static void lids(double switches, double adapters) {
    if (switches + adapters > Lids.MAX_UNICAST) {
      throw new Refusal(
          "%,.0f switches and %,.0f adapters need more than the %,d LIDs of a subnet",
          switches, adapters, Lids.MAX_UNICAST);
    }
  }
}
