package dev.weft.management.sm;

import dev.weft.management.event.Phrase;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Puts a warning in the timeline when it appears and when it clears, not at every sweep. */
final class WarningLog {
  private Set<Phrase> known = Set.of();

  /** Returns whether the sweep met anything new. */
  boolean update(SweepResult sweep, SmObserver timeline) {
    Set<Phrase> current = new LinkedHashSet<>();
    sweep
        .routes()
        .ifPresent(routes -> routes.warnings().forEach(text -> current.add(Phrase.of(text))));
    sweep.problems().forEach(problem -> current.add(problem.phrase()));
    List<Phrase> fresh = current.stream().filter(warning -> !known.contains(warning)).toList();
    fresh.forEach(warning -> timeline.emit(new SmEvent.SweepWarning(warning)));
    long gone = known.stream().filter(warning -> !current.contains(warning)).count();
    if (gone > 0) {
      timeline.emit(new SmEvent.WarningsCleared(gone));
    }
    known = current;
    return !fresh.isEmpty();
  }
}
