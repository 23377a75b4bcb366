package dev.weft.session.question;

import dev.weft.api.result.DiffResult;
import dev.weft.session.Question;
import dev.weft.session.Session;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.diff.Diff;
import dev.weft.topology.diff.Difference;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Asks how a fabric differs from an earlier one. */
public record DiffQuestion(Topology earlier, NodeNameMap names) implements Question<DiffResult> {
  @Override
  public DiffResult answer(Session session) {
    return between(earlier, session.ask(new SnapshotQuestion(names, false)).topology());
  }

  /** Two files need no session. */
  public static DiffResult between(Topology earlier, Topology later) {
    Diff diff = Diff.between(earlier, later);
    return new DiffResult(
        diff.size(),
        each(diff.nodes(), DiffQuestion::node),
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
