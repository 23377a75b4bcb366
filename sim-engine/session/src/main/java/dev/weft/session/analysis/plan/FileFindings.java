package dev.weft.session.analysis.plan;

import dev.weft.management.graph.BreadthFirst;
import dev.weft.session.analysis.check.Diagnosis;
import dev.weft.session.analysis.check.DuplicateLid;
import dev.weft.session.analysis.check.Finding;
import dev.weft.session.analysis.check.FindingKind;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.Severity;
import dev.weft.topology.DuplicateGuids;
import dev.weft.topology.EndPort;
import dev.weft.topology.FarEnds;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What no MAD can show, and a file does. */
public final class FileFindings {
  private FileFindings() {}

  /** Such a fabric cannot be booted, so this is all that can be said of it. */
  public static Diagnosis of(DuplicateGuids refusal) {
    return new Diagnosis(
        refusal.clashes().stream()
            .map(
                clash ->
                    new Finding(
                        FindingKind.DUPLICATE_GUID,
                        Severity.ERROR,
                        clash.nodes().stream().distinct().map(NamedPort::of).toList(),
                        clash.location() + ": " + clash.cause()))
            .toList(),
        List.of("anything else, since a fabric with duplicate GUIDs cannot be brought up"));
  }

  /** The LIDs that a file records, which a manager would have repaired before anyone could look. */
  public static List<Finding> duplicateLids(Topology topology) {
    List<DuplicateLid.Holder> all = new ArrayList<>();
    topology
        .nodes()
        .forEach(node -> node.endPorts().forEach(port -> all.add(holder(node, port.number()))));
    if (!DuplicateLid.isAmong(all)) {
      return List.of();
    }
    return subnets(topology, new FarEnds(topology)).stream()
        .map(ports -> ports.stream().map(port -> holder(topology.node(port), port.port())).toList())
        .flatMap(holders -> DuplicateLid.among(holders, "are each recorded with").stream())
        .toList();
  }

  /** The parts of a file that no cable joins to the subnet that was looked at. */
  public static List<Finding> separateSubnets(PlannedSite site) {
    List<Finding> findings = new ArrayList<>();
    for (List<PortRef> ports : subnets(site.plan(), site.farEnds())) {
      if (ports.stream().allMatch(port -> site.inSubnet(port).isEmpty())) {
        List<String> nodes =
            ports.stream().map(port -> site.plan().node(port).name()).distinct().toList();
        Optional<NamedPort> manager =
            ports.stream().filter(site.managers()::contains).findFirst().map(site::place);
        String has = manager.map(port -> "its own manager on " + port).orElse("no manager");
        String cause =
            "no cable joins %s to the subnet of %s; that part has %s"
                .formatted(Words.some(nodes), site.place(site.subnet().localPort()), has);
        Severity level = manager.isPresent() ? Severity.WARNING : Severity.ERROR;
        List<NamedPort> places = ports.stream().map(site::place).toList();
        findings.add(new Finding(FindingKind.SEPARATE_SUBNET, level, places, cause));
      }
    }
    return findings;
  }

  private static DuplicateLid.Holder holder(Node node, int port) {
    EndPort endPort = node.endPort(port);
    return new DuplicateLid.Holder(NamedPort.of(node.name(), port), endPort.lid(), endPort.lmc());
  }

  /** The end ports of each subnet. An adapter joins none, and its spare ports are in none. */
  private static List<List<PortRef>> subnets(Topology topology, FarEnds farEnds) {
    List<PortRef> starts = new ArrayList<>();
    for (int index = 0; index < topology.nodes().size(); index++) {
      for (EndPort endPort : topology.nodes().get(index).endPorts()) {
        PortRef first = new PortRef(index, endPort.number());
        boolean counts =
            first.port() == 0
                || farEnds.of(first).isPresent()
                || (first.port() == 1 && farEnds.ofNode(index).findAny().isEmpty());
        if (counts) {
          starts.add(first);
        }
      }
    }
    return BreadthFirst.parts(
        starts,
        at ->
            (at.port() == 0 ? farEnds.ofNode(at.node()) : farEnds.of(at).stream())
                .map(far -> topology.node(far).isSwitch() ? new PortRef(far.node(), 0) : far));
  }
}
