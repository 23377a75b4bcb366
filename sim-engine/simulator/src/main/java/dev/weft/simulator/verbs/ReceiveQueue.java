package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The buffers that a queue pair's owner has posted. Each message takes the oldest. Completions come
 * on the device's own thread.
 */
public final class ReceiveQueue {
  /**
   * A message, and what its last packet said. For a write with immediate data, the payload is
   * blank.
   */
  public record Arrival(
      MemoryRegion payload,
      Opcode opcode,
      @Nullable ExtendedHeader header,
      int sourceLid,
      int destinationLid,
      int serviceLevel) {
    private static final Arrival NONE =
        new Arrival(MemoryRegion.blank(0), Opcode.SEND_ONLY, null, 0, 0, 0);

    static Arrival of(MemoryRegion payload, DataPacket last) {
      return new Arrival(
          payload,
          last.opcode,
          last.extension,
          last.sourceLid,
          last.destinationLid,
          last.serviceLevel);
    }

    public boolean isWrite() {
      return opcode.isWrite();
    }

    /** A datagram's buffer begins with room for a GRH, whether one came or not. */
    public long bytes() {
      return payload.length() + (opcode == Opcode.DATAGRAM ? ExtendedHeader.GlobalRoute.BYTES : 0);
    }
  }

  private record Posted(MemoryRegion buffer, BiConsumer<WorkRequest.Status, Arrival> then) {}

  /** The base and datagram headers and the first checksum, which a GRH counts as its payload. */
  private static final int TRANSPORT_BYTES = 12 + 8 + 4;

  private final Queue<Posted> posted = new ArrayDeque<>();

  /** How long a sender is asked to pause while there is no buffer, as the code of an RNR NAK. */
  int pauseCode;

  public void askForPause(int code) {
    pauseCode = code;
  }

  public void post(MemoryRegion buffer, BiConsumer<WorkRequest.Status, Arrival> then) {
    posted.add(new Posted(buffer, then));
  }

  public boolean isEmpty() {
    return posted.isEmpty();
  }

  /** Completes the oldest buffer with a message, and tells whether that fitted. */
  public boolean deliver(Arrival arrival) {
    Posted oldest = posted.remove();
    boolean fits = arrival.isWrite() || arrival.bytes() <= oldest.buffer.length();
    if (fits && !arrival.isWrite()) {
      place(arrival, oldest.buffer);
    }
    oldest.then.accept(
        fits ? WorkRequest.Status.SUCCESS : WorkRequest.Status.LENGTH_ERROR, arrival);
    return fits;
  }

  /** Gives back every buffer. */
  public void flush() {
    while (!posted.isEmpty()) {
      posted.remove().then.accept(WorkRequest.Status.FLUSHED, Arrival.NONE);
    }
  }

  private static void place(Arrival arrival, MemoryRegion buffer) {
    int length = (int) arrival.payload.length();
    if (arrival.header instanceof ExtendedHeader.Datagram datagram) {
      datagram
          .globalRoute()
          .ifPresent(
              route -> buffer.write(0, route.toBytes(TRANSPORT_BYTES + ((length + 3) & ~3))));
    }
    buffer.write(
        arrival.bytes() - length, arrival.payload.bytes().orElseGet(() -> new byte[length]));
  }
}
