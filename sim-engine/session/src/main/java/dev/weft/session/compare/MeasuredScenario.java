package dev.weft.session.compare;

import dev.weft.api.result.CompareResult;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.spec.FabricSpec;
import dev.weft.topology.file.Fields;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import dev.weft.topology.tree.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A scenario as it is written, with the step that is measured.
 *
 * @param index that step's place
 * @param noun its key: {@code job} or {@code traffic}
 * @param isAdded whether it was given beside the file
 */
record MeasuredScenario(List<Tree> steps, int index, String noun, boolean isAdded) {
  static final String JOB = "job";
  private static final String TRAFFIC = "traffic";
  private static final String ADDED_NAME = "compared";

  static MeasuredScenario of(FabricSpec spec, Location source, Measured measured) {
    List<Tree> steps =
        spec.file()
            .section(ScenarioSection.NAME)
            .map(ValueType.listOf(ValueType.tree())::read)
            .orElse(List.of());
    List<String> names =
        spec.scenario().orElse(List.of()).stream()
            .map(timed -> timed.step().name().orElse(""))
            .toList();
    return measured instanceof Measured.Added added
        ? adding(added, steps, names)
        : choosing(((Measured.OfFile) measured).name(), steps, names, source);
  }

  private static MeasuredScenario choosing(
      Optional<String> name, List<Tree> steps, List<String> names, Location source) {
    List<Integer> all =
        IntStream.range(0, steps.size())
            .filter(i -> nounOf(steps.get(i)).isPresent())
            .boxed()
            .toList();
    if (all.isEmpty()) {
      throw source.error(
          "there is no job or traffic step to measure; give one, such as --job allreduce");
    }
    List<Integer> chosen =
        all.stream().filter(i -> name.map(names.get(i)::equals).orElse(true)).toList();
    if (chosen.size() != 1) {
      throw source.error(
          "the scenario's jobs and traffic are %s; %s",
          Words.some(all.stream().map(names::get).map(Quotes::of).toList()),
          name.map(
                  given ->
                      (chosen.isEmpty() ? "none is named " : "several are named ")
                          + Quotes.of(given))
              .orElse("choose the one to measure with --step NAME"));
    }
    int index = chosen.get(0);
    return new MeasuredScenario(steps, index, nounOf(steps.get(index)).orElseThrow(), false);
  }

  private static MeasuredScenario adding(Measured.Added added, List<Tree> own, List<String> names) {
    Tree step = added.step();
    String noun =
        nounOf(step)
            .orElseThrow(
                () -> added.step().location().error("only a job or traffic can be compared"));
    // A step without a time has that of the step before it.
    OptionalInt rival =
        IntStream.range(0, own.size())
            .filter(
                i -> nounOf(own.get(i)).isPresent() || KeyPath.find(own.get(i), "io").isPresent())
            .findFirst();
    boolean isTimed =
        added.at().isPresent()
            || Stream.of("at", "after")
                .anyMatch(key -> KeyPath.find(added.step(), key).isPresent());
    int index = rival.isPresent() && !isTimed ? rival.getAsInt() + 1 : own.size();
    if (added.at().isPresent()) {
      step =
          Trees.with(
              step, "at", new Tree.Scalar(added.at().get().value(), added.at().get().location()));
    } else if (!isTimed && rival.isEmpty() && !own.isEmpty()) {
      step = Trees.with(step, "after", new Tree.Scalar("settled", step.location()));
    }
    List<Tree> steps = new ArrayList<>(own);
    steps.add(index, step);
    String name =
        Stream.iterate(ADDED_NAME, taken -> taken + "_")
            .filter(free -> !names.contains(free))
            .findFirst()
            .orElseThrow();
    return new MeasuredScenario(steps, index, noun, true)
        .with("name", new Tree.Scalar(name, step.location()));
  }

  /** With this value for a key of the measured step. */
  MeasuredScenario with(String key, Tree value) {
    List<Tree> changed = new ArrayList<>(steps);
    changed.set(index, KeyPath.of(noun).set(steps.get(index), KeyPath.of(key).set(keys(), value)));
    return new MeasuredScenario(changed, index, noun, isAdded);
  }

  /** The measured step's keys, even if it is written in the short form. */
  Tree keys() {
    Tree written = KeyPath.find(steps.get(index), noun).orElseThrow();
    return written instanceof Tree.Scalar
        ? KeyPath.of(mainKey()).set(new Tree.Mapping(List.of(), written.location()), written)
        : written;
  }

  /** One of the kinds of {@link CompareResult}. */
  String kind() {
    if (noun.equals(TRAFFIC)) {
      return CompareResult.TRAFFIC;
    }
    return KeyPath.find(keys(), mainKey()).isPresent()
        ? CompareResult.COLLECTIVE
        : CompareResult.TRAINING;
  }

  /** The measured step's name in the results of a run. */
  String name() {
    return nameOf(keys());
  }

  /** What the table calls it. */
  String title() {
    return isAdded ? nameOf(Trees.without(keys(), "name")) : name();
  }

  Tree section() {
    return new Tree.Sequence(steps, steps.get(0).location());
  }

  private String nameOf(Tree keys) {
    return ScenarioSection.read(new Fields().put(noun, keys).toTree())
        .get(0)
        .step()
        .name()
        .orElseThrow();
  }

  private String mainKey() {
    return noun.equals(JOB) ? "collective" : "pattern";
  }

  private static Optional<String> nounOf(Tree step) {
    return Stream.of(JOB, TRAFFIC).filter(noun -> KeyPath.find(step, noun).isPresent()).findFirst();
  }
}
