package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.kernel.Scheduler;
import org.jspecify.annotations.Nullable;

/** The virtual lanes of one transmitter: which of them hold packets, and which sends next. */
public abstract class LaneSet extends Wire {
  static final Lane[] NO_LANES = {};

  static final long NEVER = Long.MAX_VALUE;

  boolean isArbitrated;

  short bufferBlocks;

  /** A bit for each lane in which packets wait. */
  short waiting;

  @Nullable Lane[] lanes = NO_LANES;

  /** The only lane in use, while arbitration can make no difference. */
  @Nullable Lane soleLane;

  LaneSet(Scheduler device) {
    super(device);
  }

  public abstract LinkSettings settings();

  abstract Lane newLane(int number);

  Lane lane(int number) {
    boolean isFirst = lanes.length == 0;
    if (isFirst) {
      lanes = new Lane[DataPlane.DATA_VLS];
    }
    Lane lane = lanes[number];
    if (lane == null) {
      lane = newLane(number);
      lanes[number] = lane;
      soleLane = isFirst && !isArbitrated ? lane : null;
    }
    return lane;
  }

  @Override
  long waitingSincePs() {
    long sincePs = NEVER;
    for (int rest = waiting; rest != 0; rest &= rest - 1) {
      sincePs = Math.min(sincePs, requireNonNull(lowestOf(rest).head).arrivalPs);
    }
    return sincePs;
  }

  boolean areLanesSound() {
    for (Lane lane : lanes) {
      if (lane != null && !lane.isSound((waiting & (1 << lane.number)) != 0)) {
        return false;
      }
    }
    return true;
  }

  Lane lowestOf(int bits) {
    return soleLane != null ? soleLane : lane(Integer.numberOfTrailingZeros(bits));
  }

  long firstReadyPs() {
    long firstPs = NEVER;
    for (int rest = waiting & settings().arbiter().listed(); rest != 0; rest &= rest - 1) {
      firstPs = Math.min(firstPs, lowestOf(rest).readyPs());
    }
    return firstPs;
  }

  Lane arbitrate(long timePs) {
    VlArbiter arbiter = settings().arbiter();
    int ready = 0;
    for (int rest = waiting & arbiter.listed(); rest != 0; rest &= rest - 1) {
      ready |= lowestOf(rest).readyPs() <= timePs ? Integer.lowestOneBit(rest) : 0;
    }
    Lane lane = lane(arbiter.choose(ready));
    DataPacket packet = requireNonNull(lane.head);
    // Trains are equally long, so the weights share them out as they would share packets.
    arbiter.charge(packet.blocks() / packet.packets);
    return lane;
  }

  DataPacket removeHead(Lane lane, long nowPs) {
    DataPacket packet = lane.removeHead(nowPs);
    if (lane.head == null) {
      waiting &= (short) ~(1 << lane.number);
    }
    return packet;
  }

  /** The blocks that wait in all lanes, and those that the far end still holds of one. */
  int backlog(Lane own) {
    int blocks = own.waitingBlocks + own.capacity - own.credits;
    for (int rest = waiting & ~(1 << own.number); rest != 0; rest &= rest - 1) {
      blocks += lowestOf(rest).waitingBlocks;
    }
    return blocks;
  }
}
