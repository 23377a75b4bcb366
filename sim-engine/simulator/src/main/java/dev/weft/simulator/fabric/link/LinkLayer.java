package dev.weft.simulator.fabric.link;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import org.jspecify.annotations.Nullable;

/**
 * The data lanes of one port. A packet is sent only if the far end's buffer for its lane has room,
 * and it stays in that buffer until its last byte has left the far device, which then returns the
 * credit.
 */
public final class LinkLayer extends Wire {
  private static final int LEAST_BUFFER_BYTES = 32 * 1024;

  /** A faster link needs a buffer that covers the round trip of a credit. */
  private static final long BUFFER_PS = 4 * DataPlane.HOP_PS;

  private static final Lane[] NO_LANES = {};
  private static final long NEVER = Long.MAX_VALUE;

  // Large fabrics are bound by cache misses on these objects, so keep them small: 136 bytes.
  final TickStepper stepper;
  private final ReceiveSide inlet;

  /** The ports of a switch and its port 0, or 1 on an end node. */
  private final short inputs;

  private boolean sends;
  private boolean enforcesPartitions;
  private boolean hasOwnMaps;
  private boolean isArbitrated;
  private boolean isServing;
  private byte laneCount;
  private short mtuBytes;
  private short bufferBlocks;

  /** A bit for each lane in which packets wait. */
  private short waiting;

  private long wakeTick = NEVER;

  /** A bit for each tag, modulo 64, of the packets that have been queued here. */
  private long tags;

  private @Nullable LinkSettings settings;
  private @Nullable Lane[] lanes = NO_LANES;

  /** The only lane in use, while arbitration can make no difference. */
  private @Nullable Lane soleLane;

  public LinkLayer(Scheduler device, PortRef place, int inputs, DataPlane plane) {
    super(device);

    this.inputs = (short) inputs;

    stepper = plane.stepperOf(device.deviceGroup());
    inlet = new ReceiveSide(this, place);
  }

  public static void connect(LinkLayer a, LinkLayer b) {
    int plug = Math.max(a.plug, b.plug) + 1;
    a.plugInto(b, b.inputs > 1, plug);
    b.plugInto(a, a.inputs > 1, plug);
  }

  @Override
  public ReceiveSide inlet() {
    return inlet;
  }

  public PortRef place() {
    return inlet.place();
  }

  public boolean enforcesPartitions() {
    return enforcesPartitions;
  }

  /** Whether a packet with that tag, or one equal to it modulo 64, has been queued here. */
  public boolean hasQueued(int tag) {
    return (tags & (1L << tag)) != 0;
  }

  public void forgetTag(int tag) {
    tags &= ~(1L << tag);
  }

  /** The link has trained, so the far end's buffers are empty. */
  public void start(Rate rate) {
    setGbps(rate.dataGbps());
    long inFlightBytes = (long) (rate.dataGbps() * BUFFER_PS / (Byte.SIZE * 1000));
    bufferBlocks = (short) (Math.max(LEAST_BUFFER_BYTES, inFlightBytes) >> DataPacket.BLOCK_SHIFT);
  }

  /** The link is down, so all that waits for it is discarded. */
  public void stop() {
    inlet.isOpen = false;
    sends = false;
    for (Lane lane : lanes) {
      if (lane != null) {
        flush(lane, CounterDetail.INACTIVE);
      }
    }
    lanes = NO_LANES;
    soleLane = null;
    setGbps(0);
  }

  /** Applies the state and the settings in a PortInfo. */
  public void follow(Struct portInfo) {
    PortState state = PortState.of(portInfo);
    inlet.isOpen = state.isAtLeast(PortState.ARMED);
    sends = state == PortState.ACTIVE;
    if (inlet.isOpen) {
      mtuBytes = (short) (128 << portInfo.get(PortInfo.NEIGHBOR_MTU));
      laneCount =
          (byte) Math.min(DataPlane.DATA_VLS, 1 << (portInfo.get(PortInfo.OPERATIONAL_VLS) - 1));
      inlet.enforcesPartitions = portInfo.has(PortInfo.ENFORCE_PARTITIONS_INBOUND, 1);
      enforcesPartitions = portInfo.has(PortInfo.ENFORCE_PARTITIONS_OUTBOUND, 1);
      settings().follow(portInfo);
    }
  }

  public LinkSettings settings() {
    if (settings == null) {
      settings = new LinkSettings(inputs);
    }
    return settings;
  }

  public void forgetSettings() {
    settings = null;
    hasOwnMaps = false;
    isArbitrated = false;
  }

  public void setLaneMap(int input, long map) {
    settings().setLaneMap(input, map);
    hasOwnMaps = true;
  }

  public void setArbitration(boolean isHigh, Struct block) {
    settings().setArbitration(isHigh, block);
    isArbitrated = true;
    soleLane = null;
    serve();
  }

  /** A packet to be filled in and sent. */
  public DataPacket newPacket() {
    return stepper.takePacket().clear();
  }

  /** A copy that holds no credits. */
  public DataPacket copy(DataPacket original) {
    return stepper.takePacket().copyFrom(original);
  }

  /** Recycles a packet that was delivered or lost in this device, and returns its credits. */
  public void release(DataPacket packet) {
    release(packet, nowPs());
  }

  /** The same for a packet that stays until the given time. */
  public void release(DataPacket packet, long gonePs) {
    PacketSupplier supplier = packet.supplier;
    if (packet.creditor != null) {
      stepper.returnCredits(packet, packet.creditor, Math.max(gonePs, packet.tailPs));
    }
    packet.supplier = null;
    packet.creditor = null;
    stepper.recycle(packet);
    if (supplier != null) {
      supplier.onLeft(false);
    }
  }

  /** Queues a packet, and takes ownership. {@code input} is 0 for the device's own packets. */
  public void offer(DataPacket packet, int input) {
    long map = hasOwnMaps ? settings().laneMap(input) : LinkSettings.POWER_ON_MAP;
    int number = LinkSettings.laneOf(map, packet.serviceLevel);
    if (!sends || number >= laneCount || packet.payloadBytes > mtuBytes) {
      refuse(packet, number);
      return;
    }
    Lane lane = soleLane != null && soleLane.number == number ? soleLane : lane(number);
    if (lane.isStalled) {
      discard(packet, CounterDetail.HOQ_LIFETIME);
      return;
    }
    // Cutting through to a faster link must wait until the packet cannot run dry.
    packet.arrivalPs =
        Math.max(Math.max(nowPs(), packet.arrivalPs), packet.tailPs - wirePs(packet.wireBytes));
    waiting |= (short) (1 << number);
    tags |= 1L << packet.tag;
    lane.add(packet, input);
    if (isServing) {
      return;
    }
    if (!stepper.isInTick) {
      serve();
    } else if (packet.equals(lane.head)) {
      wakeBy(packet.arrivalPs);
    }
  }

  /** Shows the tap, if there is one, an SMP that is about to be sent. */
  public void show(Mad smp, int sourceLid, int destinationLid, boolean beginsHere) {
    WirePacket.Tap tap = stepper.plane.tap;
    if (tap != null && far != null && tap.wants(place(), far.place(), beginsHere)) {
      long startPs = Math.max(nowPs(), busyUntilPs);
      tap.see(this, WirePacket.ofSmp(startPs, place(), sourceLid, destinationLid, smp));
    }
  }

  @Override
  long warm() {
    return super.warm() + wakeTick + (soleLane == null ? 0 : 1);
  }

  public long warm(int depth) {
    return depth == 0 ? warm() : soleLane == null ? 0 : soleLane.warm(depth - 1);
  }

  /** Schedules this port for the first tick at or after timePs in which it is free. */
  void wakeBy(long timePs) {
    long tick =
        Math.min(
            TickStepper.tickOf(Math.max(timePs, busyUntilPs)),
            TickStepper.tickOf(nowPs()) + TickStepper.HORIZON - 1);
    if (tick < wakeTick) {
      wakeTick = tick;
      stepper.wake(this, inputs > 1, tick);
    }
  }

  void wake(long tick) {
    if (tick == wakeTick) {
      wakeTick = NEVER;
      serve();
    }
  }

  /** Sends all that can begin before the present tick ends. */
  void serve() {
    long nowPs = nowPs();
    long endPs = (TickStepper.tickOf(nowPs) + 1) * TickStepper.TICK_PS;
    assert areLanesSound() : "a lane's queue is out of order, or disagrees with its waiting bit";
    isServing = true;
    while (waiting != 0) {
      long startPs =
          Math.max(
              Math.max(nowPs, busyUntilPs), soleLane != null ? soleLane.readyPs() : firstReadyPs());
      if (startPs >= endPs) {
        waitUntil(startPs, endPs);
        break;
      }
      transmit(soleLane != null ? soleLane : arbitrate(startPs), startPs, nowPs);
    }
    isServing = false;
  }

  void discardHead(Lane lane, CounterDetail cause) {
    endStall();
    discard(removeHead(lane, nowPs()), cause);
  }

  void flush(Lane lane, CounterDetail cause) {
    while (lane.head != null) {
      discardHead(lane, cause);
    }
  }

  Lane lane(int number) {
    boolean isFirst = lanes.length == 0;
    if (isFirst) {
      lanes = new Lane[DataPlane.DATA_VLS];
    }
    Lane lane = lanes[number];
    if (lane == null) {
      lane = new Lane(this, number, bufferBlocks);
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

  private boolean areLanesSound() {
    for (Lane lane : lanes) {
      if (lane != null && !lane.isSound((waiting & (1 << lane.number)) != 0)) {
        return false;
      }
    }
    return true;
  }

  private Lane lowestOf(int bits) {
    return soleLane != null ? soleLane : lane(Integer.numberOfTrailingZeros(bits));
  }

  private void waitUntil(long startPs, long tickEndPs) {
    if (startPs != NEVER) {
      wakeBy(startPs);
    }
    for (int rest = inputs > 1 ? waiting : 0; rest != 0; rest &= rest - 1) {
      lowestOf(rest).startStallTimer(tickEndPs);
    }
  }

  private long firstReadyPs() {
    long firstPs = NEVER;
    for (int rest = waiting & settings().arbiter().listed(); rest != 0; rest &= rest - 1) {
      firstPs = Math.min(firstPs, lowestOf(rest).readyPs());
    }
    return firstPs;
  }

  private Lane arbitrate(long timePs) {
    VlArbiter arbiter = settings().arbiter();
    int ready = 0;
    for (int rest = waiting & arbiter.listed(); rest != 0; rest &= rest - 1) {
      ready |= lowestOf(rest).readyPs() <= timePs ? Integer.lowestOneBit(rest) : 0;
    }
    Lane lane = lane(arbiter.choose(ready));
    arbiter.charge(requireNonNull(lane.head).blocks());
    return lane;
  }

  private void transmit(Lane lane, long startPs, long nowPs) {
    long endPs = occupy(startPs, requireNonNull(lane.head).wireBytes);
    DataPacket packet = removeHead(lane, startPs);
    lane.credits -= packet.blocks();
    assert lane.credits >= 0 : "a packet was sent without enough credits";
    assert packet.inlet != null || packet.creditor == null : "a new packet holds credits";
    if (packet.isMulticast()) {
      countMulticast();
    }
    WirePacket.Tap tap = stepper.plane.tap;
    if (tap != null && tap.wants(place(), requireNonNull(far).place(), packet.inlet == null)) {
      tap.see(this, WirePacket.of(startPs, place(), lane.number, packet));
    }
    if (packet.inlet == null) {
      packet.departurePs = startPs;
    } else if (packet.creditor != null) {
      stepper.returnCredits(packet, packet.creditor, endPs);
    }
    packet.inlet = far;
    packet.isForSwitch = isFarSwitch;
    packet.creditor = lane;
    packet.creditorGroup = (byte) deviceGroup();
    packet.plug = plug;
    packet.tailPs = endPs + DataPlane.HOP_PS;
    packet.arrivalPs = isFarSwitch ? startPs + DataPlane.HOP_PS : packet.tailPs;
    PacketSupplier supplier = packet.supplier;
    packet.supplier = null;
    stepper.carry(packet, farGroup);
    if (supplier != null) {
      setNow(startPs);
      supplier.onLeft(true);
      setNow(nowPs);
    }
  }

  private DataPacket removeHead(Lane lane, long nowPs) {
    DataPacket packet = lane.removeHead(nowPs);
    if (lane.head == null) {
      waiting &= (short) ~(1 << lane.number);
    }
    return packet;
  }

  private void refuse(DataPacket packet, int lane) {
    discard(
        packet, sends && lane < laneCount ? CounterDetail.NEIGHBOR_MTU : CounterDetail.INACTIVE);
  }

  private void discard(DataPacket packet, CounterDetail cause) {
    countDiscard(cause);
    release(packet);
  }
}
