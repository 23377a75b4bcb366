package dev.weft.management.discovery;

import static java.util.Objects.requireNonNull;

import dev.weft.management.event.NodeNaming;
import dev.weft.management.event.NodePort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.LinkRates;
import dev.weft.management.mad.smp.MlnxExtPortInfo;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.topology.Lids;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A port as its node's agent described it. */
public final class SubnetPort {
  private static final Struct UNREAD = new Struct(Smp.DATA_BYTES);

  private final SubnetNode node;
  private final int number;

  /** Shared with the last sweep, or {@link #UNREAD}, until the port is read. */
  private Struct info = UNREAD;

  private boolean ownsInfo;

  /** Kept apart from PortInfo, since nearly every stage asks every port. */
  private PortState state = PortState.DOWN;

  private @Nullable DirectedRoute route;
  private @Nullable SubnetPort peer;
  private long guid;
  private int index;
  private boolean isDrained;
  private boolean isFdr10;
  private boolean leadsToSilence;
  private boolean supportsFdr10;

  SubnetPort(SubnetNode node, int number) {
    this.node = node;
    this.number = number;
  }

  public SubnetNode node() {
    return node;
  }

  public int number() {
    return number;
  }

  /** The port's PortInfo as last read, for reading only. Until it has been, the port is Down. */
  public Struct info() {
    return info;
  }

  /** Takes in a PortInfo that the port has just sent, and with it the key that the port shows. */
  public void update(Struct portInfo) {
    assume(portInfo);
    takeKey();
  }

  /** Takes in the PortInfo that a dry run would have set. The route keeps its M_Key. */
  public void assume(Struct portInfo) {
    if (!ownsInfo) {
      info = node.roomForPortInfo(number);
      ownsInfo = true;
    }
    info.copyFrom(portInfo);
    state = stateIn(portInfo);
  }

  public boolean hidesKey() {
    return isEndPort() && PortInfo.hidesKey(info);
  }

  /** The modifier with which to get or set this port's PortInfo. */
  public int modifier() {
    boolean extended = Capability.EXTENDED_SPEEDS.isIn(endPort().info);
    return number | (extended ? PortInfo.KNOWS_EXTENDED_SPEEDS : 0);
  }

  /** The modifier for one block of this port's P_Key table. */
  public int keyModifier(int block) {
    return (isEndPort() ? 0 : number << Short.SIZE) | block;
  }

  /** How many P_Keys the port can hold. */
  public int keyCapacity() {
    return isEndPort()
        ? node.info().get(NodeInfo.PARTITION_CAP)
        : node.switchInfo().get(SwitchInfo.PARTITION_ENFORCEMENT_CAP);
  }

  /** Whether this is one of the LIDs of the port's end port. */
  public boolean answersTo(int lid) {
    return Lids.covers(lid(), lmc(), lid);
  }

  public PortState state() {
    return state;
  }

  public boolean isActive() {
    return state == PortState.ACTIVE;
  }

  /** Whether this end port shows a subnet manager. */
  /** Whether the manager keeps routes off this port's link. */
  public boolean isDrained() {
    return isDrained;
  }

  public void setDrained(boolean newState) {
    isDrained = newState;
  }

  public boolean hostsSm() {
    return Capability.IS_SM.isIn(info);
  }

  /** Whether the port checks the P_Keys of what it sends, or else of what it receives. */
  public boolean enforcesPKeys(boolean isOutbound) {
    return info.has(
        isOutbound ? PortInfo.ENFORCE_PARTITIONS_OUTBOUND : PortInfo.ENFORCE_PARTITIONS_INBOUND, 1);
  }

  public boolean enforcesPKeys() {
    return enforcesPKeys(true) || enforcesPKeys(false);
  }

  /** The state that a PortInfo of this port shows. A base port 0 has none, and always works. */
  public PortState stateIn(Struct portInfo) {
    return isBasePort0() ? PortState.ACTIVE : PortState.of(portInfo);
  }

  /** Such a port has an address. Its state, MTU, lanes and rate may all read 0. */
  public boolean isBasePort0() {
    return number == 0 && !node.hasEnhancedPort0();
  }

  /** What a program on this end port needs to reach the SA, given the port's whole P_Key table. */
  public PortSetting setting(List<Integer> partitionKeys) {
    return PortSetting.of(info.copy().set(PortInfo.STATE, state.code()), partitionKeys);
  }

  /** The port that holds this one's address: port 0 on a switch, else this port. */
  public SubnetPort endPort() {
    return node.isSwitch() ? node.port(0) : this;
  }

  /** The ports by which packets leave this end port: all of a switch's, or else itself. */
  public List<SubnetPort> exits() {
    return node.isSwitch() ? node.physicalPorts() : List.of(this);
  }

  public boolean isEndPort() {
    return number == 0 || !node.isSwitch();
  }

  public long guid() {
    return endPort().guid;
  }

  public int lid() {
    return endPort().info.get(PortInfo.LID);
  }

  /** The LID of the master that set this port's end port up. */
  public int smLid() {
    return endPort().info.get(PortInfo.SM_LID);
  }

  public int lmc() {
    return endPort().info.get(PortInfo.LMC);
  }

  /** The place of an end port in {@link Subnet#endPorts}. */
  int index() {
    return index;
  }

  /** The route for SMPs about this port. An end node's port must be entered to be written. */
  public DirectedRoute route() {
    return requireNonNull(endPort().route);
  }

  public @Nullable SubnetPort peer() {
    return peer;
  }

  /** The peer of a port that is known to have one. */
  public SubnetPort farEnd() {
    return requireNonNull(peer);
  }

  /** The rate of the port's link, unless it has codes that we do not know. */
  public Optional<Rate> rate() {
    return LinkRates.active(info, endPort().info)
        .map(rate -> isFdr10 ? new Rate(rate.width(), Speed.FDR10) : rate);
  }

  /** The best rate that both this port and another support. */
  public Optional<Rate> bestRateWith(SubnetPort other) {
    return LinkRates.bestOfBoth(info, endPort().info, other.info, other.endPort().info)
        .map(
            rate ->
                supportsFdr10 && other.supportsFdr10
                    ? rate.max(new Rate(rate.width(), Speed.FDR10))
                    : rate);
  }

  public boolean hasBeenRead() {
    return !info.equals(UNREAD);
  }

  /** Only Mellanox's own attribute can tell such a link from one at FDR10. */
  boolean seemsQdr() {
    return !isFdr10 && LinkRates.readsAsQdr(info, endPort().info);
  }

  boolean hasRoute() {
    return endPort().route != null;
  }

  void setRoute(DirectedRoute newRoute) {
    route = newRoute;
  }

  /** Takes its place in a subnet, and the shortest way there, which needs the same key. */
  void place(int newIndex, DirectedRoute shortest) {
    index = newIndex;
    route = shortest.withKey(route().key());
  }

  void recall(SubnetPort earlier) {
    info = earlier.info;
    state = earlier.state;
    takeKey();
    isFdr10 = earlier.isFdr10;
    supportsFdr10 = earlier.supportsFdr10;
  }

  boolean isRecalled() {
    return !ownsInfo && hasBeenRead();
  }

  /** Cuts this port's link or, for port 0, all the links of its switch. */
  void unlink() {
    for (SubnetPort port : number == 0 ? node.physicalPorts() : List.of(this)) {
      if (port.peer != null) {
        port.peer.peer = null;
        port.peer = null;
      }
    }
  }

  void setGuid(long newGuid) {
    guid = newGuid;
  }

  void setPeer(@Nullable SubnetPort newPeer) {
    peer = newPeer;
  }

  boolean leadsToSilence() {
    return leadsToSilence;
  }

  void setLeadsToSilence(boolean silence) {
    leadsToSilence = silence;
  }

  void updateFdr10(Struct mlnxExtPortInfo) {
    isFdr10 = mlnxExtPortInfo.has(MlnxExtPortInfo.SPEED_ACTIVE, MlnxExtPortInfo.FDR10);
    supportsFdr10 = mlnxExtPortInfo.has(MlnxExtPortInfo.SPEED_SUPPORTED, MlnxExtPortInfo.FDR10);
  }

  private void takeKey() {
    if (isEndPort() && !hidesKey()) {
      route = route().withKey(info.getLong(PortInfo.M_KEY));
    }
  }

  public NodePort id() {
    return new NodePort(node.id(), number);
  }

  @Override
  public String toString() {
    return NodeNaming.IN_FULL.of(id());
  }
}
