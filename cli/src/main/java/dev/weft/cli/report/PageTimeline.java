package dev.weft.cli.report;

import dev.weft.session.result.TimelineEntry;
import dev.weft.session.scenario.ScenarioPlayer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The timeline of a report, in which a storm of traps is one line.
 *
 * @param omitted how many later lines are left out
 */
public record PageTimeline(List<Line> lines, int omitted) {
  private static final int MOST_LINES = 5_000;
  private static final int MOST_DETAILS = 100;
  private static final String TRAP = "trap_received";

  /** A device repeats a trap within this time, so a longer pause ends a storm. */
  private static final long CALM_NS = TimeUnit.MILLISECONDS.toNanos(1_500);

  /**
   * {@code details} are the first few of the {@code count} events that it stands for, if several.
   */
  public record Line(
      long ns, String kind, String source, String text, int count, List<String> details) {
    private static Line of(List<TimelineEntry> alike) {
      TimelineEntry first = alike.get(0);
      List<String> details =
          alike.size() == 1
              ? List.of()
              : alike.stream().limit(MOST_DETAILS).map(TimelineEntry::text).toList();
      return new Line(
          first.timeNs(), first.kind(), first.source(), first.text(), alike.size(), details);
    }
  }

  static PageTimeline of(List<TimelineEntry> entries) {
    List<List<TimelineEntry>> groups = new ArrayList<>();
    List<TimelineEntry> storm = new ArrayList<>();
    for (TimelineEntry entry : entries) {
      if (!entry.kind().equals(TRAP)) {
        groups.add(List.of(entry));
        // What a step brings about belongs after that step.
        boolean isStep =
            entry.source().equals(ScenarioPlayer.SOURCE) && !entry.kind().startsWith("expectation");
        storm = isStep ? new ArrayList<>() : storm;
        continue;
      }
      if (storm.isEmpty() || entry.timeNs() - storm.get(storm.size() - 1).timeNs() > CALM_NS) {
        storm = new ArrayList<>();
        groups.add(storm);
      }
      storm.add(entry);
    }
    return new PageTimeline(
        groups.stream().limit(MOST_LINES).map(Line::of).toList(),
        Math.max(0, groups.size() - MOST_LINES));
  }
}
