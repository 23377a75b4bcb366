package dev.weft.simulator.verbs;

/**
 * A work request (WR) for a connected queue pair.
 *
 * @param local what is sent or written, or where what is read goes
 * @param remoteAddress for RDMA, the offset in the MR that the peer registered under the key
 */
public record WorkRequest(
    Operation operation, MemoryRegion local, long remoteAddress, int remoteKey) {
  /** The longest message that InfiniBand allows. */
  public static final long MAX_BYTES = 1L << 31;

  public enum Operation {
    SEND,
    WRITE,
    READ
  }

  /** How a request ended. */
  public enum Status {
    SUCCESS("it succeeded"),
    RETRIES_EXCEEDED("no acknowledgement came, and the retries are used up"),
    REMOTE_ACCESS_ERROR("the far end refused access to its memory"),
    FLUSHED("its queue pair had failed or been closed"),
    POWER_LOST("the adapter lost power");

    private final String words;

    Status(String words) {
      this.words = words;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  /** {@code timePs} is when the adapter knew, which is a little before software does. */
  public record Completion(Status status, long timePs) {}

  public WorkRequest {
    if (local.length() > MAX_BYTES) {
      throw new IllegalArgumentException("a message of " + local.length() + " bytes");
    }
  }

  public static WorkRequest send(MemoryRegion message) {
    return new WorkRequest(Operation.SEND, message, 0, 0);
  }
}
