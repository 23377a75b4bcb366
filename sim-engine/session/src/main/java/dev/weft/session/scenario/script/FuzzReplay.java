package dev.weft.session.scenario.script;

import dev.weft.session.scenario.invariant.Invariant;
import dev.weft.session.scenario.invariant.Invariants;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The steps of a fuzzer's trial. Its faults may rightly fail the traffic or cut part of the fabric
 * off, so the invariants alone judge it, where they apply.
 */
public final class FuzzReplay {
  private static final Set<String> WORK = Set.of("traffic", "job", "io", "ping", "multicast");

  private FuzzReplay() {}

  /** The faults, the healing, and then one expectation for each invariant. */
  public static List<Tree.Mapping> steps(
      List<Tree.Mapping> faults, Duration healing, Duration judgement) {
    List<Tree.Mapping> steps = new ArrayList<>(faults);
    steps.add(new Fields().put("at", Durations.text(healing)).put("heal", "all").toTree());
    for (Invariant invariant : Invariants.ALL) {
      steps.add(
          new Fields()
              .put("at", Durations.text(judgement))
              .put("expect", new Fields().put("invariants", invariant.name()))
              .toTree());
    }
    return steps.stream().map(FuzzReplay::lenient).toList();
  }

  /**
   * Replays of version 1 may lack {@code may_fail} and {@code where_applicable}. They are known by
   * their last steps, and keep their meaning.
   */
  static List<Tree> upgrade(List<Tree> steps) {
    List<String> ending =
        List.of(
            "heal all",
            "expect invariants one_master",
            "expect invariants unique_lids",
            "expect invariants links_active",
            "expect invariants all_reachable",
            "expect invariants no_credit_loop",
            "expect invariants endpoints_agree",
            "expect invariants writes_intact");
    List<Tree> last = steps.subList(Math.max(0, steps.size() - ending.size()), steps.size());
    return last.stream().map(FuzzReplay::words).toList().equals(ending)
        ? steps.stream()
            .<Tree>map(step -> step instanceof Tree.Mapping mapping ? lenient(mapping) : step)
            .toList()
        : steps;
  }

  private static String words(Tree tree) {
    return tree instanceof Tree.Mapping mapping
        ? mapping.entries().stream()
            .filter(entry -> !entry.key().equals("at"))
            .map(entry -> entry.key() + " " + words(entry.value()))
            .collect(Collectors.joining(" "))
        : tree instanceof Tree.Scalar scalar ? scalar.text() : "";
  }

  private static Tree.Mapping lenient(Tree.Mapping step) {
    List<Tree.Entry> entries = new ArrayList<>();
    for (Tree.Entry entry : step.entries()) {
      entries.add(
          entry.value() instanceof Tree.Mapping check && has(check, "invariants"::equals)
              ? new Tree.Entry(entry.key(), switchOn(check, "where_applicable"), entry.location())
              : entry);
    }
    Tree.Mapping changed = new Tree.Mapping(entries, step.location());
    return has(step, WORK::contains) ? switchOn(changed, ScenarioSection.MAY_FAIL.name()) : changed;
  }

  private static boolean has(Tree.Mapping mapping, Predicate<String> key) {
    return mapping.entries().stream().map(Tree.Entry::key).anyMatch(key);
  }

  private static Tree.Mapping switchOn(Tree.Mapping mapping, String key) {
    return has(mapping, key::equals)
        ? mapping
        : new Tree.Mapping(
            Fields.without(mapping).put(key, true).toTree().entries(), mapping.location());
  }
}
