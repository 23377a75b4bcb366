package dev.weft.session.scenario.script;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.expect.FabricChecks;
import dev.weft.session.scenario.ip.IpSteps;
import dev.weft.session.scenario.job.JobCheck;
import dev.weft.session.scenario.storage.SrpSteps;
import dev.weft.session.scenario.traffic.TrafficCheck;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.stream.Stream;

/** An expectation. One of its keys says which kind it is, and so which others it takes. */
final class ExpectStep {
  /** The order matters: one kind's other keys, such as {@code port}, may be a later kind's mark. */
  private static final List<CheckKind> KINDS =
      Stream.of(
              List.of(TrafficCheck.KIND, JobCheck.KIND),
              IpSteps.CHECKS,
              SrpSteps.CHECKS,
              FabricChecks.ALL)
          .flatMap(List::stream)
          .toList();

  static final Key<Step> KEY =
      new Key<>(
          "expect",
          ValueType.anyOf(KINDS.stream().map(kind -> ValueType.mapping(kind.keys())).toList())
              .map(ExpectStep::read),
          "what must be true of the fabric");

  private ExpectStep() {}

  private static Step read(Tree tree) {
    List<String> given =
        ValueType.named("an expectation", ValueType.tree()).read(tree).stream()
            .map(Named::name)
            .toList();
    List<String> marks = KINDS.stream().map(CheckKind::mark).toList();
    CheckKind kind =
        KINDS.stream()
            .filter(candidate -> given.contains(candidate.mark()))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        tree.location(),
                        "an expectation needs one of "
                            + String.join(", ", marks)
                            + Spelling.hint(given.isEmpty() ? "" : given.get(0), marks)));
    Values values = kind.keys().read(tree);
    return plan -> plan.expect(kind.check().apply(values, plan), tree.location());
  }
}
