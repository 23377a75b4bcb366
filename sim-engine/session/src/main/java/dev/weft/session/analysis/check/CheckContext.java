package dev.weft.session.analysis.check;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.sm.Drain;
import dev.weft.topology.Rate;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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

  /** What the file tells the manager to keep routes off. */
  final Drain drain;

  final List<Finding> findings = new ArrayList<>();

  /** One end of each link. */
  final List<SubnetPort> links = new ArrayList<>();

  private final Map<FindingKind, Set<NamedPort>> blamed = new EnumMap<>(FindingKind.class);

  /** What a rule could not judge, in words. */
  final List<String> unchecked = new ArrayList<>();

  private @Nullable ActiveRoutes forwarding;
  private @Nullable List<CabledHost> hosts;

  CheckContext(Inspection inspection, SiteKnowledge site, Drain drain, List<Finding> known) {
    this.drain = drain;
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
      forwarding =
          hasFound(FindingKind.DUPLICATE_LID)
              ? ActiveRoutes.of(inspection, port -> !blames(port, FindingKind.DUPLICATE_LID))
              : inspection.routes();
    }
    return forwarding;
  }

  List<CabledHost> hosts() {
    if (hosts == null) {
      hosts = CabledHost.all(this);
    }
    return hosts;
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

  /** A finding about a link that runs below a rate. */
  Finding slow(FindingKind kind, SubnetPort port, Rate expected, String cause) {
    List<NamedPort> ends = PortFacts.ends(port).stream().map(this::name).toList();
    String end = Collections.min(ends, Comparator.comparing(NamedPort::toString)).toString();
    long lost = Math.round(expected.dataGbps() - port.rate().orElseThrow().dataGbps());
    return new Finding(kind, Severity.WARNING, ends, cause, Map.of(end + " lost Gb/s", lost));
  }

  /**
   * Adds findings about links, each by one of its ends. If every cable of a switch has one, and
   * there are several, the switch is at fault, and {@code fault} says how.
   */
  void addForLinks(Map<SubnetPort, Finding> found, String fault) {
    Map<SubnetPort, Finding> left = new LinkedHashMap<>(found);
    for (SubnetNode node : found.isEmpty() ? List.<SubnetNode>of() : subnet.switches()) {
      List<SubnetPort> cables =
          node.physicalPorts().stream()
              .filter(port -> port.peer() != null && !PortFacts.isInternal(port))
              .map(port -> found.containsKey(port) ? port : port.farEnd())
              .distinct()
              .toList();
      if (cables.size() > 2 && left.keySet().containsAll(cables)) {
        List<Finding> parts =
            cables.stream().map(port -> requireNonNull(left.remove(port))).toList();
        add(
            Finding.merged(
                parts,
                "all %d links of %s %s; for one, %s"
                    .formatted(cables.size(), name(node), fault, parts.get(0).cause())));
      }
    }
    left.values().forEach(this::add);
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
