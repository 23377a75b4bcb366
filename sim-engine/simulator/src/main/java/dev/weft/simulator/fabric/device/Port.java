package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One port: its registers and its state machine. All that it knows of the far end arrived in a
 * packet, so the two ends can run on different threads.
 */
public final class Port extends MadPacket.Stop {

  private final Device device;
  private final int number;
  private final boolean isOfSwitch;
  private final Struct info;
  private final LinkLayer link;
  private final PortCounters counters;

  private PartitionTable partitions = PartitionTable.POWER_ON;
  private @Nullable Traps traps;
  private @Nullable MKeyGuard keyGuard;
  private @Nullable Runnable watcher;
  private @Nullable Port farEnd;
  private int cableAbilities;
  private boolean fdr10Enabled;

  /** Set while the link carries packets. */
  private @Nullable Rate rate;

  /** The LIDs that an end port answers to, kept apart from PortInfo since every packet asks. */
  private int baseLid;

  private int lmc;
  private boolean hasOffered;
  private boolean farEndArmed;

  Port(Device device, LinkLayer link, Struct info) {
    this.device = device;
    this.link = link;
    this.info = info;
    number = link.inlet().number();
    isOfSwitch = device.isSwitch();
    counters = new PortCounters(link);
    fdr10Enabled = supportsFdr10();
    followInfo();
  }

  /** Lays a cable between two free ports. It trains once one of them {@link #poll}s. */
  public static void connect(Port a, Port b, Link cable) {
    LinkLayer.connect(a.link, b.link);
    a.plug(b, cable);
    b.plug(a, cable);
  }

  private void plug(Port other, Link cable) {
    farEnd = other;
    cableAbilities = LinkAbilities.upTo(cable.rate());
    int mtu = PortInfo.mtuCode(cable.mtu());
    info.set(PortInfo.MTU_CAP, mtu).set(PortInfo.NEIGHBOR_MTU, mtu);
  }

  /** Pulls the cable out of this end. The caller does the same at the other. */
  public void unplug() {
    farEnd = null;
    hasOffered = false;
    link.unplug();
    loseSignal();
  }

  /** Starts a spell of polling. */
  public void poll() {
    device.after(device.pollingTimePs(), this::offer);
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

  /** What the link has trained to, while it is up. */
  public Optional<Rate> rate() {
    return Optional.ofNullable(rate);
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

  public void noteChange() {
    if (watcher != null) {
      device.scheduler().software(Timing.SOFTWARE_PS, watcher);
    }
  }

  /** Reads ahead for a packet that this end port is about to send or receive. */
  public long warm() {
    return (long) baseLid + (partitions == null ? 0 : 1);
  }

  /** Takes ownership of a data packet that this end port sends. */
  public void send(DataPacket packet) {
    if (isOfSwitch || answersTo(packet.destinationLid)) {
      device.send(this, packet);
    } else {
      link.offer(packet, 0);
    }
  }

  public PortCounters counters() {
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
    counters.clear();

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

  public boolean supportsFdr10() {
    return device.node().rate().speed().compareTo(Speed.FDR10) >= 0;
  }

  public boolean isFdr10Enabled() {
    return fdr10Enabled;
  }

  public void enableFdr10(boolean enabled) {
    fdr10Enabled = enabled;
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

  /** Ends a spell of polling by offering to train. */
  void offer() {
    if (isPolling()) {
      hasOffered = true;
      signal(MadPacket.Kind.TRAINING_OFFER);
    }
  }

  /** Sends an SMP, or drops it if the link is down. */
  void transmit(MadPacket packet) {
    if (rate == null) {
      device.discard(packet);
    } else {
      link.show(packet.mad, packet.sourceLid, packet.destinationLid, packet.hops == 0);
      launch(packet, MadPacket.MAD_WIRE_BYTES);
    }
  }

  @Override
  void arrive(MadPacket packet) {
    if (packet.plug != link.plug()) {
      // It was on the cable when that was pulled.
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
      case SMP, GMP -> {}
    }
    device.discard(packet);
  }

  private void answerOffer(int farAbilities) {
    train(farAbilities);
    if (rate != null) {
      signal(MadPacket.Kind.TRAINING_ANSWER);
    }
  }

  private void train(int farAbilities) {
    Rate best = isPolling() ? LinkAbilities.best(abilities() & farAbilities).orElse(null) : null;
    if (best == null) {
      return;
    }
    assert state() == PortState.DOWN : "a port trained while it was " + state();
    rate = best;
    link.start(best);
    LinkAbilities.showActive(best, info);
    info.set(PortInfo.PHYSICAL_STATE, PhysicalState.LINK_UP)
        .set(PortInfo.STATE, PortState.INIT.code());
    noteChange();
    device.onLinkChange(false);
  }

  private void loseSignal() {
    if (isLinkUp()) {
      showDown(info.get(PortInfo.LINK_DOWN_DEFAULT));
      loseLink(false);
    }
  }

  private void showDown(int physicalState) {
    info.set(PortInfo.STATE, PortState.DOWN.code()).set(PortInfo.PHYSICAL_STATE, physicalState);
    followInfo();
  }

  private void loseLink(boolean byOwnSet) {
    if (rate != null) {
      counters.add(Counter.LINK_DOWNED, 1);
      device.onLinkChange(byOwnSet);
    }
    link.stop();
    rate = null;
    hasOffered = false;
    farEndArmed = false;
    poll();
  }

  private boolean isLinkUp() {
    return info.get(PortInfo.PHYSICAL_STATE) == PhysicalState.LINK_UP;
  }

  private boolean isPolling() {
    return device.isOn() && info.get(PortInfo.PHYSICAL_STATE) == PhysicalState.POLLING;
  }

  private int abilities() {
    int fdr10 = fdr10Enabled ? LinkAbilities.of(Speed.FDR10) : 0;
    return (LinkAbilities.enabledIn(info) | fdr10) & cableAbilities;
  }

  private void signal(MadPacket.Kind kind) {
    MadPacket packet = device.newPacket(kind);
    boolean isTraining =
        kind == MadPacket.Kind.TRAINING_OFFER || kind == MadPacket.Kind.TRAINING_ANSWER;
    packet.abilities = isTraining ? abilities() : 0;
    launch(packet, 0);
  }

  private void launch(MadPacket packet, int bytes) {
    if (farEnd == null) {
      device.discard(packet);
      return;
    }
    packet.plug = link.plug();
    link.send(link.farGroup(), link.sendUnmetered(bytes) + Timing.HOP_PS, packet.towards(farEnd));
  }
}
