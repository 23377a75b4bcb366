package dev.weft.session.analysis.check;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the checks work on, and what they have found so far. */
final class Examination {
  private final Inspection inspection;
  private final SiteKnowledge site;
  private final List<Finding> findings = new ArrayList<>();
  private final Map<FindingKind, Set<Place>> blamed = new EnumMap<>(FindingKind.class);
  private final List<SubnetPort> links = new ArrayList<>();
  private @Nullable Forwarding forwarding;

  Examination(Inspection inspection, SiteKnowledge site, List<Finding> known) {
    this.inspection = inspection;
    this.site = site;
    known.forEach(this::add);
    Set<SubnetPort> farEnds = new HashSet<>();
    for (SubnetPort port : subnet().linkedPorts()) {
      if (!farEnds.contains(port)) {
        links.add(port);
        farEnds.add(port.farEnd());
      }
    }
  }

  Inspection inspection() {
    return inspection;
  }

  Subnet subnet() {
    return inspection.subnet();
  }

  SiteKnowledge site() {
    return site;
  }

  List<Finding> findings() {
    return findings;
  }

  /** One end of each link. */
  List<SubnetPort> links() {
    return links;
  }

  /** Made on first use, which must come after the faults that it leaves out have been found. */
  Forwarding forwarding() {
    if (forwarding == null) {
      forwarding = Forwarding.of(inspection, port -> !blames(port, FindingKind.DUPLICATE_LID));
    }
    return forwarding;
  }

  Place name(SubnetPort port) {
    return site.place(port);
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

  boolean hasFound(FindingKind kind) {
    return blamed.containsKey(kind);
  }

  /** Whether a finding of one of these kinds names the port. */
  boolean blames(SubnetPort port, FindingKind... kinds) {
    for (FindingKind kind : kinds) {
      Set<Place> places = blamed.get(kind);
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
