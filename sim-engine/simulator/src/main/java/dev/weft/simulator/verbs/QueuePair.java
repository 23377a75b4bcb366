package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.congestion.AdapterCongestion;
import dev.weft.simulator.fabric.congestion.FlowThrottle;
import dev.weft.simulator.fabric.link.DataPacket;
import org.jspecify.annotations.Nullable;

/** One end of a transport service. Software calls it, and it calls software back a little later. */
public abstract class QueuePair implements AutoCloseable {
  final Adapter adapter;
  PayloadMeter meter = PayloadMeter.NONE;
  private final int number;
  int tag;

  /** Without one, a buffer is always ready, and messages go to a listener. */
  @Nullable ReceiveQueue receives;

  private long receivedBytes;
  private @Nullable FlowThrottle throttle;

  QueuePair(Adapter adapter, int number) {
    this.adapter = adapter;
    this.number = number;
  }

  public final int number() {
    return number;
  }

  public final void measureWith(PayloadMeter newMeter) {
    meter = newMeter;
  }

  /** Puts what arrives into posted buffers from now on. */
  public final void receiveInto(ReceiveQueue queue) {
    receives = queue;
  }

  /** Gives its packets a {@link DataPacket#tag} from now on. */
  public void tagWith(int newTag) {
    tag = newTag;
  }

  /** The payload that it has taken, each packet counted once. */
  public final long receivedBytes() {
    return receivedBytes;
  }

  /** Gives up its number. Packets for it are dropped from now on. */
  @Override
  public final void close() {
    adapter.remove(this);
    shutDown(WorkRequest.Status.FLUSHED);
  }

  final void count(DataPacket packet) {
    receivedBytes += packet.payloadBytes();
    meter.delivered(adapter.link, packet);
  }

  final FlowThrottle throttle() {
    throttle = throttle == null ? new FlowThrottle() : throttle;
    return throttle;
  }

  /** Acts on a packet with BECN set. */
  final void slowDown(DataPacket notice, int serviceLevel, int remoteQp) {
    AdapterCongestion control = adapter.port.congestionControl();
    if (control != null) {
      control.slowDown(
          new AdapterCongestion.Sender(
              number,
              remoteQp,
              notice.destinationLid,
              notice.sourceLid,
              serviceLevel,
              this instanceof ConnectedQueuePair),
          throttle());
    }
  }

  /** Reads ahead for a packet that is about to arrive. */
  long warm(int depth) {
    return number;
  }

  abstract void receive(DataPacket packet);

  abstract void shutDown(WorkRequest.Status why);
}
