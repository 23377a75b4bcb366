package dev.weft.simulator.fabric.link;

import java.util.HashMap;
import java.util.Map;

/**
 * The trains that have been dropped on an adaptive route. A receiver tells a loss from a detour by
 * how many packets overtake it, but trains overtake each other by far more. So it asks here.
 *
 * <p>Only software writes this, so every device may read it.
 */
final class LostTrains {
  private record Train(int destinationLid, int destinationQp, long psn) {}

  private final Map<Train, Long> lossTimesPs = new HashMap<>();

  void note(DataPacket packet, LinkLayer at) {
    Train train = new Train(packet.destinationLid, packet.destinationQp, packet.psn);
    at.stepper.scheduler.software(DataPlane.WINDOW_PS, () -> lossTimesPs.put(train, at.nowPs()));
  }

  /** Whether the train with this PSN, of the same flow as a packet, was dropped after a time. */
  boolean isLost(DataPacket ofFlow, long psn, long sincePs) {
    return !lossTimesPs.isEmpty()
        && lossTimesPs.getOrDefault(
                new Train(ofFlow.destinationLid, ofFlow.destinationQp, psn), sincePs)
            > sincePs;
  }

  void clear() {
    lossTimesPs.clear();
  }
}
