package dev.weft.session.scenario.invariant;

import dev.weft.management.sm.SmSettings;
import dev.weft.simulator.Testbed;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * No packets have deadlocked since the boot, not even while routes changed, if the managers route
 * adaptively with an engine that promises that.
 */
final class NoAdaptiveDeadlock implements Invariant {
  private static final Set<String> SAFE_ENGINES = Set.of("auto", "updn", "ftree");

  @Override
  public Optional<String> nothingToCheck(Testbed testbed) {
    List<SmSettings> managers =
        testbed.managers().all().stream().map(manager -> manager.placed().settings()).toList();
    return managers.stream().anyMatch(SmSettings::isAdaptive)
            && managers.stream().allMatch(NoAdaptiveDeadlock::promisesNone)
        ? Optional.empty()
        : Optional.of("routes are not adaptive, or are not all made by auto, updn or ftree");
  }

  @Override
  public Optional<String> breach(ConnectedPart part) {
    return nothingToCheck(part.testbed()).isPresent()
        ? Optional.empty()
        : part.testbed().traffic().deadlocks().stream()
            .findFirst()
            .map(cycle -> "packets have deadlocked at " + String.join(", ", cycle));
  }

  private static boolean promisesNone(SmSettings settings) {
    return SAFE_ENGINES.contains(settings.routing().name()) && settings.policy().routes().isEmpty();
  }
}
