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
public final class LinkLayer extends LaneSet {

  // Large fabrics are bound by cache misses on these objects, so keep them small.
  final TickStepper stepper;
  private final ReceiveSide inlet;

  /** The ports of a switch and its port 0, or 1 on an end node. */
  private final short inputs;

  private boolean sends;
  private boolean enforcesPartitions;
  private boolean hasOwnMaps;
  private boolean isServing;
  private byte laneCount;
  private short mtuBytes;

  private long wakeTick = NEVER;

  /** A bit for each tag, modulo 64, of the packets that have been queued here. */
  private long tags;

  private @Nullable LinkSettings settings;
  private @Nullable CongestionMarker marker;
  private @Nullable Overtakers overtakers;

  public LinkLayer(Scheduler device, PortRef place, int inputs, DataPlane plane) {
    super(device);

    this.inputs = (short) inputs;

    stepper = plane.stepperOf(device.deviceGroup());
    inlet = new ReceiveSide(this, place);
  }

  public static void connect(LinkLayer a, LinkLayer b, long toAPs, long toBPs) {
    int plug = Math.max(a.plug, b.plug) + 1;
    a.plugInto(b, b.inputs > 1, plug, toBPs);
    b.plugInto(a, a.inputs > 1, plug, toAPs);
  }

  @Override
  public ReceiveSide inlet() {
    return inlet;
  }

  public PortRef place() {
    return inlet.place();
  }

  /** Whether the port is Active. */
  public boolean sends() {
    return sends;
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
  public void start(Rate rate, int bufferBytes) {
    setGbps(rate.dataGbps());
    bufferBlocks = (short) Math.min(Short.MAX_VALUE, bufferBytes >> DataPacket.BLOCK_SHIFT);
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

  @Override
  public LinkSettings settings() {
    if (settings == null) {
      settings = new LinkSettings(inputs);
    }
    return settings;
  }

  public void forgetSettings() {
    settings = null;
    marker = null;
    hasOwnMaps = false;
    isArbitrated = false;
  }

  /** Only a switch discards what has waited for too long. */
  long lifetimePs() {
    return inputs > 1 ? settings().lifetimePs : NEVER;
  }

  boolean marksCongestion() {
    return marker != null;
  }

  public void markWith(@Nullable CongestionMarker newMarker) {
    marker = newMarker;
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

  /** How many packets of a message may now travel as one. */
  public int trainLength() {
    return stepper.plane.trainLength;
  }

  /** Whether the train with this PSN, of the same flow as a packet, was dropped after a time. */
  public boolean isTrainLost(DataPacket ofFlow, long psn, long sincePs) {
    return stepper.plane.lostTrains.isLost(ofFlow, psn, sincePs);
  }

  /** A copy that holds no credits. */
  public DataPacket copy(DataPacket original) {
    return stepper.takePacket().copyFrom(original);
  }

  /** Recycles a packet that was delivered or lost in this device, and returns its credits. */
  public void release(DataPacket packet) {
    release(packet, nowPs());
  }

  /** The same for a packet that will never arrive. */
  public void drop(DataPacket packet) {
    if (packet.isTrain && packet.payloadBytes > 0) {
      stepper.plane.lostTrains.note(packet, this);
    }
    release(packet);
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
    int number = laneOf(packet, input);
    if (!sends || number >= laneCount || packet.payloadBytes > mtuBytes * packet.packets) {
      refuse(packet, number);
      return;
    }
    Lane lane = soleLane != null && soleLane.number == number ? soleLane : lane(number);
    if (lane.isStalled) {
      discard(packet, CounterDetail.HOQ_LIFETIME);
      return;
    }
    if (packet.overtakes && !lane.isStuck()) {
      tags |= 1L << packet.tag;
      overtakers = overtakers == null ? new Overtakers(this, inputs) : overtakers;
      overtakers.add(packet, input);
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

  /**
   * For how long it would be sending, if it had to send a packet, all that waits, and all that the
   * far end still holds of the packet's lane. The largest value if it cannot send.
   */
  long loadPs(DataPacket packet, int input) {
    int number = laneOf(packet, input);
    if (!sends || number >= laneCount) {
      return NEVER;
    }
    Lane own = soleLane != null && soleLane.number == number ? soleLane : lane(number);
    return wirePs((long) (own.blocksOf(packet) + backlog(own)) << DataPacket.BLOCK_SHIFT);
  }

  /** Schedules this port for the first tick at or after timePs in which it is free. */
  void wakeBy(long timePs) {
    long tick = stepper.tickOf(Math.max(timePs, busyUntilPs));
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
    long endPs = (stepper.tickOf(nowPs) + 1) * stepper.tickPs;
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
      transmit(soleLane != null ? soleLane : arbitrate(startPs), startPs);
    }
    isServing = false;
  }

  @Override
  Lane newLane(int number) {
    return new Lane(this, number, bufferBlocks);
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

  int laneOf(DataPacket packet, int input) {
    return LinkSettings.laneOf(
        hasOwnMaps ? settings().laneMap(input) : LinkSettings.POWER_ON_MAP, packet.serviceLevel);
  }

  private void waitUntil(long startPs, long tickEndPs) {
    if (startPs != NEVER) {
      wakeBy(startPs);
    }
    for (int rest = inputs > 1 ? waiting : 0; rest != 0; rest &= rest - 1) {
      lowestOf(rest).startStallTimer(tickEndPs);
    }
  }

  private void transmit(Lane lane, long startPs) {
    DataPacket packet = requireNonNull(lane.head);
    long firstSincePs = Math.max(busyUntilPs, packet.arrivalPs);
    long endPs = occupy(startPs, packet.wireBytes, packet.packets);

    removeHead(lane, startPs);
    lane.credits -= lane.blocksOf(packet);
    assert lane.credits >= 0 : "a packet was sent without enough credits";
    assert packet.inlet != null || packet.creditor == null : "a new packet holds credits";
    if (packet.isMulticast()) {
      countMulticast();
    }
    if (marker != null) {
      marker.inspect(packet, lane, startPs);
    }
    WirePacket.Tap tap = stepper.plane.tap;
    if (tap != null && tap.wants(place(), requireNonNull(far).place(), packet.inlet == null)) {
      tap.see(this, WirePacket.of(startPs, place(), lane.number, packet));
    }
    if (packet.isTrain) {
      lane.noteTrain(packet, firstSincePs, startPs, endPs);
    } else if (packet.inlet == null) {
      packet.departurePs = startPs;
    }
    putOnWire(packet, lane, startPs, endPs);
  }

  /** Sends a packet on to the far end, with the credits of a lane or with none. */
  void putOnWire(DataPacket packet, @Nullable Lane lane, long startPs, long endPs) {
    if (packet.creditor != null) {
      stepper.returnCredits(packet, packet.creditor, endPs);
    }
    packet.inlet = far;
    packet.isForSwitch = isFarSwitch;
    packet.creditor = lane;
    packet.credits = (char) (lane == null ? 0 : lane.blocksOf(packet));
    packet.creditorGroup = (byte) deviceGroup();
    packet.plug = plug;
    packet.hopPs = hopPs;
    packet.tailPs = endPs + hopPs;
    packet.arrivalPs = isFarSwitch ? startPs + hopPs : packet.tailPs;
    PacketSupplier supplier = packet.supplier;
    packet.supplier = null;
    stepper.carry(packet, farGroup);
    if (supplier != null) {
      long nowPs = nowPs();
      setNow(lane == null ? nowPs : startPs);
      supplier.onLeft(true);
      setNow(nowPs);
    }
  }

  private void refuse(DataPacket packet, int lane) {
    discard(
        packet, sends && lane < laneCount ? CounterDetail.NEIGHBOR_MTU : CounterDetail.INACTIVE);
  }

  private void discard(DataPacket packet, CounterDetail cause) {
    countDiscard(cause, packet.packets);
    drop(packet);
  }
}
