package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.PortGroupInfo;
import dev.weft.management.mad.smp.PortGroups;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.simulator.fabric.link.PortChooser;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A switch's adaptive routing: its port groups, and the choice of a port for each packet. */
public final class AdaptiveRouter extends PortChooser {
  private final DataRouter router;
  private final Crossbar crossbar;
  private final LinkLayer[] outlets;
  private final DeadEnds deadEnds;
  private PortGroups groups = new PortGroups();
  private boolean isEnabled;
  private int adaptiveLevels;

  AdaptiveRouter(Device device, DataRouter router, LinkLayer[] outlets) {
    super(outlets);
    this.router = router;
    this.outlets = outlets;
    crossbar = device.crossbar();
    deadEnds = new DeadEnds(device, this::choices);
  }

  /** For reading only. */
  public PortGroups groups() {
    return groups;
  }

  public void change(Consumer<PortGroups> change) {
    change.accept(groups);
    deadEnds.review();
  }

  /** Acts on a PortGroupInfo. */
  public void configure(Struct info) {
    isEnabled = info.has(PortGroupInfo.ENABLED, 1);
    adaptiveLevels = info.get(PortGroupInfo.SL_MASK);
    deadEnds.review();
  }

  public void describe(Struct info) {
    info.set(PortGroupInfo.ENABLED, isEnabled ? 1 : 0)
        .set(PortGroupInfo.SL_MASK, adaptiveLevels)
        .set(PortGroupInfo.GROUP_TOP, groups.groups() - 1)
        .set(PortGroupInfo.LID_TOP, groups.topLid());
  }

  public boolean isEnabled() {
    return isEnabled;
  }

  public boolean isAdaptive(int serviceLevel) {
    return (adaptiveLevels >> serviceLevel & 1) != 0;
  }

  /** The ports by which a LID's packets may now leave, or none if they follow the LFT. */
  public IntStream livePorts(int lid) {
    byte[] ports = choices(lid);
    return IntStream.range(0, ports.length)
        .map(i -> ports[i] & 0xFF)
        .filter(port -> isLive(port, lid));
  }

  /**
   * The port for a packet that must keep its order: the LFT's, or while that is dead always the
   * same other.
   */
  public int steadyPort(int lid) {
    int usual = crossbar.outputPort(lid);
    if (!isEnabled || usual >= outlets.length || isLive(usual, lid)) {
      return usual;
    }
    byte[] ports = choices(lid);
    for (int i = 0; i < ports.length; i++) {
      int port = ports[(lid + i) % ports.length] & 0xFF;
      if (isLive(port, lid)) {
        return port;
      }
    }
    return usual;
  }

  DeadEnds deadEnds() {
    return deadEnds;
  }

  void reset() {
    groups = new PortGroups();
    isEnabled = false;
    adaptiveLevels = 0;
    deadEnds.clear();
  }

  /** Takes ownership of a packet that has just arrived, if it is to choose by load. */
  boolean takes(DataPacket packet, int input) {
    if (!isEnabled
        || (adaptiveLevels >> packet.serviceLevel & 1) == 0
        || choices(packet.destinationLid).length < 2) {
      return false;
    }
    packet.isAdaptive = true;
    // MADs, acknowledgements and requests to read must stay in order among themselves.
    if (packet.payloadBytes() == 0 || DataDelivery.isMad(packet)) {
      return false;
    }
    route(packet, input);
    return true;
  }

  @Override
  protected byte[] groupOf(DataPacket packet) {
    return groups.portsOf(groups.groupOf(packet.destinationLid));
  }

  @Override
  protected boolean leadsOn(int port, DataPacket packet) {
    return !deadEnds.blocks(port, packet.destinationLid);
  }

  @Override
  protected void emit(DataPacket packet, int input, int output) {
    router.pass(
        packet,
        outlets[input].inlet(),
        output < 0 ? crossbar.outputPort(packet.destinationLid) : output);
  }

  private byte[] choices(int lid) {
    return groups.choices(lid, isEnabled ? crossbar.outputPort(lid) : Lft.NO_ROUTE);
  }

  private boolean isLive(int port, int lid) {
    return outlets[port].sends() && !deadEnds.blocks(port, lid);
  }
}
