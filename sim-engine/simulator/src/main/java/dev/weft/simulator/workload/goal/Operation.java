package dev.weft.simulator.workload.goal;

/**
 * One step of one rank.
 *
 * @param amount the bytes of a message, or the nanoseconds of a computation
 * @param peer the rank at a message's other end
 * @param line where the file gives it
 */
public record Operation(Kind kind, int rank, long amount, int peer, long tag, int cpu, int line) {
  /** As a receive's peer or tag, it matches every one. */
  public static final int ANY = -1;

  public enum Kind {
    SEND,
    RECEIVE,
    COMPUTE
  }

  /** Such as "rank 1's receive from rank 0 with tag 7". */
  String words() {
    String other = peer == ANY ? "any rank" : "rank " + peer;
    String marked = tag == ANY ? " with any tag" : " with tag " + tag;
    return "rank "
        + rank
        + "'s "
        + switch (kind) {
          case SEND -> "send to " + other + marked;
          case RECEIVE -> "recv from " + other + marked;
          case COMPUTE -> "calc";
        };
  }
}
