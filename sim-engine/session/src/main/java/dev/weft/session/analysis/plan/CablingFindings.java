package dev.weft.session.analysis.plan;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.graph.BreadthFirst;
import dev.weft.management.mad.smp.PortState;
import dev.weft.session.analysis.check.Finding;
import dev.weft.session.analysis.check.FindingKind;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.Severity;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where a subnet is not cabled as its file says. */
public final class CablingFindings {
  private final PlannedSite site;
  private final List<Finding> findings = new ArrayList<>();

  private CablingFindings(PlannedSite site) {
    this.site = site;
  }

  public static List<Finding> of(PlannedSite site) {
    CablingFindings cabling = new CablingFindings(site);
    cabling.findMissing();
    cabling.findMiscabled();
    return cabling.findings;
  }

  private void findMissing() {
    Map<Integer, List<PortRef>> frontiers = new TreeMap<>();
    for (Link link : site.plan().links()) {
      PortRef near = site.inSubnet(link.a()).isPresent() ? link.a() : link.b();
      PortRef far = link.otherEnd(near);
      if (site.inSubnet(near).isEmpty()) {
        continue;
      }
      if (!site.isFound(far.node())) {
        frontiers.computeIfAbsent(far.node(), node -> new ArrayList<>()).add(near);
      } else if (isDown(near) && (site.inSubnet(far).isEmpty() || isDown(far))) {
        // With either end up, the cable has been moved.
        reportLink(near);
      }
    }
    Set<Integer> counted = new HashSet<>(frontiers.keySet());
    Map<String, List<Finding>> byHost = new LinkedHashMap<>();
    frontiers.forEach(
        (node, ports) -> {
          if (ports.stream().allMatch(this::isDown)) {
            byHost
                .computeIfAbsent(site.plan().nodes().get(node).host(), host -> new ArrayList<>())
                .add(missingNode(node, ports, countBehind(node, counted)));
          } else {
            ports.stream().filter(this::isDown).forEach(this::reportLink);
          }
        });
    byHost.forEach(
        (host, parts) ->
            findings.add(parts.size() == 1 ? parts.get(0) : missingAdapters(host, parts)));
  }

  private static Finding missingAdapters(String host, List<Finding> parts) {
    List<NamedPort> down = parts.stream().flatMap(part -> part.ports().stream().skip(1)).toList();
    return Finding.merged(
        parts,
        "%d adapters of %s are in the file, but %s are down"
            .formatted(parts.size(), host, Words.some(down)));
  }

  private boolean isDown(PortRef port) {
    return site.inSubnet(port).orElseThrow().state() == PortState.DOWN;
  }

  private void reportLink(PortRef near) {
    NamedPort one = site.place(near);
    NamedPort other = site.place(site.farEnds().of(near).orElseThrow());
    String cause = one + " -- " + other + " is in the file, but is down";
    findings.add(
        new Finding(FindingKind.MISSING_LINK, Severity.WARNING, List.of(one, other), cause));
  }

  private Finding missingNode(int node, List<PortRef> frontier, int behind) {
    List<NamedPort> ports = frontier.stream().map(site::place).toList();
    String name = site.plan().nodes().get(node).name();
    String down = Words.some(ports) + (ports.size() == 1 ? " is down" : " are down");
    String cost = behind == 0 ? "" : ", which cuts off " + Words.count(behind, "more node");
    List<NamedPort> places = Stream.concat(Stream.of(NamedPort.of(name)), ports.stream()).toList();
    String cause = name + " is in the file, but " + down + cost;
    return new Finding(FindingKind.MISSING_NODE, Severity.ERROR, places, cause);
  }

  private int countBehind(int missing, Set<Integer> counted) {
    Function<Integer, Stream<Integer>> behind =
        node ->
            site.plan().nodes().get(node).isSwitch()
                ? site.farEnds().ofNode(node).map(PortRef::node).filter(far -> !site.isFound(far))
                : Stream.empty();
    return BreadthFirst.from(missing, counted, behind).size() - 1;
  }

  private void findMiscabled() {
    Set<SubnetPort> reported = new HashSet<>();
    List<Finding> cables = new ArrayList<>();
    for (SubnetPort port : site.subnet().linkedPorts()) {
      SubnetPort peer = port.farEnd();
      Optional<PortRef> here = site.inPlan(port);
      Optional<PortRef> meant = here.flatMap(site.farEnds()::of);
      // No plan lists aggregation nodes, and a stranger's own cables say nothing more.
      boolean isOfInterest =
          here.isPresent() && !Node.describesAggregationNode(peer.node().description());
      if (isOfInterest
          && (meant.isEmpty() || !meant.equals(site.inPlan(peer)))
          && !reported.contains(port)) {
        reported.add(peer);
        List<NamedPort> ports = new ArrayList<>(List.of(site.place(port), site.place(peer)));
        Stream.of(meant, site.inPlan(peer).flatMap(site.farEnds()::of))
            .flatMap(Optional::stream)
            .map(site::place)
            .forEach(ports::add);
        String planned = meant.map(far -> "it lead to " + site.place(far)).orElse("no cable there");
        String cause = ports.get(0) + " leads to " + ports.get(1) + ", and the file has " + planned;
        cables.add(new Finding(FindingKind.MISCABLED, Severity.WARNING, ports, cause));
      }
    }
    joinSwaps(cables);
  }

  /** Cables that have taken each other's places are one mistake. */
  private void joinSwaps(List<Finding> cables) {
    Map<NamedPort, List<Finding>> byPort = new HashMap<>();
    cables.forEach(
        cable ->
            cable
                .ports()
                .forEach(
                    port -> byPort.computeIfAbsent(port, unseen -> new ArrayList<>()).add(cable)));
    for (List<Finding> swap :
        BreadthFirst.parts(
            cables,
            cable ->
                cable.ports().stream()
                    .flatMap(port -> byPort.getOrDefault(port, List.of()).stream()))) {
      findings.add(
          Finding.merged(
              swap, String.join("; ", Words.abridge(swap.stream().map(Finding::cause).toList()))));
    }
  }
}
