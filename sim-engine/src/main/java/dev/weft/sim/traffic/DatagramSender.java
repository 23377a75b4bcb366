package dev.weft.sim.traffic;

import dev.weft.sim.device.Port;
import dev.weft.sim.kernel.Event;
import dev.weft.sim.kernel.Source;
import dev.weft.sim.link.DataPlane;
import dev.weft.sim.link.Feeder;
import dev.weft.sim.link.Frame;
import dev.weft.sim.link.Opcode;
import dev.weft.sim.transport.DatagramQueuePair;
import dev.weft.sim.transport.Memory;
import dev.weft.sim.transport.Route;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.SplittableRandom;

/**
 * One host of a uniform load. It runs on its device's thread, and keeps one datagram at the port.
 */
final class DatagramSender extends Event implements Feeder {
  private final Port port;
  private final Source source;
  private final SplittableRandom random;
  private final DatagramQueuePair queuePair;
  private final List<DatagramQueuePair.Destination> everyone;
  private final int self;
  private final Route own;
  private final double meanGapPs;
  private final Runnable onDone;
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
      long bytes,
      double load,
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
    bytesLeft = port.rate().isPresent() ? bytes : 0;
    long packetBytes =
        Frame.BASE_BYTES + Opcode.DATAGRAM.headerBytes() + Math.min(bytes, own.mtuBytes());
    meanGapPs = port.link().wirePs(packetBytes) / load;
    lastSentPs = source.nowPs();
    duePs = (double) lastSentPs;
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

  boolean isPausing() {
    return bytesLeft > 0 && waitingBytes == 0;
  }

  @Override
  protected void fire() {
    int other = random.nextInt(everyone.size() - 1);
    DatagramQueuePair.Destination peer = everyone.get(other < self ? other : other + 1);
    Route route =
        new Route(
            own.sourceLid(),
            peer.route().destinationLid(),
            own.serviceLevel(),
            own.partitionKey(),
            own.mtuBytes());
    waitingBytes = (int) Math.min(bytesLeft, own.mtuBytes());
    bytesLeft -= waitingBytes;
    queuePair.send(
        new DatagramQueuePair.Destination(
            route, peer.queuePair(), peer.queueKey(), peer.globalRoute()),
        Memory.blank(waitingBytes),
        this);
  }

  @Override
  public void onLeft(boolean wasSent) {
    sentBytes += wasSent ? waitingBytes : 0;
    lastSentPs = source.nowPs() + port.link().wirePs(waitingBytes);
    waitingBytes = 0;
    scheduleNext();
  }

  /** Datagrams fall due by a Poisson process, whether or not the port has kept up. */
  private void scheduleNext() {
    if (bytesLeft > 0) {
      duePs += meanGapPs * random.nextExponential();
      source.at(Math.max(source.nowPs(), (long) duePs), this);
    } else {
      source.software(DataPlane.HOP_PS, onDone);
    }
  }
}
