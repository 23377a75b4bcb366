package dev.weft.management.mad;

import java.util.Optional;

/** What a general-service MAD needs beside a LID. SMPs always use queue pair 0 and no partition. */
public record ServiceAddress(
    int queuePair, int serviceLevel, int partitionIndex, Optional<Grh> grh) {
  public static final ServiceAddress DEFAULT = new ServiceAddress(1, 0, 0);

  /**
   * A global route header. Linux discards an answer without one if its request had one, as all of a
   * virtual function's have.
   *
   * @param prefix with {@code guid}, the GID of the other end
   * @param gidIndex which of the local port's GIDs is this end
   */
  public record Grh(
      long prefix, long guid, int gidIndex, int hopLimit, int trafficClass, int flowLabel) {
    /** For a port of this subnet. */
    public static Grh to(long prefix, long guid) {
      return new Grh(prefix, guid, 0, 0, 0, 0);
    }
  }

  public ServiceAddress(int queuePair, int serviceLevel, int partitionIndex) {
    this(queuePair, serviceLevel, partitionIndex, Optional.empty());
  }

  public ServiceAddress inPartition(int index) {
    return index == partitionIndex ? this : new ServiceAddress(queuePair, serviceLevel, index, grh);
  }
}
