package dev.weft.session.analysis.check;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rules work on, and what they have found so far. */
final class CheckContext {
  final Inspection inspection;
  final Subnet subnet;
  final SiteKnowledge site;
  final List<Finding> findings = new ArrayList<>();

  /** One end of each link. */
  final List<SubnetPort> links = new ArrayList<>();

  private final Map<FindingKind, Set<NamedPort>> blamed = new EnumMap<>(FindingKind.class);
  private @Nullable ActiveRoutes forwarding;

  CheckContext(Inspection inspection, SiteKnowledge site, List<Finding> known) {
    this.inspection = inspection;
    this.site = site;
    subnet = inspection.subnet();
    known.forEach(this::add);
    Set<SubnetPort> farEnds = new HashSet<>();
    for (SubnetPort port : subnet.linkedPorts()) {
      if (!farEnds.contains(port)) {
        links.add(port);
        farEnds.add(port.farEnd());
      }
    }
  }

  /** Made on first use. That must follow {@link DuplicateLid}, whose ports it leaves out. */
  ActiveRoutes forwarding() {
    if (forwarding == null) {
      forwarding = ActiveRoutes.of(inspection, port -> !blames(port, FindingKind.DUPLICATE_LID));
    }
    return forwarding;
  }

  NamedPort name(SubnetPort port) {
    return site.place(port);
  }

  /** The first few by name, and a count of the rest. */
  String names(List<SubnetPort> ports) {
    return Words.some(ports.stream().map(this::name).toList());
  }

  String name(SubnetNode node) {
    return site.name(node);
  }

  /** The link at a port, as a fabric file would write it. */
  String link(SubnetPort port) {
    return name(port) + " -- " + name(port.farEnd());
  }

  void report(FindingKind kind, Severity level, List<SubnetPort> ports, String cause) {
    add(new Finding(kind, level, ports.stream().map(site::place).toList(), cause));
  }

  void error(FindingKind kind, List<SubnetPort> ports, String cause) {
    report(kind, Severity.ERROR, ports, cause);
  }

  void warning(FindingKind kind, List<SubnetPort> ports, String cause) {
    report(kind, Severity.WARNING, ports, cause);
  }

  boolean hasFound(FindingKind... kinds) {
    return Stream.of(kinds).anyMatch(blamed::containsKey);
  }

  /** Whether a finding of one of these kinds names the port. */
  boolean blames(SubnetPort port, FindingKind... kinds) {
    for (FindingKind kind : kinds) {
      Set<NamedPort> places = blamed.get(kind);
      if (places != null && places.contains(name(port))) {
        return true;
      }
    }
    return false;
  }

  void add(Finding finding) {
    findings.add(finding);
    blamed.computeIfAbsent(finding.kind(), kind -> new HashSet<>()).addAll(finding.ports());
  }
}
