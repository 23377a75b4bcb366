package dev.weft.simulator.fabric.link;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.CongestionLog;
import dev.weft.management.mad.cc.SwitchPortCongestionSetting;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Sets FECN in the packets that leave a congested port of a switch. A lane whose queue is long
 * because it lacks credits only suffers from congestion further on, and marks nothing unless it is
 * told to.
 *
 * <p>It keeps its own part of the switch's log, since ports send in no fixed order.
 */
public final class CongestionMarker {
  /** A packet that was marked. */
  public record Mark(long timePs, int sourceLid, int destinationLid, int serviceLevel) {}

  /**
   * The annex leaves the scale open. At threshold 15 marks begin at 3/8 of a lane's buffer, and
   * each step down adds this part of one.
   */
  private static final int STEPS = 32;

  private static final int STEPS_AT_ZERO = 27;

  /**
   * A queue's length is averaged over about so many packets. Evenly paced flows fall into step, so
   * the length at one moment would always spare the same flow.
   */
  private static final int MEAN_PACKETS = 8;

  private final SplittableRandom random;
  private final Deque<Mark> latest = new ArrayDeque<>(0);

  /** By lane: how many more blocks it must send without a wait for credits to count as a root. */
  private final int[] blocksToRoot = new int[DataPlane.DATA_VLS];

  /** By lane: the length of its queue in blocks, as a moving average. */
  private final double[] meanBlocks = new double[DataPlane.DATA_VLS];

  private long marks;
  private int threshold;
  private int leastBlocks;
  private int markingRate;
  private boolean marksAsVictim;

  public CongestionMarker(SplittableRandom random) {
    this.random = random;
  }

  /** Acts on a SwitchPortCongestionSetting's element, and on the port's bit in the victim mask. */
  public void follow(Struct element, boolean isInVictimMask) {
    threshold = element.get(SwitchPortCongestionSetting.THRESHOLD);
    leastBlocks = element.get(SwitchPortCongestionSetting.PACKET_SIZE);
    markingRate = element.get(SwitchPortCongestionSetting.MARKING_RATE);
    marksAsVictim = isInVictimMask;
  }

  public boolean isOn() {
    return threshold > 0;
  }

  /** How many packets it has marked since the last call. */
  public long takeCount() {
    long count = marks;
    marks = 0;
    return count;
  }

  /** The oldest first. */
  public List<Mark> latest() {
    return List.copyOf(latest);
  }

  /** Looks at a packet that has left its lane's queue, and has spent its credits. */
  void inspect(DataPacket packet, Lane lane, long startPs) {
    // Chance picks the packets, since a count could keep step with the turns of the inputs.
    if (isCongested(packet, lane, startPs)
        && packet.blocks() >= leastBlocks
        && packet.opcode != Opcode.CONGESTION_NOTIFICATION
        && (markingRate == 0 || random.nextInt(markingRate + 1) == 0)) {
      packet.congestion |= DataPacket.FECN;
      marks++;
      if (latest.size() == CongestionLog.SWITCH_EVENTS) {
        latest.removeFirst();
      }
      latest.add(new Mark(startPs, packet.sourceLid, packet.destinationLid, packet.serviceLevel));
    }
  }

  private boolean isCongested(DataPacket sent, Lane lane, long startPs) {
    DataPacket next = lane.head;
    meanBlocks[lane.number] +=
        (Math.max(0, waitingBlocks(lane, startPs)) - meanBlocks[lane.number]) / MEAN_PACKETS;
    if (next == null) {
      blocksToRoot[lane.number] = 0;
      return false;
    }
    // Credits come in bursts, so having some for a moment does not make a victim a root.
    blocksToRoot[lane.number] =
        lane.credits < next.blocks()
            ? lane.capacity
            : Math.max(0, blocksToRoot[lane.number] - sent.blocks());
    return (marksAsVictim || blocksToRoot[lane.number] == 0) && isOverThreshold(lane);
  }

  /**
   * A queue already holds the packets that arrive later in this tick, so as much as the link could
   * send meanwhile is left out.
   */
  private static long waitingBlocks(Lane lane, long startPs) {
    LinkLayer outlet = lane.outlet;
    long restPs = (outlet.stepper.tickOf(startPs) + 1) * outlet.stepper.tickPs - startPs;
    return lane.waitingBlocks - restPs / Math.max(1, outlet.wirePs(1 << DataPacket.BLOCK_SHIFT));
  }

  /** The chance of a mark rises over half a buffer. */
  private boolean isOverThreshold(Lane lane) {
    double excess =
        meanBlocks[lane.number] / lane.capacity - (double) (STEPS_AT_ZERO - threshold) / STEPS;
    return excess > 0 && 2 * excess > random.nextDouble();
  }
}
