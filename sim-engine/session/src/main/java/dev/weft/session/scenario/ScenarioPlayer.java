package dev.weft.session.scenario;

import dev.weft.session.events.Journal;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.core.Countdown;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Plays steps on a running simulation. For the engine's thread alone. */
public final class ScenarioPlayer {
  /** What the timeline says a scenario's lines are from. */
  public static final String SOURCE = "scenario";

  /** A trap may be held back for a second, so a fabric that has been quiet for two has settled. */
  private static final long QUIET_NS = TimeUnit.SECONDS.toNanos(2);

  private static final long LONGEST_SETTLING_NS = TimeUnit.MINUTES.toNanos(2);
  private static final long SETTLING_POLL_NS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Testbed testbed;
  private final Journal journal;
  private final Consumer<Verdict> onVerdict;
  private final Consumer<StepFailure> onFailure;
  private final Set<PendingExpectation> holding = new LinkedHashSet<>();
  private final Map<Location, Runnable> awaitingVerdict = new HashMap<>();
  private long zeroNs;
  private final Countdown stepsLeft = new Countdown();
  private final Countdown verdictsLeft = new Countdown();

  public ScenarioPlayer(
      Testbed testbed,
      Journal journal,
      Consumer<Verdict> onVerdict,
      Consumer<StepFailure> onFailure) {
    this.journal = journal;
    this.onFailure = onFailure;
    this.testbed = testbed;
    this.onVerdict = onVerdict;
  }

  /**
   * Does what is due at boot, starts the managers, and after their first sweep hands over what
   * starts the rest.
   */
  public void start(
      List<ScheduledStep> steps, List<PlacedSm> managers, Consumer<Runnable> afterFirstSweep) {
    Runnable schedule =
        prepare(steps.stream().filter(step -> step.atNs() != ScheduledStep.BOOT).toList());
    steps.stream().filter(step -> step.atNs() == ScheduledStep.BOOT).forEach(this::perform);
    testbed
        .managers()
        .startAll(
            managers,
            () ->
                afterFirstSweep.accept(
                    () -> {
                      zeroNs = testbed.nowNs();
                      schedule.run();
                    }));
  }

  /** Plays more steps, whose times count from now. */
  public void play(List<ScheduledStep> steps) {
    prepare(steps).run();
  }

  /** Expectations begin to collect what they need. The result starts the steps' clock. */
  private Runnable prepare(List<ScheduledStep> steps) {
    List<Runnable> tasks = steps.stream().map(this::task).toList();
    return () -> {
      stepsLeft.add(steps.size());
      verdictsLeft.add(steps.stream().filter(ScheduledStep.Expectation.class::isInstance).count());
      for (int i = 0; i < steps.size(); i++) {
        testbed.after(steps.get(i).atNs(), tasks.get(i));
      }
    };
  }

  private Runnable task(ScheduledStep step) {
    if (step instanceof ScheduledStep.Expectation expectation) {
      PendingExpectation pending =
          new PendingExpectation(testbed, journal, expectation, holding, this::announce);
      return () -> pending.begin(zeroNs);
    }
    return () -> {
      // What the step undoes may have come about since the last look.
      List.copyOf(holding).forEach(PendingExpectation::lookAgain);
      perform(step);
      stepsLeft.endOne();
    };
  }

  /** The simulated time that is the scenario's time 0. */
  public long zeroNs() {
    return zeroNs;
  }

  /** Whether no step is still to come. */
  public boolean hasPlayed() {
    return stepsLeft.left() == 0;
  }

  /** How many expectations have yet to get their verdicts. */
  public long undecided() {
    return verdictsLeft.left();
  }

  /** Runs {@code then} once every expectation has its verdict, and says so if that takes time. */
  public void whenDecided(Runnable then) {
    if (undecided() > 0) {
      String count = Words.count(undecided(), "expectation");
      testbed.emit(
          SOURCE, new ConsoleReply("waiting for " + count + "; a signal ends the server at once"));
    }
    verdictsLeft.whenZero(then);
  }

  /** Runs {@code then} once this expectation has its verdict. */
  public void whenDecided(ScheduledStep.Expectation expectation, Runnable then) {
    awaitingVerdict.put(expectation.location(), then);
  }

  /**
   * Runs {@code then} once no step is left, all traffic has ended, and the managers are done too.
   */
  public void whenSettled(Runnable then) {
    stepsLeft.whenZero(() -> awaitActivities(then));
  }

  private void awaitActivities(Runnable then) {
    if (testbed.isBusy()) {
      testbed.after(SETTLING_POLL_NS, () -> awaitActivities(then));
    } else {
      settle(testbed.nowNs() + LONGEST_SETTLING_NS, then);
    }
  }

  private void settle(long deadlineNs, Runnable then) {
    boolean isQuiet =
        testbed.managers().areIdle() && testbed.nowNs() - testbed.lastEventNs() >= QUIET_NS;
    if (isQuiet || testbed.nowNs() >= deadlineNs) {
      then.run();
    } else {
      testbed.after(SETTLING_POLL_NS, () -> settle(deadlineNs, then));
    }
  }

  private void perform(ScheduledStep step) {
    if (step instanceof ScheduledStep.Change change) {
      testbed.emit(SOURCE, change.event());
      change.action().accept(testbed);
    } else if (step instanceof ScheduledStep.Start start) {
      Activity activity = start.activity();
      testbed.emit(SOURCE, start.event());
      Consumer<String> fail =
          cause -> {
            if (!activity.isJudged()) {
              onFailure.accept(activity.failure(cause));
            }
          };
      start.starter().start(testbed, fail);
    }
  }

  private void announce(Verdict verdict) {
    testbed.emit(SOURCE, verdict);
    onVerdict.accept(verdict);
    Optional.ofNullable(awaitingVerdict.remove(verdict.location())).ifPresent(Runnable::run);
    verdictsLeft.endOne();
    stepsLeft.endOne();
  }
}
