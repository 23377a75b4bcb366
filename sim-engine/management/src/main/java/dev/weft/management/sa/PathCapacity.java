package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.qos.QosPolicy;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The largest MTU and the highest rate that something can carry, as the SA's codes. */
record PathCapacity(int mtu, int rate) {
  static final int SMALLEST_MTU = 1;
  static final int LARGEST_MTU = 5;

  /** A rate that we cannot read limits nothing, unless the whole path is made of such. */
  private static final int UNKNOWN_RATE = 0;

  static IntStream mtusLargestFirst() {
    return IntStream.iterate(LARGEST_MTU, code -> code >= SMALLEST_MTU, code -> code - 1);
  }

  static PathCapacity of(SubnetPort port) {
    int mtu = port.info().get(PortInfo.MTU_CAP);
    if (mtu == 0 && port.isBasePort0()) {
      return bestOf(port.node());
    }
    if (port.peer() != null) {
      mtu = Math.min(mtu, port.info().get(PortInfo.NEIGHBOR_MTU));
    }
    return new PathCapacity(
        Math.max(SMALLEST_MTU, Math.min(mtu, LARGEST_MTU)),
        port.rate().map(RateCodes::of).orElse(UNKNOWN_RATE));
  }

  /**
   * A base port 0 that states no limits takes whatever the links of its switch bring. OpenSM copies
   * the zeros instead, and answers with MTU code 0 and 2.5 Gb/s.
   */
  private static PathCapacity bestOf(SubnetNode node) {
    List<PathCapacity> links =
        node.physicalPorts().stream()
            .filter(port -> port.peer() != null)
            .map(PathCapacity::of)
            .toList();
    return new PathCapacity(
        links.stream().mapToInt(PathCapacity::mtu).max().orElse(LARGEST_MTU),
        links.stream()
            .max(Comparator.comparingDouble(PathCapacity::gbps))
            .map(PathCapacity::rate)
            .orElse(UNKNOWN_RATE));
  }

  /** What a level of a QoS policy allows. */
  static PathCapacity of(QosPolicy.Level level) {
    return new PathCapacity(
        level.mtuLimit().orElse(LARGEST_MTU), level.rateLimit().orElse(UNKNOWN_RATE));
  }

  /** What is left when both must be passed. */
  PathCapacity and(PathCapacity other) {
    if (mtu == other.mtu && rate == other.rate) {
      return this;
    }
    boolean isSlower =
        RateCodes.gbps(rate).orElse(Double.MAX_VALUE)
            < RateCodes.gbps(other.rate).orElse(Double.MAX_VALUE);
    return new PathCapacity(Math.min(mtu, other.mtu), isSlower ? rate : other.rate);
  }

  double gbps() {
    return RateCodes.gbps(rate).orElse(RateCodes.SLOWEST_GBPS);
  }

  boolean covers(PathCapacity other) {
    return mtu >= other.mtu && gbps() >= other.gbps();
  }
}
