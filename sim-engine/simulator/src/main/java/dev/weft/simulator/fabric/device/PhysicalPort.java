package dev.weft.simulator.fabric.device;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PhysicalState;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.topology.Link;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The physical layer of a {@link Port}: its cable, the training of its link, and what it sends
 * without credits.
 */
public abstract class PhysicalPort extends MadPacket.Stop {
  final Device device;

  final int number;

  final boolean isOfSwitch;

  final Struct info;

  final LinkLayer link;

  private @Nullable PhysicalPort farEnd;

  private int cableAbilities;

  boolean fdr10Enabled;

  /** Set while the link carries packets. */
  @Nullable Rate rate;

  boolean hasOffered;

  PhysicalPort(Device device, LinkLayer link, Struct info) {
    this.device = device;
    this.link = link;
    this.info = info;
    number = link.inlet().number();
    isOfSwitch = device.isSwitch();
    fdr10Enabled = supportsFdr10();
  }

  /** Anything that a driver shows of this port may have changed. */
  public abstract void noteChange();

  abstract void showDown(int physicalState);

  abstract void loseLink(boolean byOwnSet);

  void plug(PhysicalPort other, Link cable) {
    farEnd = other;
    setBitErrorRate(hopTo(other).cable().get(Parameter.BIT_ERROR_RATE));
    cableAbilities = LinkAbilities.upTo(cable.rate());
    int mtu = PortInfo.mtuCode(cable.mtu());
    info.set(PortInfo.MTU_CAP, mtu).set(PortInfo.NEIGHBOR_MTU, mtu);
  }

  FabricModel.Hop hopTo(PhysicalPort other) {
    return device.context.hop(this, other);
  }

  /** Of what this port receives. */
  public void setBitErrorRate(double errorRate) {
    link.inlet().setBitErrorRate(errorRate, device.random());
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

  /** What the link has trained to, while it is up. */
  public Optional<Rate> rate() {
    return Optional.ofNullable(rate);
  }

  public final boolean supportsFdr10() {
    return device.node().rate().speed().compareTo(Speed.FDR10) >= 0;
  }

  public boolean isFdr10Enabled() {
    return fdr10Enabled;
  }

  public void enableFdr10(boolean enabled) {
    fdr10Enabled = enabled;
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
      if (device.context.plane.isTapped()) {
        link.show(packet.mad, packet.sourceLid, packet.destinationLid, packet.hops == 0);
      }
      launch(packet, MadPacket.MAD_WIRE_BYTES);
    }
  }

  /** Tells a switch at the far end which LIDs it should send another way. */
  void signalDeadEnds(BitSet lids) {
    if (rate != null && requireNonNull(farEnd).isOfSwitch) {
      MadPacket packet = device.newPacket(MadPacket.Kind.DEAD_ENDS);
      packet.lids = lids;
      launch(packet, 0);
    }
  }

  void answerOffer(int farAbilities) {
    train(farAbilities);
    if (rate != null) {
      signal(MadPacket.Kind.TRAINING_ANSWER);
    }
  }

  void train(int farAbilities) {
    Rate best = isPolling() ? LinkAbilities.best(abilities() & farAbilities).orElse(null) : null;
    if (best == null) {
      return;
    }
    assert PortState.of(info) == PortState.DOWN : "a port trained while it was not Down";
    rate = best;
    link.start(best, hopTo(requireNonNull(farEnd)).bufferBytes(best));
    LinkAbilities.showActive(best, info);
    info.set(PortInfo.PHYSICAL_STATE, PhysicalState.LINK_UP)
        .set(PortInfo.STATE, PortState.INIT.code());
    noteChange();
    device.onLinkChange(false);
  }

  void loseSignal() {
    if (isLinkUp()) {
      showDown(info.get(PortInfo.LINK_DOWN_DEFAULT));
      loseLink(false);
    }
  }

  boolean isLinkUp() {
    return info.get(PortInfo.PHYSICAL_STATE) == PhysicalState.LINK_UP;
  }

  private boolean isPolling() {
    return device.isOn() && info.get(PortInfo.PHYSICAL_STATE) == PhysicalState.POLLING;
  }

  private int abilities() {
    int fdr10 = fdr10Enabled ? LinkAbilities.of(Speed.FDR10) : 0;
    return (LinkAbilities.enabledIn(info) | fdr10) & cableAbilities;
  }

  void signal(MadPacket.Kind kind) {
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
    link.send(link.farGroup(), link.sendUnmetered(bytes) + link.hopPs(), packet.towards(farEnd));
  }
}
