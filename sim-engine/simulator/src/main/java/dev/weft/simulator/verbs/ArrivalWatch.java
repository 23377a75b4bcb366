package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.kernel.Scheduler;

/** Software that polls for messages of one length: a send's completion, or a write's last byte. */
public final class ArrivalWatch implements PayloadMeter {
  private final PayloadMeter next;
  private final long messageBytes;
  private final long delayPs;
  private final Runnable software;
  private long bytesSoFar;

  private ArrivalWatch(PayloadMeter next, long messageBytes, long delayPs, Runnable software) {
    this.next = next;
    this.messageBytes = messageBytes;
    this.delayPs = delayPs;
    this.software = software;
  }

  /** Calls software at the end of each message. The queue pair's meter goes on counting. */
  public static void attach(
      QueuePair receiver, WorkRequest.Operation operation, long messageBytes, Runnable software) {
    HostCosts costs = receiver.adapter.costs;
    // A write makes no completion at its receiver, and is seen as soon as it is in memory.
    long delayPs =
        operation == WorkRequest.Operation.WRITE
            ? Math.max(DataPlane.WINDOW_PS, costs.latencyPs())
            : costs.completionPs();
    receiver.measureWith(new ArrivalWatch(receiver.meter, messageBytes, delayPs, software));
  }

  @Override
  public void delivered(Scheduler at, DataPacket packet) {
    next.delivered(at, packet);
    bytesSoFar += packet.payloadBytes();
    if (bytesSoFar == messageBytes) {
      bytesSoFar = 0;
      at.software(delayPs, software);
    }
  }
}
