package dev.weft.management.sm;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.event.Phrase;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.SharedPort;
import dev.weft.management.mad.sa.SaQueryBatch;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.routing.RoutingPlan;
import dev.weft.management.sa.SaPolicy;
import dev.weft.management.sa.SubnetAdministrator;
import dev.weft.management.sa.SubnetView;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A subnet manager. It knows a fabric only through a MAD port and a clock. */
public final class SubnetManager {
  // The parts, which the rest of this package works with.
  final Clock clock;
  final SmSettings settings;
  final SmObserver observer;
  final SmpClient smp;
  final SubnetAdministrator administrator;
  final SmInfoAgent smInfoAgent;
  final ReadBackTimer readBack;
  final OwnLinkMonitor ownLink;
  final InheritedSettings inheritance;
  final SaQueryBatch questions;
  final SilentManagers silentManagers = new SilentManagers();

  private final MadPort sparePort;
  private SubnetMemory subnetMemory = SubnetMemory.NONE;
  private boolean hasPassedObstacles;
  private boolean isSaEstablished;
  private SmState state = SmState.DISCOVERING;
  private MasterState masterState;
  private Optional<Drain> drain;
  private boolean isAdvertised;
  private @Nullable SweepScheduler scheduler;

  public SubnetManager(MadPort port, Clock clock, SmSettings settings, SmObserver observer) {
    this.clock = clock;
    this.settings = settings;
    this.observer = observer;
    drain = settings.drain();
    SharedPort shared = new SharedPort(port);
    smp = settings.smpClient(shared.open(), clock);
    administrator =
        new SubnetAdministrator(
            shared,
            clock,
            settings.limits(),
            settings.keys().smKey(),
            problem -> observer.emit(new SmEvent.MulticastProblem(problem.phrase())));
    administrator.shareMulticastLids(settings.groupsPerMlid());
    inheritance = new InheritedSettings(settings);
    questions = new SaQueryBatch(shared.open(), clock);
    readBack = new ReadBackTimer(smp);
    ownLink = new OwnLinkMonitor(shared.open(), clock);
    sparePort = shared.open();
    smInfoAgent = new SmInfoAgent(port, this);
    masterState = new MasterState(settings.routeHistory());
  }

  /**
   * Makes itself known on the port, and answers other managers from then on. Unless this is called
   * first, a sweep leaves no trace until it knows that nobody else is in charge.
   */
  public void advertise() {
    if (!isAdvertised) {
      if (scheduler != null) {
        administrator.listen();
      }
      smInfoAgent.listen();
      isAdvertised = true;
    }
  }

  /** Lets a restart serve the same groups and paths. Call it before the first sweep. */
  public SubnetManager remembering(SubnetMemory memory) {
    subnetMemory = memory;
    return this;
  }

  /** Discovers the subnet and, unless another manager should be in charge, brings it up. */
  public void sweep(LidMemory memory, Consumer<SweepResult> then) {
    new HeavySweep(this, memory, null, then).start(Phrase.EMPTY);
  }

  /** Sweeps with Gets alone, and tells {@code dryRun} what a real sweep would change. */
  public void dryRun(LidMemory memory, DryRun dryRun, Consumer<SweepResult> then) {
    new HeavySweep(this, memory, dryRun, then).start(Phrase.EMPTY);
  }

  /** Keeps the subnet up from now on. {@code onSweep} gets the result of each heavy sweep. */
  public void serve(LidMemory memory, Consumer<SweepResult> onSweep) {
    scheduler = new SweepScheduler(this, memory, onSweep);
    scheduler.start();
  }

  /** Takes the place of its setting. A master that stays up moves the routes at once. */
  public void drain(Drain wanted) {
    drain = Optional.of(wanted);
    if (scheduler != null && state != SmState.STANDBY) {
      scheduler.sweepSoon("the drain has changed");
    }
  }

  Optional<Drain> drain() {
    return drain;
  }

  /** A share of its port, on which one other program at a time can run beside it. */
  public MadPort sparePort() {
    return sparePort;
  }

  public SmState state() {
    return state;
  }

  /** The SMPs of all its sweeps, light ones and retries included. */
  public long smpsSent() {
    return smp.sent();
  }

  /** Whether there is no sweep in progress or planned, but for the periodic light one. */
  public boolean isIdle() {
    return scheduler == null || scheduler.isIdle();
  }

  /** Only a manager that stays up has one. */
  Optional<SweepScheduler> scheduler() {
    return Optional.ofNullable(scheduler);
  }

  boolean staysUp() {
    return scheduler != null;
  }

  SubnetMemory subnetMemory() {
    return subnetMemory;
  }

  /** After its first write a manager ignores obstacles, since a subnet without one is worse off. */
  void passObstacles() {
    hasPassedObstacles = true;
  }

  boolean hasPassedObstacles() {
    return hasPassedObstacles;
  }

  MasterState masterState() {
    return masterState;
  }

  boolean isAdvertised() {
    return isAdvertised;
  }

  void become(SmState newState) {
    assert switch (newState) {
          case MASTER -> state != SmState.INACTIVE;
          case STANDBY -> true;
          case DISCOVERING, INACTIVE -> state == SmState.STANDBY;
        }
        : "a manager cannot go from " + state + " to " + newState;
    if (newState == SmState.MASTER && state != newState) {
      observer.emit(new SmEvent.BecameMaster());
    } else if (newState == SmState.STANDBY) {
      administrator.forgetClients();
      isSaEstablished = false;
    }
    state = newState;
  }

  /** Makes the next sweep read everything. Nothing is written until it knows who is in charge. */
  void forgetSubnet() {
    masterState = new MasterState(settings.routeHistory());
    administrator.withdraw();
  }

  /** Only a manager that stays up has an SA to tell. */
  void publish(Subnet subnet, RoutingPlan plan, SubnetView.Membership membership) {
    assert state == SmState.MASTER : "only a master has an SA";
    if (scheduler == null) {
      return;
    }
    if (!isSaEstablished) {
      isSaEstablished = true;
      SaPolicy policy = inheritance.saPolicy();
      administrator.establish(policy);
      subnetMemory.save().accept(inheritance.toSave(policy, subnet.localPort()));
    }
    administrator.publish(new SubnetView(subnet, plan, membership));
  }
}
