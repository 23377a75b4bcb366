package dev.weft.management.mad;

/** A P_Key is a partition's 15-bit number, under a bit for full membership. */
public final class PartitionKeys {
  public static final int FULL = 0x8000;

  /** Full membership of the partition that management uses. */
  public static final int DEFAULT = 0xFFFF;

  private PartitionKeys() {}

  /** The partition's number. 0 is no partition. */
  public static int partition(int key) {
    return key & ~FULL;
  }

  public static boolean isFull(int key) {
    return (key & FULL) != 0;
  }

  /** Two limited members of one partition cannot talk to each other. */
  public static boolean canTalk(int key, int other) {
    return partition(key) == partition(other) && partition(key) != 0 && isFull(key | other);
  }
}
