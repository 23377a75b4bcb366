package dev.weft.simulator.fabric.link;

/**
 * What the links of a fabric allow of trains.
 *
 * @param packetPs the time of a packet on the slowest of them
 * @param mostPackets the longest train that upsets none of them
 * @param isAdaptive whether a switch chooses among them by load
 */
public record TrainLimits(long packetPs, long mostPackets, boolean isAdaptive) {
  /** Lengths of trains are reckoned for packets of the largest MTU. */
  public static final int PACKET_BYTES = 4096;

  public static final TrainLimits NONE = new TrainLimits(1, DataPlane.LONGEST_TRAIN, false);

  /** A train must be able to wait for so many others before its HOQLife runs out. */
  private static final int TRAINS_PER_LIFETIME = 256;

  /**
   * A bit error costs all the trains that are under way, where it would cost as many packets. That
   * matters little if it hits one train in so many.
   */
  private static final int TRAINS_PER_ERROR = 4096;

  public static TrainLimits of(LinkLayer link) {
    if (!link.sends()) {
      return NONE;
    }
    long packetPs = link.wirePs(PACKET_BYTES);
    double packetsPerError = 1 / (link.inlet().bitErrorRate() * Byte.SIZE * PACKET_BYTES);
    // Congestion control answers single packets within microseconds.
    return new TrainLimits(
        packetPs,
        link.marksCongestion()
            ? 1
            : Math.min(
                link.lifetimePs() / TRAINS_PER_LIFETIME / packetPs,
                (long) (packetsPerError / TRAINS_PER_ERROR)),
        false);
  }

  public TrainLimits and(TrainLimits other) {
    return new TrainLimits(
        Math.max(packetPs, other.packetPs),
        Math.min(mostPackets, other.mostPackets),
        isAdaptive || other.isAdaptive);
  }
}
