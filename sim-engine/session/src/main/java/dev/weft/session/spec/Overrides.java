package dev.weft.session.spec;

import dev.weft.management.routing.RoutingEngine;
import dev.weft.management.sm.SmSection;
import dev.weft.management.sm.SmSettings;
import dev.weft.session.section.ModelSection;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.tree.Located;
import java.util.Optional;

/**
 * What flags put in the place of a fabric file's settings.
 *
 * @param routing every manager's engine
 * @param adaptiveRouting whether every manager routes adaptively, or none does
 * @param congestionControl whether every manager turns it on, or off
 * @param model the {@code base} of the model section
 */
public record Overrides(
    Optional<RoutingEngine> routing,
    Optional<Boolean> adaptiveRouting,
    Optional<Boolean> congestionControl,
    Optional<Located<String>> model) {
  public static final Overrides NONE =
      new Overrides(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

  /** These, and the others where these say nothing. */
  public Overrides or(Overrides others) {
    return new Overrides(
        routing.or(others::routing),
        adaptiveRouting.or(others::adaptiveRouting),
        congestionControl.or(others::congestionControl),
        model.or(others::model));
  }

  /** For a manager that the file lists, or that a step starts. */
  SmSettings applyTo(SmSettings settings) {
    SmSettings changed = applyOnHardware(settings);
    return adaptiveRouting.map(changed::withAdaptiveRouting).orElse(changed);
  }

  /** Only those that real devices can follow. */
  SmSettings applyOnHardware(SmSettings settings) {
    SmSettings routed = settings.withRouting(routing);
    return congestionControl.map(routed::withCongestionControl).orElse(routed);
  }

  /** Writes into the file what its own keys depend on, and what a fuzzer's replay must keep. */
  FabricFile writeInto(FabricFile file) {
    FabricFile routed =
        adaptiveRouting
            .map(
                isOn ->
                    file.with(
                        SmSection.NAME,
                        SmSection.withAdaptiveRouting(file.section(SmSection.NAME), isOn)))
            .orElse(file);
    FabricFile managed =
        congestionControl
            .map(
                isOn ->
                    routed.with(
                        SmSection.NAME,
                        SmSection.withCongestionControl(routed.section(SmSection.NAME), isOn)))
            .orElse(routed);
    return model
        .map(
            base ->
                managed.with(
                    ModelSection.NAME,
                    ModelSection.withBase(file.section(ModelSection.NAME), base)))
        .orElse(managed);
  }
}
