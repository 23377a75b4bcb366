package dev.weft.management.discovery;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortState;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a master knows from its last sweep. Discovery takes from here whatever lies at a switch that
 * reports no change, and so reads only the switches that do.
 */
public final class DiscoveryCache {
  /** Knows nothing, and makes discovery write nothing. */
  public static final DiscoveryCache NONE =
      new DiscoveryCache(Long2ObjectMaps.emptyMap(), guid -> true, false);

  private final Long2ObjectMap<SubnetNode> earlier;
  private final LongPredicate isSuspect;
  private final boolean passesOverSilence;

  /** The ports of the new subnet that were not read. */
  private final List<SubnetPort> recalled = new ArrayList<>();

  /** The node that {@link #asItWas} looked up last, since a switch's ports come in turn. */
  private @Nullable SubnetNode inHand;

  private DiscoveryCache(
      Long2ObjectMap<SubnetNode> earlier, LongPredicate isSuspect, boolean passesOverSilence) {
    this.earlier = earlier;
    this.isSuspect = isSuspect;
    this.passesOverSilence = passesOverSilence;
  }

  /** For one discovery. End ports whose GUIDs are suspect are read whatever their switch says. */
  public static DiscoveryCache of(
      Subnet subnet, LongPredicate isSuspect, boolean passesOverSilence) {
    return new DiscoveryCache(subnet.nodesByGuid(), isSuspect, passesOverSilence);
  }

  boolean knows(SubnetNode node) {
    SubnetNode known = earlier.get(node.guid());
    return known != null && known.kind() == node.kind() && known.portCount() == node.portCount();
  }

  boolean trusts(SubnetPort endPort) {
    return knows(endPort.node()) && !isSuspect.test(endPort.guid());
  }

  /** Copies a port from last time, unless work on it was left unfinished. */
  boolean recall(SubnetPort port) {
    SubnetPort known = asItWas(port);
    if (!known.hasBeenRead() || !isSettled(known)) {
      return false;
    }
    port.recall(known);
    recalled.add(port);
    return true;
  }

  /** The NodeInfo that a look through this port would give, if the port was recalled. */
  Optional<Struct> nodeBeyond(SubnetPort exit) {
    SubnetPort peer = exit.isRecalled() ? asItWas(exit).peer() : null;
    return peer == null
        ? Optional.empty()
        : Optional.of(
            peer.node()
                .info()
                .copy()
                .set(NodeInfo.ARRIVAL_PORT, peer.number())
                .set(NodeInfo.PORT_GUID, peer.guid()));
  }

  /** Whether the node beyond this port is to be taken for as silent as it was, without asking. */
  boolean passesOver(SubnetPort exit) {
    if (!passesOverSilence || !knows(exit.node())) {
      return false;
    }
    SubnetPort known = asItWas(exit);
    return known.leadsToSilence() && known.state() == exit.state();
  }

  Optional<String> description(SubnetNode node) {
    return Optional.ofNullable(earlier.get(node.guid()))
        .filter(SubnetNode::isDescribed)
        .map(SubnetNode::description);
  }

  /** Whether each recalled port still ends as it did, by what was read at the other end. */
  boolean wasRight() {
    for (SubnetPort port : recalled) {
      if (!hasSamePeer(port, asItWas(port))) {
        return false;
      }
    }
    return true;
  }

  /** A cache that still knows our switches, but has every port read again. */
  DiscoveryCache doubted() {
    return new DiscoveryCache(earlier, guid -> true, passesOverSilence);
  }

  private SubnetPort asItWas(SubnetPort port) {
    if (inHand == null || inHand.guid() != port.node().guid()) {
      inHand = requireNonNull(earlier.get(port.node().guid()));
    }
    return inHand.port(port.number());
  }

  private static boolean isSettled(SubnetPort port) {
    SubnetPort peer = port.peer();
    if (peer == null) {
      return port.state() == (port.number() == 0 ? PortState.ACTIVE : PortState.DOWN);
    }
    return port.isActive() && peer.isActive();
  }

  private static boolean hasSamePeer(SubnetPort port, SubnetPort known) {
    SubnetPort peer = port.peer();
    SubnetPort knownPeer = known.peer();
    if (peer == null || knownPeer == null) {
      return peer == null && knownPeer == null;
    }
    return peer.guid() == knownPeer.guid()
        && peer.number() == knownPeer.number()
        && peer.isActive();
  }
}
