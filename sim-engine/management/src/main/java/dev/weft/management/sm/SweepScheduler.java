package dev.weft.management.sm;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.Phrase;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmState;
import dev.weft.topology.Lids;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides when a manager that stays up sweeps: on a trap, after a failure, and periodically. */
final class SweepScheduler {
  /** Both ends of a link send a trap, and a switch that dies takes many links with it. */
  private static final long GATHER_NS = TimeUnit.MILLISECONDS.toNanos(10);

  /** How often a failed sweep is repeated. After that, light sweeps retry its failed requests. */
  private static final int RETRIES = 5;

  private static final long FIRST_RETRY_NS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long RESURVEY_NS = TimeUnit.MINUTES.toNanos(10);
  private static final long NEVER = Long.MAX_VALUE;

  private final SubnetManager manager;
  private final Clock clock;
  private final LidMemory memory;
  private final Consumer<SweepResult> onSweep;
  private final WarningLog complaints = new WarningLog();
  private final Queue<Recheck> rechecks = new ArrayDeque<>();
  private final Set<Integer> trappedLids = new HashSet<>();
  private @Nullable SweepResult last;
  private @Nullable LightSweep lightSweepInProgress;
  private boolean isBusy = true;
  private int failuresInARow;
  private long lastSweepNs;
  private Phrase sweepReason = Phrase.EMPTY;
  private long sweepDueNs = NEVER;
  private long trapsDueNs = NEVER;
  private long periodDueNs = NEVER;

  /** Timers cannot be cancelled, so only the one with this number counts. */
  private long timer;

  SweepScheduler(SubnetManager manager, LidMemory memory, Consumer<SweepResult> onSweep) {
    this.manager = manager;
    clock = manager.clock;
    this.memory = memory;
    this.onSweep = onSweep;
  }

  /**
   * Advertises the manager first if it can, so that managers that start together see each other.
   */
  void start() {
    manager.ownLink.start(this::ownPortAtRest, this::onOwnLinkBack);
    SmpClient smp = manager.smp;
    Consumer<Struct> advertiseIfFree =
        ownPort -> {
          if (!Capability.IS_SM.isIn(ownPort) && !mustLearnFirst(ownPort)) {
            manager.advertise();
          }
        };
    smp.forEach(
        List.of(DirectedRoute.LOCAL),
        route -> smp.get(route, Attribute.PORT_INFO, 0, advertiseIfFree, failure -> {}),
        () -> sweep(Phrase.EMPTY));
  }

  /** OpenSM hands over as soon as it sees a higher rank, and its SA then answers no more. */
  private boolean mustLearnFirst(Struct ownPort) {
    int smLid = ownPort.get(PortInfo.SM_LID);
    boolean hasOtherMaster = smLid != Lids.NONE && smLid != ownPort.get(PortInfo.LID);
    return manager.settings.takeover().isCareful()
        || (hasOtherMaster && manager.settings.policy().partitions().isEmpty());
  }

  /** Whether nothing is in progress or planned, but for the periodic light sweep. */
  boolean isIdle() {
    return !isBusy && sweepDueNs == NEVER && trapsDueNs == NEVER;
  }

  Optional<PeerSm> lastRival() {
    return Optional.ofNullable(last).flatMap(SweepResult::rival);
  }

  void onLinkChange(int switchLid) {
    trappedLids.add(switchLid);
    trapsDueNs = Math.min(trapsDueNs, clock.nowNs() + GATHER_NS);
    if (lightSweepInProgress != null) {
      lightSweepInProgress.hurry(GATHER_NS);
    }
    scheduleWakeUp();
  }

  /** Any number of calls during a sweep lead to one more. */
  void sweepSoon(String reason) {
    failuresInARow = 0;
    planSweep(GATHER_NS, Phrase.of(reason));
    scheduleWakeUp();
  }

  private Optional<SubnetPort> ownPortAtRest() {
    return isBusy ? Optional.empty() : manager.masterState().subnet().map(Subnet::localPort);
  }

  private void onOwnLinkBack(SubnetPort own) {
    manager.masterState().suspect(own);
    sweepSoon("the manager's own link has been down");
  }

  private void planSweep(long delayNs, Phrase reason) {
    if (clock.nowNs() + delayNs < sweepDueNs) {
      sweepDueNs = clock.nowNs() + delayNs;
      sweepReason = reason;
    }
  }

  private void scheduleWakeUp() {
    if (!isBusy) {
      long number = ++timer;
      long dueNs = Math.min(periodDueNs, Math.min(sweepDueNs, trapsDueNs));
      clock.schedule(
          Math.max(0, dueNs - clock.nowNs()),
          () -> {
            if (number == timer) {
              assert !isBusy : "a timer went off during a sweep";
              isBusy = true;
              wake();
            }
          });
    }
  }

  private void wake() {
    SweepResult known = requireNonNull(last);
    boolean isPeriodic = clock.nowNs() >= periodDueNs;
    if (isPeriodic) {
      periodDueNs = clock.nowNs() + intervalNs();
    }
    Set<SubnetNode> trapped = takeTrapped(known);
    if (manager.state() == SmState.INACTIVE) {
      sweepDueNs = NEVER;
      afterLightSweep(Optional.empty());
    } else if (clock.nowNs() >= sweepDueNs) {
      suspect(trapped);
      sweep(sweepReason);
    } else if (known.rival().isPresent()) {
      standBy(known);
    } else if (known.routes().isEmpty()) {
      sweep(Phrase.of("the last one could not begin"));
    } else {
      sweepLightly(known, trapped, isPeriodic);
    }
  }

  /** The master's groups and keys may change, and its SA cannot be asked once it is needed. */
  private void standBy(SweepResult known) {
    PeerSm rival = known.rival().orElseThrow();
    if (manager.settings.takeover().isCareful() && clock.nowNs() - lastSweepNs >= RESURVEY_NS) {
      sweep(Phrase.of("a standby's look at the subnet"));
      return;
    }
    SubnetPort own = known.subnet().orElseThrow().localPort();
    Consumer<Optional<Phrase>> then =
        reason -> {
          if (reason.isEmpty() && rival.isMaster()) {
            manager.inheritance.refreshGroups(manager.questions, own);
          }
          afterLightSweep(reason);
        };
    new LightSweep(manager, known, then).pollRival(rival);
  }

  private void sweepLightly(SweepResult known, Set<SubnetNode> trapped, boolean isPeriodic) {
    LightSweep light =
        new LightSweep(
            manager,
            known,
            reason -> {
              lightSweepInProgress = null;
              if (reason.isPresent()) {
                suspect(trapped);
                if (!isPeriodic) {
                  manager.masterState().passOverSilence();
                }
              }
              afterLightSweep(reason);
            });
    if (!isPeriodic) {
      light.checkLinks(trapped);
    } else if (manager.readBack.isDue(clock.nowNs())) {
      manager.masterState().doubtEverything();
      sweep(Phrase.of("reading back what late Sets may have undone"));
    } else if (manager.masterState().suspectUnverified()) {
      suspect(trapped);
      sweep(Phrase.of("a second look at switches that were new"));
    } else {
      lightSweepInProgress = light;
      light.checkAll(trapped, nextRechecks());
    }
  }

  private void suspect(Set<SubnetNode> trapped) {
    trapped.forEach(node -> manager.masterState().suspect(node.port(0)));
  }

  private void afterLightSweep(Optional<Phrase> reason) {
    if (reason.isPresent()) {
      sweep(reason.get());
    } else {
      finishWork();
    }
  }

  private void sweep(Phrase reason) {
    assert isBusy && lightSweepInProgress == null : "sweeps must not overlap";
    sweepDueNs = NEVER;
    if (manager.administrator.beginSweep()) {
      manager.readBack.request();
    }
    new HeavySweep(manager, memory, null, this::afterSweep).start(reason);
  }

  private void afterSweep(SweepResult result) {
    last = result;
    lastSweepNs = clock.nowNs();

    boolean hasNews = complaints.update(result, manager.observer);
    rechecks.clear();
    result.problems().forEach(problem -> problem.recheck().ifPresent(rechecks::add));
    boolean hasFailed =
        manager.state() != SmState.STANDBY
            && (result.routes().isEmpty()
                || !rechecks.isEmpty()
                || !result.inactivePorts().isEmpty());
    failuresInARow = !hasFailed ? 0 : hasNews ? 1 : failuresInARow + 1;
    if (hasFailed && failuresInARow <= RETRIES) {
      planSweep(
          FIRST_RETRY_NS << (failuresInARow - 1),
          Phrase.of("retry " + failuresInARow + " of " + RETRIES));
    }
    if (periodDueNs == NEVER) {
      periodDueNs = clock.nowNs() + intervalNs();
    }
    result.rival().ifPresent(this::planForRival);
    finishWork();
    onSweep.accept(result);
  }

  private void planForRival(PeerSm rival) {
    if (rival.isSilent()) {
      Phrase reason =
          Phrase.of("the manager on ", rival.port().node().id(), " has been silent too long");
      planSweep(manager.silentManagers.leftNs(rival, clock.nowNs()), reason);
    }
    // A standby that may outrank its master polls it at once, which tells it so.
    if (manager.state() == SmState.STANDBY
        && rival.isMaster()
        && rival.priority() <= manager.settings.priority()) {
      trapsDueNs = clock.nowNs();
    }
  }

  private void finishWork() {
    assert isBusy : "a sweep ended twice";
    isBusy = false;
    manager.administrator.endSweep();
    scheduleWakeUp();
  }

  private Set<SubnetNode> takeTrapped(SweepResult known) {
    Set<SubnetNode> trapped =
        known.subnet().stream()
            .flatMap(subnet -> subnet.switches().stream())
            .filter(node -> trappedLids.contains(node.port(0).lid()))
            .collect(Collectors.toSet());
    trappedLids.clear();
    trapsDueNs = NEVER;
    return trapped;
  }

  /** A window's worth at a time, in turn, so that many dead nodes cannot keep the manager busy. */
  private List<Recheck> nextRechecks() {
    List<Recheck> next = new ArrayList<>();
    while (!rechecks.isEmpty() && next.size() < manager.settings.limits().window()) {
      next.add(rechecks.remove());
    }
    rechecks.addAll(next);
    return next;
  }

  private long intervalNs() {
    return manager.settings.sweepInterval().toNanos();
  }
}
