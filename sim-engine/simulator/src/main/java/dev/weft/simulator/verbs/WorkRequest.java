package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.ExtendedHeader;
import java.util.Optional;

/**
 * A work request (WR) for a connected queue pair.
 *
 * @param local what is sent or written, or where what is read goes
 * @param remoteAddress for RDMA, an address in the MR that the peer registered under the key
 * @param rider immediate data or a key to invalidate, which the last packet carries
 * @param messages 1, except in a {@link #burst}
 */
public record WorkRequest(
    Operation operation,
    MemoryRegion local,
    long remoteAddress,
    int remoteKey,
    Optional<ExtendedHeader> rider,
    int messages) {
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
    RECEIVER_NOT_READY("the far end had no receive buffer, and the retries are used up"),
    REMOTE_INVALID_REQUEST("the far end could not carry the request out"),
    BAD_RESPONSE("the far end's response had the wrong length"),
    ACCESS_VIOLATED("the far end asked for memory that was not open to it"),
    INVALID_REQUEST("the far end sent a request that could not be carried out"),
    LENGTH_ERROR("a message was longer than its buffer"),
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

  public WorkRequest(Operation operation, MemoryRegion local, long remoteAddress, int remoteKey) {
    this(operation, local, remoteAddress, remoteKey, Optional.empty(), 1);
  }

  /** For a send or a write. The write then uses up a receive buffer too. */
  public WorkRequest withImmediate(int data) {
    return with(new ExtendedHeader.Immediate(data, Optional.empty()));
  }

  /** For a send. */
  public WorkRequest invalidating(int farKey) {
    return with(new ExtendedHeader.Invalidate(farKey));
  }

  private WorkRequest with(ExtendedHeader header) {
    return new WorkRequest(
        operation, local, remoteAddress, remoteKey, Optional.of(header), messages);
  }

  public static WorkRequest send(MemoryRegion message) {
    return new WorkRequest(Operation.SEND, message, 0, 0);
  }

  /**
   * For fast mode: sends that share so many bytes evenly. The wire counts each with its own
   * packets, but they arrive and complete as one.
   */
  public static WorkRequest burst(long bytes, int messages) {
    return new WorkRequest(
        Operation.SEND, MemoryRegion.blank(bytes), 0, 0, Optional.empty(), messages);
  }
}
