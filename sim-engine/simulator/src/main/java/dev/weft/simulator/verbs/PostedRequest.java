package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.Opcode;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A WR and its range of PSNs. A read has one PSN for each packet of its response. */
final class PostedRequest {
  private static final Opcode[] SENDS = {
    Opcode.SEND_MIDDLE, Opcode.SEND_FIRST, Opcode.SEND_LAST, Opcode.SEND_ONLY
  };
  private static final Opcode[] WRITES = {
    Opcode.WRITE_MIDDLE, Opcode.WRITE_FIRST, Opcode.WRITE_LAST, Opcode.WRITE_ONLY
  };

  final WorkRequest wr;
  final Consumer<WorkRequest.Completion> then;
  final long first;
  final long end;

  /** When the adapter has fetched it. */
  final long readyPs;

  // Copied from the WR, since every packet needs them.
  final WorkRequest.Operation operation;
  final long length;
  final boolean isBlank;
  final boolean hasRider;

  private final @Nullable Burst burst;

  @Nullable PostedRequest next;

  PostedRequest(
      WorkRequest wr,
      Consumer<WorkRequest.Completion> then,
      long first,
      AddressVector av,
      long readyPs) {
    this.readyPs = readyPs;
    this.wr = wr;
    this.then = then;
    this.first = first;
    operation = wr.operation();
    length = wr.local().length();
    burst = wr.messages() == 1 ? null : Burst.of(length, wr.messages(), av);
    end = first + (burst == null ? av.packetsFor(length) : burst.packets());
    isBlank = wr.local().isBlank();
    hasRider = wr.rider().isPresent();
  }

  long warm() {
    return end + (isRead() ? 1 : 0);
  }

  boolean isRead() {
    return operation == WorkRequest.Operation.READ;
  }

  /**
   * Makes a packet carry the part of a send or a write that has this index. If nobody reads the
   * payload, it is a train of as many parts as are allowed.
   */
  void load(DataPacket packet, long index, int mtuBytes, int trainLength) {
    boolean isTrain = burst != null || (trainLength > 1 && isBlank && !hasRider);
    int count = isTrain ? packetsInTrain(end - first - index, trainLength) : 1;
    long offset = index * mtuBytes;
    boolean isLast = first + index + count == end;
    boolean isWrite = operation == WorkRequest.Operation.WRITE;
    ExtendedHeader header =
        isWrite && index == 0
            ? new ExtendedHeader.Rdma(wr.remoteAddress(), wr.remoteKey(), length)
            : null;
    Opcode opcode = (isWrite ? WRITES : SENDS)[(index == 0 ? 1 : 0) + (isLast ? 2 : 0)];
    if (isLast && hasRider) {
      opcode = carrying(wr.rider().orElseThrow(), opcode);
      header = joined(wr.rider().orElseThrow(), header);
    }
    int bytes = (int) Math.min((long) count * mtuBytes, length - offset);
    if (isTrain) {
      makeTrain(packet.carry(opcode, header, bytes), index, count);
    } else if (isBlank) {
      packet.carry(opcode, header, bytes);
    } else {
      wr.local().load(packet, opcode, header, offset, bytes);
    }
  }

  private int packetsInTrain(long left, int trainLength) {
    return burst == null ? (int) Math.min(trainLength, left) : Burst.nextTrain(left, trainLength);
  }

  private void makeTrain(DataPacket packet, long index, int count) {
    if (burst != null) {
      burst.load(packet, packet.opcode, index, index + count);
      packet.messages = (char) wr.messages();
      return;
    }
    packet.makeTrain(count, packet.wireBytes() + (count - 1L) * DataPacket.BASE_BYTES);
    int perAck = SendQueue.PACKETS_PER_ACK;
    long upTo = index + count + (packet.opcode.ends() ? perAck - 1 : 0);
    packet.ackRequests = (char) (upTo / perAck - index / perAck);
  }

  private static ExtendedHeader joined(ExtendedHeader rider, @Nullable ExtendedHeader header) {
    return header instanceof ExtendedHeader.Rdma rdma
            && rider instanceof ExtendedHeader.Immediate immediate
        ? new ExtendedHeader.Immediate(immediate.data(), Optional.of(rdma))
        : rider;
  }

  private static Opcode carrying(ExtendedHeader rider, Opcode last) {
    boolean invalidates = rider instanceof ExtendedHeader.Invalidate;
    return switch (last) {
      case SEND_LAST -> invalidates ? Opcode.SEND_LAST_INVALIDATE : Opcode.SEND_LAST_IMMEDIATE;
      case SEND_ONLY -> invalidates ? Opcode.SEND_ONLY_INVALIDATE : Opcode.SEND_ONLY_IMMEDIATE;
      case WRITE_LAST -> Opcode.WRITE_LAST_IMMEDIATE;
      default -> Opcode.WRITE_ONLY_IMMEDIATE;
    };
  }
}
