package dev.weft.session.question;

import dev.weft.api.result.CheckResult;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.mad.smp.PortState;
import dev.weft.session.FabricState;
import dev.weft.session.Question;
import dev.weft.session.Session;
import dev.weft.session.SimulatedSession;
import dev.weft.session.analysis.DiscoveredTopology;
import dev.weft.session.analysis.check.Inspection;
import dev.weft.session.result.Drawing;
import dev.weft.session.result.RunResult;
import dev.weft.session.scenario.script.ScenarioOutcome;
import dev.weft.topology.DuplicateGuids;
import dev.weft.topology.capture.NodeNameMap;
import java.util.Optional;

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
    // Before the check, whose MADs would add to the load.
    Drawings.History history = history(session, state);
    Optional<Inspection> inspection = session.runWithSmps(Inspection::take);
    CheckResult check = CheckQuestion.diagnose(session, inspection);
    return new Contents(
        check,
        state
            .map(
                before ->
                    Drawings.of(
                        before.topology(),
                        before.inactiveLinks(),
                        inspection.map(Inspection::subnet),
                        history))
            .orElseGet(() -> drawAsFound(session, inspection.orElseThrow().subnet())),
        run);
  }

  private static Drawings.History history(Session session, Optional<FabricState> state) {
    Optional<Long> zeroNs = state.flatMap(FabricState::scenario).map(ScenarioOutcome::zeroNs);
    return session instanceof SimulatedSession simulated && zeroNs.isPresent()
        ? simulated.read(testbed -> Drawings.History.of(testbed, zeroNs.get()))
        : Drawings.History.NONE;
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
    return Drawings.of(
        found.namedBy(session.site(subnet)::name),
        found.linksOf(
            subnet.linkedPorts().stream()
                .filter(port -> port.state() != PortState.ACTIVE)
                .toList()),
        Optional.of(subnet),
        Drawings.History.NONE);
  }
}
