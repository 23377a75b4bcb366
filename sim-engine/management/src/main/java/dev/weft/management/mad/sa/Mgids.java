package dev.weft.management.mad.sa;

import java.util.Optional;

/** The form of a multicast GID: 0xFF, 4 bits of flags, 4 of scope, a signature of 16, and more. */
public final class Mgids {
  public static final int LINK_LOCAL = 2;

  private static final int IPV4 = 0x401B;
  private static final int IPV6 = 0x601B;
  private static final int ASSIGNED_BY_SA = 0xA01B;
  private static final long TRANSIENT_MULTICAST = 0xFF1L << 52;
  private static final long RESERVED_FLAGS = 0xEL << 52;
  private static final long LOW_HALF = 0xFFFF_FFFFL;

  private Mgids() {}

  /** The IPoIB broadcast group of a partition. */
  public static Gid broadcast(int scope, int partitionKey) {
    return new Gid(header(scope, IPV4) | ((long) partitionKey << Short.SIZE), LOW_HALF);
  }

  /** The broadcast group of the IPoIB link that a group is on, if it is on one. */
  public static Optional<Gid> broadcastOf(Gid mgid) {
    return isIpoib(mgid)
        ? Optional.of(broadcast(scope(mgid), partitionKey(mgid)))
        : Optional.empty();
  }

  /** The P_Key that is part of an IPoIB group's name. */
  public static int partitionKey(Gid mgid) {
    return (int) mgid.prefix() >>> Short.SIZE;
  }

  /** The same IPoIB group in another partition. */
  public static Gid inPartition(Gid mgid, int partitionKey) {
    return new Gid(
        mgid.prefix() ^ ((long) (partitionKey(mgid) ^ partitionKey) << Short.SIZE), mgid.guid());
  }

  public static Gid inScope(Gid mgid, int scope) {
    return new Gid(mgid.prefix() ^ ((long) (scope(mgid) ^ scope) << 48), mgid.guid());
  }

  /** What the SA calls a group whose creator did not name it. */
  public static Gid assigned(int scope, long subnetPrefix, int serial) {
    return new Gid(
        header(scope, ASSIGNED_BY_SA) | (subnetPrefix >>> Integer.SIZE),
        (subnetPrefix << Integer.SIZE) | (serial & LOW_HALF));
  }

  /** Whether a client may give a new group this name. */
  public static boolean canBeChosen(Gid mgid) {
    boolean isKeptForSa = signature(mgid) == ASSIGNED_BY_SA && scope(mgid) == LINK_LOCAL;
    return mgid.isMulticast()
        && (isIpoib(mgid) || ((mgid.prefix() & RESERVED_FLAGS) == 0 && !isKeptForSa));
  }

  public static boolean isIpoib(Gid mgid) {
    return signature(mgid) == IPV4 || signature(mgid) == IPV6;
  }

  private static long header(long scope, long signature) {
    return TRANSIENT_MULTICAST | (scope << 48) | (signature << Integer.SIZE);
  }

  public static int scope(Gid mgid) {
    return (int) (mgid.prefix() >>> 48) & 0xF;
  }

  private static int signature(Gid mgid) {
    return (int) (mgid.prefix() >>> Integer.SIZE) & 0xFFFF;
  }
}
