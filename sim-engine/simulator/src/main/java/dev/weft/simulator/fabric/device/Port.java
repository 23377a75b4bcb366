package dev.weft.simulator.fabric.device;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.congestion.AdapterCongestion;
import dev.weft.simulator.fabric.congestion.CongestionRegisters;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import org.jspecify.annotations.Nullable;

/**
 * One port: its registers and its state machine. All that it knows of the far end arrived in a
 * packet, so the two ends can run on different threads.
 */
public final class Port extends PhysicalPort {

  private final @Nullable HostBus fromMemory;

  /** Null until an end port gets a MAD of congestion control. */
  @Nullable CongestionRegisters congestion;

  private PartitionTable partitions = PartitionTable.POWER_ON;
  private @Nullable PortCounters counters;
  private @Nullable Traps traps;
  private @Nullable MKeyGuard keyGuard;
  private @Nullable Runnable watcher;

  /** The LIDs that an end port answers to, kept apart from PortInfo since every packet asks. */
  private int baseLid;

  private int lmc;
  private boolean farEndArmed;

  Port(Device device, LinkLayer link, Struct info) {
    super(device, link, info);
    fromMemory = HostBus.of(device);
    followInfo();
  }

  /** Lays a cable between two free ports. It trains once one of them {@link #poll}s. */
  public static void connect(Port a, Port b, Link cable) {
    LinkLayer.connect(a.link, b.link, b.hopTo(a).latencyPs(), a.hopTo(b).latencyPs());
    a.plug(b, cable);
    b.plug(a, cable);
  }

  public Device device() {
    return device;
  }

  public int number() {
    return number;
  }

  /** The port's registers, in the layout of PortInfo. */
  public Struct info() {
    return info;
  }

  public PortState state() {
    return PortState.of(info);
  }

  /** The port that holds this one's address: port 0 on a switch, else this port. */
  public Port endPort() {
    return isOfSwitch ? device.port(0) : this;
  }

  /** Whether this is a switch's port 0 that has an address, and no link layer to show or set. */
  public boolean isBasePort0() {
    return number == 0 && !device.node().enhancedPort0();
  }

  public LinkLayer link() {
    return link;
  }

  /** Acts on what has been written into {@link #info}. */
  public void followInfo() {
    assert (state() != PortState.DOWN) == isLinkUp() : "a port is Down with a link, or up without";
    baseLid = info.get(PortInfo.LID);
    lmc = info.get(PortInfo.LMC);
    link.follow(info);
    noteChange();
  }

  /**
   * Names software to run soon after anything that a driver shows of this port may have changed.
   */
  public void watch(@Nullable Runnable software) {
    watcher = software;
  }

  @Override
  public void noteChange() {
    if (watcher != null) {
      device.scheduler().software(device.parameters().picos(Parameter.MAD_TIME), watcher);
    }
  }

  /** Reads ahead for a packet that this end port is about to send or receive. */
  public long warm() {
    return (long) baseLid + (partitions == null ? 0 : 1);
  }

  /** Takes ownership of a data packet that this end port sends. */
  public void send(DataPacket packet) {
    if (fromMemory != null) {
      packet.holdUntil(fromMemory.book(packet, link.nowPs()));
    }
    if (isOfSwitch || answersTo(packet.destinationLid)) {
      device.send(this, packet);
    } else {
      link.offer(packet, 0);
    }
  }

  /** What slows this port's flows down. Null on a switch, and until a manager has asked. */
  public @Nullable AdapterCongestion congestionControl() {
    return congestion instanceof AdapterCongestion control ? control : null;
  }

  public PortCounters counters() {
    if (counters == null) {
      counters = new PortCounters(link);
    }
    return counters;
  }

  public PartitionTable partitions() {
    return partitions;
  }

  public void setPartitions(PartitionTable table) {
    partitions = table;
    noteChange();
  }

  /** The traps of the end port that this one belongs to. */
  public Traps traps() {
    Port owner = endPort();
    if (owner.traps == null) {
      owner.traps = new Traps(owner);
    }
    return owner.traps;
  }

  /** Adds one to a count of bad keys in PortInfo, which sticks at its largest value. */
  public void countViolation(Field count) {
    info.set(count, Math.min(count.max(), info.getLong(count) + 1));
  }

  /** Whether an SMP gets past the M_Key of this end port. */
  boolean admits(Mad smp) {
    if (info.getLong(PortInfo.M_KEY) == 0) {
      return true;
    }
    keyGuard = keyGuard == null ? new MKeyGuard(this) : keyGuard;
    return keyGuard.admits(smp);
  }

  /** Goes dark, and forgets all but the cable. */
  void powerOff(Struct factoryInfo) {
    if (number != 0) {
      signal(MadPacket.Kind.SIGNAL_LOST);
    }
    int mtu = info.get(PortInfo.MTU_CAP);
    info.copyFrom(factoryInfo);
    info.set(PortInfo.MTU_CAP, mtu).set(PortInfo.NEIGHBOR_MTU, mtu).set(PortInfo.LID, Lids.NONE);
    rate = null;
    hasOffered = false;
    farEndArmed = false;
    fdr10Enabled = supportsFdr10();
    link.stop();
    link.forgetSettings();
    followInfo();
    counters().clear();
    congestion = null;

    partitions = PartitionTable.POWER_ON;
    if (traps != null) {
      traps.clear();
    }
    if (keyGuard != null) {
      keyGuard.stopLease();
    }
  }

  boolean answersTo(int lid) {
    Port owner = endPort();
    return Lids.covers(owner.baseLid, owner.lmc, lid);
  }

  /** Whether the state machine allows a subnet manager to ask for Armed or Active now. */
  public boolean canAdvanceTo(int stateCode) {
    return switch (state()) {
      case INIT -> stateCode == PortState.ARMED.code();
      case ARMED -> stateCode == PortState.ACTIVE.code() && (farEndArmed || number == 0);
      case DOWN, ACTIVE -> false;
    };
  }

  public void advanceTo(int stateCode) {
    assert canAdvanceTo(stateCode) : "a port went from " + state() + " to state " + stateCode;
    info.set(PortInfo.STATE, stateCode);
    if (stateCode == PortState.ARMED.code()) {
      signal(MadPacket.Kind.ARMED);
    } else {
      device.adaptiveRouting().ifPresent(router -> router.deadEnds().noteActivation(number));
    }
  }

  /** Takes the link down at a subnet manager's request. A port left polling trains again. */
  public void takeDown(int physicalState) {
    if (number == 0) {
      info.set(PortInfo.STATE, PortState.INIT.code());
      return;
    }
    showDown(physicalState);
    // In a calendar entry of its own, so that the answer to the Set still gets out.
    device.after(
        0,
        () -> {
          signal(MadPacket.Kind.SIGNAL_LOST);
          loseLink(true);
        });
  }

  @Override
  void arrive(MadPacket packet) {
    // It may have been on the cable when that was pulled.
    if (packet.plug != link.plug()
        || (packet.kind == MadPacket.Kind.SMP
            && link.inlet().isCorrupted(MadPacket.MAD_WIRE_BYTES))) {
      device.discard(packet);
      return;
    }
    if (packet.kind == MadPacket.Kind.SMP && rate != null) {
      link.countUnmetered(MadPacket.MAD_WIRE_BYTES);
      packet.arrivalPort = number;
      device.receive(packet);
      return;
    }
    switch (packet.kind) {
      case TRAINING_OFFER -> answerOffer(packet.abilities);
      case TRAINING_ANSWER -> {
        // Without an offer since the link last dropped, this is the answer to an older one.
        if (hasOffered) {
          train(packet.abilities);
        }
      }
      case SIGNAL_LOST -> loseSignal();
      case ARMED -> farEndArmed = rate != null;
      case DEAD_ENDS ->
          device
              .adaptiveRouting()
              .ifPresent(router -> router.deadEnds().hear(number, requireNonNull(packet.lids)));
      case SMP, GMP -> {}
    }
    device.discard(packet);
  }

  @Override
  void showDown(int physicalState) {
    info.set(PortInfo.STATE, PortState.DOWN.code()).set(PortInfo.PHYSICAL_STATE, physicalState);
    followInfo();
  }

  @Override
  void loseLink(boolean byOwnSet) {
    if (rate != null) {
      counters().add(Counter.LINK_DOWNED, 1);
      device.onLinkChange(byOwnSet);
      device.adaptiveRouting().ifPresent(router -> router.deadEnds().noteLoss(number));
    }
    link.stop();
    rate = null;
    hasOffered = false;
    farEndArmed = false;
    poll();
  }
}
