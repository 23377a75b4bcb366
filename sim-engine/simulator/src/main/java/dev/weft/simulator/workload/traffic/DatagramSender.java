package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.simulator.fabric.link.PacketSupplier;
import dev.weft.simulator.kernel.CalendarEntry;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.DatagramQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One host of a uniform load. It runs on its device's thread, and keeps one datagram at the port.
 */
final class DatagramSender extends CalendarEntry implements PacketSupplier {
  /** At most so many bytes, for at most the repetition's time, at a share of the link's rate. */
  record Offer(long bytes, Repetition repetition, double load) {}

  private final Port port;
  private final Scheduler source;
  private final SplittableRandom random;
  private final DatagramQueuePair queuePair;
  private final List<DatagramQueuePair.Destination> everyone;
  private final int self;
  private final AddressVector own;
  private final double meanGapPs;
  private final Runnable onDone;
  private final double endPs;
  private boolean hasDropped;
  private long bytesLeft;
  private long sentBytes;
  private int waitingBytes;
  private double duePs;
  private long lastSentPs;

  /** {@code onDone} runs as software, once the last datagram has left or been thrown away. */
  DatagramSender(
      Port port,
      DatagramQueuePair queuePair,
      List<DatagramQueuePair.Destination> everyone,
      int self,
      Offer offer,
      Runnable onDone) {
    this.port = port;
    this.queuePair = queuePair;
    this.everyone = everyone;
    this.self = self;
    this.onDone = onDone;
    source = port.link();
    random = port.device().random().split();
    own = everyone.get(self).route();
    // Without a link there is no rate to pace it by.
    hasDropped = port.rate().isEmpty();
    bytesLeft = hasDropped ? 0 : offer.bytes;
    long packetBytes =
        DataPacket.BASE_BYTES
            + Opcode.DATAGRAM.headerBytes()
            + Math.min(offer.bytes, own.mtuBytes());
    meanGapPs = port.link().wirePs(packetBytes) / offer.load;
    lastSentPs = source.nowPs();
    duePs = (double) lastSentPs;
    endPs = duePs + (double) offer.repetition.durationNs() * Picos.NANOSECOND;
  }

  void start() {
    scheduleNext();
  }

  PortRef place() {
    return port.link().place();
  }

  long sentBytes() {
    return sentBytes;
  }

  int lid() {
    return own.sourceLid();
  }

  long lastSentPs() {
    return lastSentPs;
  }

  boolean isDone() {
    return bytesLeft == 0 && waitingBytes == 0;
  }

  boolean hasSentAll() {
    return isDone() && !hasDropped;
  }

  boolean isPausing() {
    return bytesLeft > 0 && waitingBytes == 0;
  }

  @Override
  protected void fire() {
    int other = random.nextInt(everyone.size() - 1);
    DatagramQueuePair.Destination peer = everyone.get(other < self ? other : other + 1);
    AddressVector route =
        new AddressVector(
            own.sourceLid(),
            peer.route().destinationLid(),
            own.serviceLevel(),
            own.partitionKey(),
            own.mtuBytes());
    waitingBytes = (int) Math.min(bytesLeft, own.mtuBytes());
    bytesLeft -= waitingBytes;
    queuePair.inject(
        new DatagramQueuePair.Destination(
            route, peer.queuePair(), peer.queueKey(), peer.globalRoute()),
        MemoryRegion.blank(waitingBytes),
        this);
  }

  @Override
  public void onLeft(boolean wasSent) {
    hasDropped |= !wasSent;
    sentBytes += wasSent ? waitingBytes : 0;
    lastSentPs = source.nowPs() + port.link().wirePs(waitingBytes);
    waitingBytes = 0;
    scheduleNext();
  }

  /** Datagrams fall due by a Poisson process, whether or not the port has kept up. */
  private void scheduleNext() {
    duePs += meanGapPs * random.nextExponential();
    if (Math.max(duePs, (double) source.nowPs()) >= endPs) {
      bytesLeft = 0;
    }
    if (bytesLeft > 0) {
      source.at(Math.max(source.nowPs(), (long) duePs), this);
    } else {
      source.software(DataPlane.WINDOW_PS, onDone);
    }
  }
}
