package dev.weft.session.scenario.expect;

import static java.util.Objects.requireNonNull;

import dev.weft.session.analysis.check.Finding;
import dev.weft.session.events.Journal;
import dev.weft.session.events.LineSearch;
import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.StepValues;
import dev.weft.simulator.Testbed;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How many lines of the timeline hold some text. */
final class LogCheck implements ExpectationCheck {
  private static final Key<String> LOGGED =
      new Key<>("logged", ValueType.text(), "text in a line of the timeline, with * for anything");
  private static final Key<Comparison> COUNT =
      new Key<>("count", Comparison.TYPE, "in how many lines; the default is at least one");
  private static final Key<Duration> SINCE =
      new Key<>("since", StepValues.TIME, "the time from which lines count; the default is boot");

  static final CheckKind KIND =
      new CheckKind(
          Keys.of("an expectation of the timeline", LOGGED, COUNT, SINCE),
          (values, plan) -> new LogCheck(values));

  private final String text;
  private final Comparison count;
  private final Optional<Duration> since;
  private @Nullable Journal journal;
  private @Nullable LineSearch search;

  private LogCheck(Values values) {
    text = values.require(LOGGED);
    count = values.get(COUNT).orElse(Comparison.SOME);
    since = values.get(SINCE);
  }

  @Override
  public String expected() {
    return "lines with '" + text + "': " + count;
  }

  @Override
  public Runnable prepare(Journal timeline) {
    LineSearch opened = timeline.open(text);
    journal = timeline;
    search = opened;
    return () -> {
      timeline.close(opened);
      search = null;
    };
  }

  @Override
  public void look(Testbed testbed, long zeroNs, Consumer<Finding> then) {
    long sinceNs = since.map(time -> zeroNs + time.toNanos()).orElse(0L);
    requireNonNull(journal).catchUp();
    int found = requireNonNull(search).countSince(sinceNs);
    if (sinceNs > testbed.nowNs()) {
      then.accept(new Finding(false, "the time that 'since' gives has not come yet"));
    } else if (search.isCompleteSince(sinceNs) || count.admitsAllFrom(found)) {
      Basis basis = found == 0 ? Basis.SO_FAR : Basis.FIRM;
      then.accept(new Finding(count.admits(found), "there are " + found, basis));
    } else {
      then.accept(
          new Finding(
              false,
              "only the last %s lines are kept, with %s of them; give a later 'since'"
                  .formatted(Words.number(Journal.LINES_KEPT), Words.number(found))));
    }
  }
}
