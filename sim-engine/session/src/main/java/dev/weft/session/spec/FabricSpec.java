package dev.weft.session.spec;

import dev.weft.management.sm.SmSettings;
import dev.weft.management.sm.SubnetPolicy;
import dev.weft.management.sm.TakeoverRules;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.TimedStep;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.section.ModelSection;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.HostSoftware;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.topology.Topology;
import dev.weft.topology.file.CaptureSection;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.InputFiles;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A fabric file, read once into typed sections. It never changes, and any number of sessions can
 * boot it.
 *
 * @param file as it was written, which only an export needs
 * @param inputs every file that was read for it, or that it names
 * @param overrides the flags, which {@code managers} have already
 * @param managers at least one
 * @param scenario empty if the file has no such section
 */
public record FabricSpec(
    FabricFile file,
    InputFiles inputs,
    Overrides overrides,
    List<PlacedSm> managers,
    List<HostSoftware> software,
    Optional<List<TimedStep>> scenario) {
  /** Refuses a section that is bad input. Nothing is started or opened. */
  public static FabricSpec of(FabricFile file, InputFiles inputs, Overrides overrides) {
    boolean wasAdaptive =
        file.section(CaptureSection.NAME)
            .filter(tree -> !CaptureSection.read(tree, file.topology()).adaptive().isEmpty())
            .isPresent();
    file.section(ModelSection.NAME).ifPresent(tree -> ModelSection.read(tree, file.topology()));
    return new FabricSpec(
        file,
        inputs,
        overrides,
        PlacedSm.in(file).stream()
            .map(
                sm ->
                    new PlacedSm(
                        sm.port(),
                        overrides.applyTo(
                            wasAdaptive ? adaptiveUnlessStated(sm.settings()) : sm.settings())))
            .toList(),
        FileFormat.softwareIn(file),
        file.section(ScenarioSection.NAME).map(ScenarioSection::readSection));
  }

  public String name() {
    return file.name();
  }

  public Topology topology() {
    return file.topology();
  }

  public FabricModel model() {
    return file.section(ModelSection.NAME)
        .map(tree -> ModelSection.read(tree, topology()))
        .orElse(FabricModel.CALIBRATED);
  }

  /** What was seen and not seen, if the fabric comes from a capture. */
  public Optional<CaptureSection> capture() {
    return file.section(CaptureSection.NAME).map(tree -> CaptureSection.read(tree, topology()));
  }

  /** The software that one section puts on the hosts, if the file has that section. */
  public <T extends HostSoftware> Optional<T> section(Class<T> kind) {
    return software.stream().filter(kind::isInstance).map(kind::cast).findFirst();
  }

  /** With a step, such as flags stand for, ahead of the file's. */
  public FabricSpec withFirstStep(Tree step) {
    inputs.addNamedIn(ScenarioSection.NAME, step);
    List<TimedStep> steps = new ArrayList<>(ScenarioSection.read(step));
    scenario.ifPresent(steps::addAll);
    return new FabricSpec(file, inputs, overrides, managers, software, Optional.of(steps));
  }

  /** With this section in the place of its own scenario. */
  public FabricSpec withScenario(Tree section) {
    return new FabricSpec(
        file.with(ScenarioSection.NAME, section),
        inputs,
        overrides,
        managers,
        software,
        Optional.of(ScenarioSection.readSection(section)));
  }

  /** With a blank volume in the place of each file, for runs that must spoil nothing. */
  public FabricSpec withVolumesInMemory() {
    return section(SrpSection.class)
        .flatMap(srp -> srp.withVolumesInMemory(file))
        .map(blank -> of(blank, inputs, overrides))
        .orElse(this);
  }

  /** A plan that starts from the file's cables and managers, and has no step yet. */
  public ScenarioPlan newPlan() {
    SubnetPolicy policy = managers.get(0).settings().policy();
    boolean wasAdaptive =
        managers.get(0).settings().isAdaptive()
            && capture().filter(seen -> !seen.adaptive().isEmpty()).isPresent();
    return new ScenarioPlan(
        topology(),
        managers,
        software,
        settings ->
            overrides
                .applyTo(wasAdaptive ? adaptiveUnlessStated(settings) : settings)
                .withPolicy(policy));
  }

  private static SmSettings adaptiveUnlessStated(SmSettings settings) {
    return settings.takeover().stated().contains(TakeoverRules.Setting.ADAPTIVE_ROUTING)
        ? settings
        : settings.withAdaptiveRouting(true);
  }
}
