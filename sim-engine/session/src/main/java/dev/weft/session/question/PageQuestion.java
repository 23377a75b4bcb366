package dev.weft.session.question;

import dev.weft.api.result.CheckResult;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.mad.smp.PortState;
import dev.weft.session.FabricState;
import dev.weft.session.Question;
import dev.weft.session.Session;
import dev.weft.session.analysis.DiscoveredTopology;
import dev.weft.session.analysis.check.Inspection;
import dev.weft.session.result.Drawing;
import dev.weft.session.result.RunResult;
import dev.weft.session.scenario.script.ScenarioOutcome;
import dev.weft.simulator.workload.traffic.LinkUsage;
import dev.weft.simulator.workload.traffic.TrafficReport;
import dev.weft.topology.DuplicateGuids;
import dev.weft.topology.Guids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Asks for all that the HTML report shows: a check, a drawing, and the run if there has been one.
 *
 * @param known the result of the run, if the caller has it already
 */
public record PageQuestion(Optional<RunResult> known) implements Question<PageQuestion.Contents> {
  public record Contents(CheckResult check, Drawing drawing, Optional<RunResult> run) {}

  @Override
  public Contents answer(Session session) {
    Optional<FabricState> state = session.state();
    Optional<RunResult> run =
        known.or(() -> state.map(before -> RunQuestion.report(session, before)));
    Optional<Inspection> inspection = session.runWithSmps(Inspection::take);
    CheckResult check = CheckQuestion.diagnose(session, inspection);
    return new Contents(
        check,
        state
            .map(before -> draw(before.topology(), before.inactiveLinks(), before.scenario()))
            .orElseGet(() -> drawAsFound(session, inspection.orElseThrow().subnet())),
        run);
  }

  /**
   * Under the names that the findings give. With duplicate GUIDs there is no telling what is cabled
   * to what.
   */
  private static Drawing drawAsFound(Session session, Subnet subnet) {
    DiscoveredTopology found;
    try {
      found = new DiscoveredTopology(subnet, NodeNameMap.NONE, warning -> {});
    } catch (DuplicateGuids e) {
      return Drawing.NOTHING;
    }
    return draw(
        found.namedBy(session.site(subnet)::name),
        found.linksOf(
            subnet.linkedPorts().stream()
                .filter(port -> port.state() != PortState.ACTIVE)
                .toList()),
        Optional.empty());
  }

  private static Drawing draw(
      Topology topology, List<Link> inactive, Optional<ScenarioOutcome> scenario) {
    Optional<TrafficReport> traffic = scenario.flatMap(ScenarioOutcome::traffic);
    Map<PortRef, LinkUsage.Shares> usage = traffic.map(TrafficReport::usage).orElse(Map.of());
    Set<Link> isInactive = Set.copyOf(inactive);
    long zeroNs = scenario.map(ScenarioOutcome::zeroNs).orElse(0L);
    return new Drawing(
        topology.nodes().stream().map(PageQuestion::node).toList(),
        topology.links().stream()
            .map(
                link ->
                    List.<Object>of(
                        link.rateLabel(),
                        !isInactive.contains(link),
                        end(link.a(), usage),
                        end(link.b(), usage)))
            .toList(),
        traffic.map(TrafficReport::throughput).orElse(List.of()).stream()
            .map(
                series ->
                    new Drawing.Spell(
                        series.stream()
                            .map(point -> new Drawing.Point(point.timeNs() - zeroNs, point.bytes()))
                            .toList()))
            .toList(),
        traffic.map(TrafficReport::spells).orElse(0L));
  }

  private static List<String> node(Node node) {
    return List.of(
        node.name(),
        node.description(),
        Guids.format(node.guid()) + (node.isGuidAssumed() ? " (assumed)" : ""),
        node.isSwitch() ? "switch" : node.isHostAdapter() ? "host" : "other");
  }

  private static List<Number> end(PortRef end, Map<PortRef, LinkUsage.Shares> usage) {
    LinkUsage.Shares shares = usage.getOrDefault(end, new LinkUsage.Shares(0, 0));
    return List.of(
        end.node(),
        end.port(),
        Math.round(1000 * shares.busy()),
        Math.round(1000 * shares.stalled()));
  }
}
