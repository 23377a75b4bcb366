package dev.weft.simulator.workload.graph;

/** Cuts bytes into parts that add up exactly. */
final class Shares {
  /** A chunk is the geometric mean of this and its stream, which fits NCCL's published times. */
  private static final long CHUNK_SCALE_BYTES = 2 << 10;

  private static final long LARGEST_CHUNK_BYTES = 512 << 10;

  private Shares() {}

  static long of(long bytes, int parts, int index) {
    return bytes / parts + (index < bytes % parts ? 1 : 0);
  }

  /**
   * The sum of the parts before an index. Beyond the last part, and before the first, they repeat.
   */
  static long before(long bytes, int parts, int index) {
    int rest = Math.floorMod(index, parts);
    return Math.floorDiv(index, parts) * bytes
        + bytes / parts * rest
        + Math.min(rest, bytes % parts);
  }

  /**
   * Into how many chunks a stream is cut, so that the ranks along its way work at the same time.
   */
  static int chunks(long bytes) {
    return Math.toIntExact(
        Math.max(
            1,
            Math.max(
                Math.round(Math.sqrt((double) bytes / CHUNK_SCALE_BYTES)),
                (bytes + LARGEST_CHUNK_BYTES - 1) / LARGEST_CHUNK_BYTES)));
  }
}
