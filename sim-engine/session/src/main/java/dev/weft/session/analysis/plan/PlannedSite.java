package dev.weft.session.analysis.plan;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.session.analysis.DiscoveredTopology;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.SiteKnowledge;
import dev.weft.topology.DuplicateGuids;
import dev.weft.topology.FarEnds;
import dev.weft.topology.Link;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.PortSpec;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.capture.NodeNames;
import dev.weft.topology.diff.Diff;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A discovered subnet beside the file that says how it should be. */
public final class PlannedSite implements SiteKnowledge {
  private final Topology plan;
  private final FarEnds farEnds;
  private final Subnet subnet;
  private final NodeNameMap names;
  private final Set<PortRef> managers;
  private final Map<SubnetNode, Integer> planned = new HashMap<>();
  private final Map<Integer, SubnetNode> found = new HashMap<>();
  private @Nullable SiteKnowledge described;
  private boolean isSimulated;
  private boolean mayUseIpoib = true;

  /** {@code managers} are the ports on which the file has subnet managers. */
  public PlannedSite(Topology plan, Set<PortRef> managers, Subnet subnet, NodeNameMap names) {
    this.names = names;
    this.plan = plan;
    this.subnet = subnet;
    this.managers = managers;
    farEnds = new FarEnds(plan);
    Map<Long, SubnetNode> byGuid = subnet.nodesByGuid();
    for (int index = 0; index < plan.nodes().size(); index++) {
      pair(byGuid.get(plan.nodes().get(index).guid()), index);
    }
    if (planned.size() < byGuid.size()) {
      pairAsDiffDoes(byGuid);
    }
  }

  /** For a subnet that is the file's own simulation, and so runs at the rates that it assumes. */
  public static PlannedSite ofSimulation(Topology file, Set<PortRef> managers, Subnet subnet) {
    PlannedSite site = new PlannedSite(file, managers, subnet, NodeNameMap.NONE);
    site.isSimulated = true;
    return site;
  }

  @Override
  public Optional<Rate> rate(SubnetPort port) {
    boolean isAssumed =
        isSimulated
            && inPlan(port).flatMap(farEnds::cableAt).filter(Link::isRateAssumed).isPresent();
    return isAssumed ? Optional.empty() : port.rate();
  }

  @Override
  public String name(SubnetNode node) {
    Integer index = planned.get(node);
    if (index != null) {
      return plan.nodes().get(index).name();
    }
    described = described == null ? SiteKnowledge.byDescriptions(subnet, names) : described;
    String name = described.name(node);
    return isTaken(name, node.kind()) ? NodeNames.byGuid(node.kind(), node.guid()) : name;
  }

  @Override
  public Optional<String> plannedBeyond(SubnetPort port) {
    return inPlan(port).flatMap(farEnds::of).map(far -> plan.node(far).name());
  }

  /** For a simulation whose hosts have no IPoIB interface. */
  public void ruleOutIpoib() {
    mayUseIpoib = false;
  }

  @Override
  public boolean mayUseIpoib() {
    return mayUseIpoib;
  }

  @Override
  public int plannedCables(String host) {
    return (int)
        plan.links().stream()
            .flatMap(link -> Stream.of(link.a(), link.b()))
            .filter(end -> plan.node(end).host().equals(host))
            .count();
  }

  @Override
  public boolean plansManagerOn(SubnetPort port) {
    return inPlan(port).filter(managers::contains).isPresent();
  }

  Topology plan() {
    return plan;
  }

  FarEnds farEnds() {
    return farEnds;
  }

  Subnet subnet() {
    return subnet;
  }

  Set<PortRef> managers() {
    return managers;
  }

  NamedPort place(PortRef port) {
    return NamedPort.of(plan.node(port).name(), port.port());
  }

  Optional<PortRef> inPlan(SubnetPort port) {
    return Optional.ofNullable(planned.get(port.node()))
        .map(index -> new PortRef(index, port.number()));
  }

  boolean isFound(int node) {
    return found.containsKey(node);
  }

  /** A port of the plan as it was read, if it was. */
  Optional<SubnetPort> inSubnet(PortRef port) {
    return Optional.ofNullable(found.get(port.node()))
        .filter(node -> port.port() <= node.portCount())
        .map(node -> node.port(port.port()))
        .filter(SubnetPort::hasBeenRead);
  }

  /**
   * Whether a stranger's description claims what the plan calls another node. An adapter may join a
   * planned host.
   */
  private boolean isTaken(String name, NodeKind kind) {
    String host = PortSpec.host(name);
    return found.keySet().stream()
        .map(plan.nodes()::get)
        .anyMatch(
            node -> node.name().equals(name) || (node.kind() != kind && node.host().equals(host)));
  }

  /** A plan seldom has the hardware's GUIDs. */
  private void pairAsDiffDoes(Map<Long, SubnetNode> byGuid) {
    Topology seen;
    try {
      seen = new DiscoveredTopology(subnet, names, warning -> {}).topology();
    } catch (DuplicateGuids e) {
      return; // That is a finding of its own, and the nodes go by their descriptions.
    }
    int[] counterparts = Diff.counterparts(plan, seen);
    for (int index = 0; index < counterparts.length; index++) {
      if (counterparts[index] >= 0) {
        pair(byGuid.get(seen.nodes().get(index).guid()), counterparts[index]);
      }
    }
  }

  private void pair(@Nullable SubnetNode node, int index) {
    if (node != null && node.kind() == plan.nodes().get(index).kind()) {
      planned.put(node, index);
      found.put(index, node);
    }
  }
}
