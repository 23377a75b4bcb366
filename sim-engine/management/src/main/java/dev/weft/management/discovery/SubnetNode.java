package dev.weft.management.discovery;

import dev.weft.management.event.NodeId;
import dev.weft.management.event.NodeNaming;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node as its agent described it. */
public final class SubnetNode {
  private final Struct info;
  private final long guid;
  private final NodeKind kind;
  private final SubnetPort[] ports;
  private final Struct switchInfo;
  private @Nullable String description;

  /** Of all ports in one array, so that a walk along them is one through memory. */
  private @Nullable Struct portInfos;

  SubnetNode(Struct nodeInfo) {
    info = nodeInfo.copy();
    guid = info.getLong(NodeInfo.NODE_GUID);
    kind = NodeInfo.kind(info);
    switchInfo = new Struct(isSwitch() ? Smp.DATA_BYTES : 0);
    ports = new SubnetPort[info.get(NodeInfo.PORT_COUNT) + 1];
    for (int number = isSwitch() ? 0 : 1; number < ports.length; number++) {
      ports[number] = new SubnetPort(this, number);
    }
  }

  /** The node's NodeInfo, whose port fields are those of the first port found. */
  public Struct info() {
    return info;
  }

  /** A switch's SwitchInfo, as last read. */
  public Struct switchInfo() {
    return switchInfo;
  }

  public NodeKind kind() {
    return kind;
  }

  public boolean isSwitch() {
    return kind == NodeKind.SWITCH;
  }

  public boolean hasEnhancedPort0() {
    return isSwitch() && switchInfo.has(SwitchInfo.ENHANCED_PORT_0, 1);
  }

  /** See {@link Node#carriesTraffic}. */
  public boolean carriesTraffic() {
    return Node.carriesTraffic(kind, description());
  }

  public long guid() {
    return guid;
  }

  /** Empty unless the node {@link #isDescribed}. */
  public String description() {
    return description == null ? "" : description;
  }

  /** Whether the node has ever answered for its description. */
  public boolean isDescribed() {
    return description != null;
  }

  public int portCount() {
    return ports.length - 1;
  }

  public SubnetPort port(int number) {
    return ports[number];
  }

  /** Every port from 1 up, whether or not it was reached. */
  public List<SubnetPort> physicalPorts() {
    return Arrays.asList(ports).subList(1, ports.length);
  }

  /** The route to a switch. */
  public DirectedRoute route() {
    return ports[0].route();
  }

  boolean hasPort(int number) {
    return number < ports.length && (number > 0 || isSwitch());
  }

  /** Where a port keeps its PortInfo, once it has read its own. */
  Struct roomForPortInfo(int number) {
    int first = isSwitch() ? 0 : 1;
    if (portInfos == null) {
      portInfos = new Struct((ports.length - first) * Smp.DATA_BYTES);
    }
    return portInfos.slice((number - first) * Smp.DATA_BYTES, Smp.DATA_BYTES);
  }

  void describe(String text) {
    description = text;
  }

  /** The node for an event to name. */
  public NodeId id() {
    return new NodeId(kind, guid, description());
  }

  @Override
  public String toString() {
    return NodeNaming.IN_FULL.of(id());
  }
}
