package dev.weft.session.question;

import dev.weft.api.result.DiffResult;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.diff.Diff;
import dev.weft.topology.diff.Difference;
import dev.weft.topology.plan.CablingPlan;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;

/** How a fabric differs from an earlier one or from a plan. That needs no session. */
public final class DiffResults {
  private DiffResults() {}

  public static DiffResult between(Topology earlier, Topology later) {
    return result(Diff.between(earlier, later));
  }

  public static DiffResult between(CablingPlan plan, Topology fabric, Consumer<String> warn) {
    return result(Diff.fromPlan(plan, fabric, warn));
  }

  private static DiffResult result(Diff diff) {
    return new DiffResult(
        diff.size(),
        each(diff.nodes(), DiffResults::node),
        each(
            diff.cables(),
            cable ->
                new DiffResult.Cable(
                    List.of(cable.one(), cable.other()), cable.rate().map(Rate::toString))));
  }

  private static <T, R> List<DiffResult.Difference<R>> each(
      List<Difference<T>> differences, Function<T, R> part) {
    return differences.stream()
        .map(
            each ->
                new DiffResult.Difference<>(
                    each.change().toString(), each.before().map(part), each.after().map(part)))
        .toList();
  }

  private static DiffResult.Node node(Node node) {
    return new DiffResult.Node(
        node.kind().name().toLowerCase(Locale.ROOT),
        node.name(),
        Diff.guid(node),
        Diff.guid(node).isPresent() ? null : Diff.portGuid(node).orElse(null));
  }
}
