package dev.weft.session.scenario;

import dev.weft.session.events.Journal;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.TrainPlanner;
import dev.weft.simulator.host.core.Countdown;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Plays steps on a running simulation. For the engine's thread alone. */
public final class ScenarioPlayer {
  /** What the timeline says a scenario's lines are from. */
  public static final String SOURCE = "scenario";

  /** What is done at a step's time, and what instead if that never comes. */
  private record Task(long atNs, boolean startsWork, Runnable action, Consumer<String> abandon) {}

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
    List<ScheduledStep> atBoot =
        steps.stream().filter(step -> step.atNs() == ScheduledStep.BOOT).toList();
    atBoot.forEach(this::perform);
    Runnable startClock =
        () -> {
          zeroNs = testbed.nowNs();
          schedule.run();
        };
    Runnable startManagers =
        () -> testbed.managers().startAll(managers, () -> afterFirstSweep.accept(startClock));
    // A cable that is laid at boot is meant to be there for the first sweep.
    if (!atBoot.isEmpty() && testbed.cabling().isTraining()) {
      testbed.after(testbed.cabling().bootTimeNs(), startManagers);
    } else {
      startManagers.run();
    }
  }

  /** Plays more steps, whose times count from now. */
  public void play(List<ScheduledStep> steps) {
    prepare(steps).run();
  }

  /** Expectations begin to collect what they need. The result starts the steps' clock. */
  private Runnable prepare(List<ScheduledStep> steps) {
    List<Runnable> starters = steps.stream().map(this::starter).toList();
    List<ScheduledStep> all = steps.stream().flatMap(ScenarioPlayer::parts).toList();
    return () -> {
      stepsLeft.add(all.size());
      verdictsLeft.add(all.stream().filter(ScheduledStep.Expectation.class::isInstance).count());
      starters.forEach(Runnable::run);
    };
  }

  private Runnable starter(ScheduledStep step) {
    if (step instanceof ScheduledStep.Deferred deferred) {
      return deferredStarter(deferred);
    }
    Task task = task(step);
    return () -> schedule(task);
  }

  private static Stream<ScheduledStep> parts(ScheduledStep step) {
    return step instanceof ScheduledStep.Deferred deferred
        ? deferred.steps().stream()
        : Stream.of(step);
  }

  private void schedule(Task task) {
    Runnable endExpecting =
        task.startsWork ? testbed.trains().expectStart(task.atNs * Picos.NANOSECOND) : () -> {};
    testbed.after(
        task.atNs,
        () -> {
          endExpecting.run();
          task.action.run();
        });
  }

  private Task task(ScheduledStep step) {

    if (step instanceof ScheduledStep.Expectation expectation) {
      PendingExpectation pending =
          new PendingExpectation(testbed, journal, expectation, holding, this::announce);
      return new Task(step.atNs(), false, () -> pending.begin(zeroNs), pending::abandon);
    }
    return new Task(
        step.atNs(),
        step instanceof ScheduledStep.Start,
        () -> {
          // What the step undoes may have come about since the last look.
          List.copyOf(holding).forEach(PendingExpectation::lookAgain);
          perform(step);
          stepsLeft.endOne();
        },
        why -> {
          if (step instanceof ScheduledStep.Start start) {
            start.activity().end.decide(Optional.of(why));
          }
          stepsLeft.endOne();
        });
  }

  private Runnable deferredStarter(ScheduledStep.Deferred deferred) {
    List<Task> tasks = deferred.steps().stream().map(this::task).toList();
    Gate gate = deferred.gate();
    Consumer<String> abandon =
        why -> {
          if (!(deferred.steps().get(0) instanceof ScheduledStep.Expectation)) {
            publish(
                new Verdict(deferred.location(), false, "this step to start " + gate.after, why));
          }
          tasks.forEach(task -> task.abandon.accept(why));
        };
    return () -> {
      // Nobody knows when the gate will open, so no time can be left for shortening the trains.
      TrainPlanner.Need need =
          tasks.stream().anyMatch(Task::startsWork)
              ? TrainPlanner.Need.PACKETS
              : TrainPlanner.Need.NONE;
      Runnable endNeed = testbed.trains().require(need.forLater());
      gate.opened.whenDecided(
          obstacle -> {
            endNeed.run();
            obstacle.ifPresentOrElse(abandon, () -> tasks.forEach(this::schedule));
          });
      gate.watch(testbed);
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

  /**
   * Runs {@code then} once a step that is being played has begun or, if it is an expectation, has
   * its verdict.
   */
  public void whenBegun(ScheduledStep step, Runnable then) {
    if (parts(step).findFirst().orElseThrow() instanceof ScheduledStep.Expectation expectation) {
      awaitingVerdict.put(expectation.location(), then);
    } else if (step instanceof ScheduledStep.Deferred deferred) {
      deferred
          .gate()
          .opened
          .whenDecided(obstacle -> testbed.after(obstacle.isEmpty() ? step.atNs() : 0, then));
    } else {
      testbed.after(step.atNs(), then);
    }
  }

  /**
   * Runs {@code then} once no step is left, all traffic has ended, and the managers are done too.
   */
  public void whenSettled(Runnable then) {
    stepsLeft.whenZero(() -> Settling.await(testbed, false, obstacle -> then.run()));
  }

  private void perform(ScheduledStep step) {
    if (step instanceof ScheduledStep.Change change) {
      testbed.emit(SOURCE, change.event());
      change.action().accept(testbed);
      testbed.trains().review();
    } else if (step instanceof ScheduledStep.Start start) {
      Activity activity = start.activity();
      testbed.emit(SOURCE, start.event());
      Consumer<String> fail =
          cause -> {
            if (!activity.isJudged()) {
              onFailure.accept(activity.failure(cause));
            }
          };
      testbed.awaitActivitiesOf(
          () -> start.starter().start(testbed, fail), () -> activity.end.decide(Optional.empty()));
    }
  }

  private void publish(Verdict verdict) {
    testbed.emit(SOURCE, verdict);
    onVerdict.accept(verdict);
  }

  private void announce(Verdict verdict) {
    publish(verdict);
    Optional.ofNullable(awaitingVerdict.remove(verdict.location())).ifPresent(Runnable::run);
    verdictsLeft.endOne();
    stepsLeft.endOne();
  }
}
