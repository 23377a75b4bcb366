package dev.weft.management.partition;

import dev.weft.topology.Guids;
import java.util.OptionalInt;

/** Some end ports, as a partition's definition names them. */
public sealed interface PartitionMember {
  /** The words that stand for ports, in the order in which OpenSM tries an abbreviation. */
  enum Keyword implements PartitionMember {
    ALL,
    ALL_CAS,
    ALL_SWITCHES,
    ALL_ROUTERS,
    /** The port of whichever manager is master. */
    SELF;

    @Override
    public int precision() {
      return switch (this) {
        case ALL -> 0;
        case ALL_CAS, ALL_SWITCHES, ALL_ROUTERS -> 1;
        case SELF -> 7;
      };
    }
  }

  record PortGuid(long guid) implements PartitionMember {
    @Override
    public int precision() {
      return 6;
    }

    @Override
    public String toString() {
      return Guids.format(guid);
    }
  }

  /** A switch, a host or {@code host/hca}, with all its end ports unless one is given. */
  record Name(String node, OptionalInt port) implements PartitionMember {
    @Override
    public int precision() {
      return 2 + (node.contains("/") ? 1 : 0) + (port.isPresent() ? 2 : 0);
    }

    @Override
    public String toString() {
      return port.isPresent() ? node + ":" + port.getAsInt() : node;
    }
  }

  /** Higher for a narrower way of naming. Two members of equal precision have no port in common. */
  int precision();
}
