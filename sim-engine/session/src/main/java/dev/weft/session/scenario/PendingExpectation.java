package dev.weft.session.scenario;

import dev.weft.session.events.Journal;
import dev.weft.simulator.Testbed;
import dev.weft.topology.tree.Durations;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** An expectation from its planning to its verdict. It has one look under way at a time. */
final class PendingExpectation {
  private static final int LOOKS_IN_A_WHILE = 200;

  private final Testbed testbed;
  private final ScheduledStep.Expectation expectation;
  private final Set<PendingExpectation> holding;
  private final Consumer<Verdict> onVerdict;
  private final Runnable release;
  private Runnable stopListening = () -> {};
  private long zeroNs;

  /** The last instant of the span. A step at its end, such as the next fault, is outside it. */
  private long lastNs;

  private boolean isLookDue;
  private boolean isLooking;
  private boolean isOutdated;

  /** It is in {@code holding} during its span. */
  PendingExpectation(
      Testbed testbed,
      Journal journal,
      ScheduledStep.Expectation expectation,
      Set<PendingExpectation> holding,
      Consumer<Verdict> onVerdict) {
    this.testbed = testbed;
    this.expectation = expectation;
    this.holding = holding;
    this.onVerdict = onVerdict;
    release = expectation.check().prepare(journal);
  }

  void begin(long scenarioZeroNs) {
    zeroNs = scenarioZeroNs;
    await(testbed.nowNs() + expectation.withinNs());
  }

  void abandon(String why) {
    decide(new ExpectationCheck.Finding(false, "it could not be checked: " + why));
  }

  private void await(long deadlineNs) {
    long lookedNs = testbed.nowNs();
    look(
        finding -> {
          long leftNs = deadlineNs - testbed.nowNs();
          boolean isEarly =
              finding.basis() != ExpectationCheck.Basis.FIRM && expectation.throughoutNs() == 0;
          if ((!finding.holds() || isEarly) && leftNs > 0) {
            testbed.after(
                Math.min(leftNs, 1 + expectation.withinNs() / LOOKS_IN_A_WHILE),
                () -> await(deadlineNs));
          } else if (finding.holds() && lookedNs + expectation.throughoutNs() > testbed.nowNs()) {
            hold(lookedNs);
          } else {
            decide(finding);
          }
        });
  }

  private void hold(long fromNs) {
    lastNs = fromNs + expectation.throughoutNs() - 1;
    holding.add(this);
    stopListening = testbed.onChange(this::lookSoon);
    poll();
  }

  /** Counters and figures change without a step, a Set or a line of the timeline. */
  private void poll() {
    lookAgain();
    long leftNs = lastNs - testbed.nowNs();
    if (holding.contains(this) && leftNs > 0) {
      testbed.after(
          Math.min(leftNs, 1 + expectation.throughoutNs() / LOOKS_IN_A_WHILE), this::poll);
    }
  }

  private void lookSoon() {
    if (!isLookDue) {
      isLookDue = true;
      testbed.after(
          0,
          () -> {
            isLookDue = false;
            lookAgain();
          });
    }
  }

  /** Looks now or, if the MADs of another look are under way, after that one. */
  void lookAgain() {
    isOutdated = isLooking;
    if (isLooking || !holding.contains(this)) {
      return;
    }
    isLooking = true;
    long lookedNs = testbed.nowNs();
    look(
        finding -> {
          isLooking = false;
          if (!finding.holds()) {
            String when = String.format(Locale.ROOT, "at %.6f s ", (lookedNs - zeroNs) / 1e9);
            decide(new ExpectationCheck.Finding(false, when + finding.actual()));
          } else if (testbed.nowNs() >= lastNs) {
            decide(finding);
          } else if (isOutdated) {
            lookAgain();
          }
        });
  }

  private void look(Consumer<ExpectationCheck.Finding> then) {
    if (expectation.throughoutNs() == 0) {
      expectation.check().look(testbed, zeroNs, then);
    } else {
      expectation.check().glance(testbed, zeroNs, then);
    }
  }

  private void decide(ExpectationCheck.Finding finding) {
    holding.remove(this);
    stopListening.run();
    release.run();
    String expected =
        expectation.check().expected()
            + (expectation.throughoutNs() == 0
                ? ""
                : ", throughout " + Durations.text(Duration.ofNanos(expectation.throughoutNs())));
    onVerdict.accept(
        new Verdict(
            expectation.location(),
            finding.holds() && finding.basis() != ExpectationCheck.Basis.NOTHING,
            expected,
            finding.actual()));
  }
}
