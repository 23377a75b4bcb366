package dev.weft.session.analysis.plan;

import dev.weft.management.partition.PartitionSection;
import dev.weft.session.analysis.check.Diagnosis;
import dev.weft.session.analysis.check.Finding;
import dev.weft.session.analysis.check.FindingKind;
import dev.weft.session.analysis.check.NamedPort;
import dev.weft.session.analysis.check.Severity;
import dev.weft.session.section.CountersSection;
import dev.weft.session.spec.FabricSpec;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.CaptureFacts.Detail;
import dev.weft.topology.file.CaptureSection;
import dev.weft.topology.tables.TablesSection;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What was wrong when a fabric was captured, and what its capture cannot tell. */
public final class CaptureFindings {
  private static final String WHEN = "when the fabric was captured, ";

  private CaptureFindings() {}

  /** Adds to the diagnosis of a replay, in which the manager has mended all of this. */
  public static Diagnosis addTo(Diagnosis replay, FabricSpec spec) {
    CaptureSection capture = spec.capture().orElse(null);
    if (capture == null) {
      return replay;
    }
    Topology topology = spec.topology();
    List<Finding> findings = new ArrayList<>(replay.findings());
    capture.masters().flatMap(ports -> masters(ports, topology)).ifPresent(findings::add);
    notActive(capture, topology).ifPresent(findings::add);
    withoutLid(capture, topology).ifPresent(findings::add);
    List<String> unchecked = new ArrayList<>(replay.unchecked());
    List<String> gaps =
        capture.lacks().stream()
            .filter(detail -> !isSupplied(detail, spec))
            .map(CaptureFindings::describe)
            .toList();
    if (!gaps.isEmpty()) {
      unchecked.add("what the capture does not show: " + String.join(", ", gaps));
    }
    List<String> unknown =
        topology.nodes().stream()
            .filter(
                node ->
                    !node.firmware().hasVersion()
                        && !Node.describesAggregationNode(node.description()))
            .map(Node::name)
            .toList();
    if (!capture.lacks().contains(Detail.FIRMWARE) && !unknown.isEmpty()) {
      unchecked.add("the firmware of " + Words.some(unknown) + ", which the capture does not show");
    }
    Stream<String> adaptive = capture.adaptive().stream().map(port -> topology.node(port).name());
    return new Diagnosis(
        findings,
        unchecked,
        Stream.concat(replay.adaptiveSwitches().stream(), adaptive).distinct().toList(),
        replay.hasPortGroups());
  }

  private static Optional<Finding> masters(List<PortRef> ports, Topology topology) {
    List<NamedPort> places = places(ports, topology);
    if (ports.isEmpty()) {
      return Optional.of(
          new Finding(
              FindingKind.NO_MASTER,
              Severity.ERROR,
              places,
              WHEN + "no subnet manager was master"));
    }
    String cause =
        WHEN + "the subnet managers on " + Words.some(places) + " each said that they were master";
    return Optional.of(new Finding(FindingKind.SEVERAL_MASTERS, Severity.ERROR, places, cause))
        .filter(finding -> ports.size() > 1);
  }

  private static Optional<Finding> notActive(CaptureSection capture, Topology topology) {
    Set<PortRef> waiting = Set.copyOf(capture.notActive());
    List<Link> links =
        topology.links().stream()
            .filter(link -> waiting.contains(link.a()) || waiting.contains(link.b()))
            .toList();
    if (links.isEmpty()) {
      return Optional.empty();
    }
    List<PortRef> ends = links.stream().flatMap(link -> Stream.of(link.a(), link.b())).toList();
    String cause =
        WHEN
            + Words.count(links.size(), "link was", "links were")
            + " stuck in Init or Armed: "
            + Words.some(links.stream().map(topology::name).toList());
    return Optional.of(
        new Finding(FindingKind.PORT_NOT_ACTIVE, Severity.ERROR, places(ends, topology), cause));
  }

  /** A file that imports the capture may have given some of them a LID. */
  private static Optional<Finding> withoutLid(CaptureSection capture, Topology topology) {
    List<PortRef> ports =
        capture.withoutLid().stream()
            .filter(port -> topology.node(port).endPort(port.port()).lid() == Lids.NONE)
            .toList();
    if (ports.isEmpty()) {
      return Optional.empty();
    }
    boolean carriesNoTraffic =
        ports.stream()
            .allMatch(port -> Node.describesAggregationNode(topology.node(port).description()));
    List<NamedPort> places = places(ports, topology);
    String cause = WHEN + Words.count(ports.size(), "port") + " had no LID: " + Words.some(places);
    return Optional.of(
        new Finding(
            FindingKind.NO_LID,
            carriesNoTraffic ? Severity.WARNING : Severity.ERROR,
            places,
            cause));
  }

  private static List<NamedPort> places(List<PortRef> ports, Topology topology) {
    return ports.stream()
        .map(port -> NamedPort.of(topology.node(port).name(), port.port()))
        .toList();
  }

  /** Whether a flag, or a file that imports the capture, makes up for what it lacks. */
  private static boolean isSupplied(Detail detail, FabricSpec spec) {
    return switch (detail) {
      case COUNTERS -> spec.file().section(CountersSection.NAME).isPresent();
      case TABLES -> spec.file().section(TablesSection.NAME).isPresent();
      case P_KEYS -> spec.file().section(PartitionSection.NAME).isPresent();
      case FIRMWARE ->
          spec.topology().nodes().stream().allMatch(node -> node.firmware().hasVersion());
      case SUPPORTED_RATES, MANAGERS, PORT_STATES, LIDS -> false;
    };
  }

  private static String describe(Detail detail) {
    return switch (detail) {
      case COUNTERS -> "counters";
      case TABLES -> "forwarding tables";
      case P_KEYS -> "P_Keys";
      case SUPPORTED_RATES -> "supported rates";
      case FIRMWARE -> "firmware";
      case MANAGERS -> "subnet managers";
      case PORT_STATES -> "port states";
      case LIDS -> "LIDs";
    };
  }
}
