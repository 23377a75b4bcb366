package dev.weft.management.sm;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.event.Phrase;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.SharedPort;
import dev.weft.management.mad.sa.Questions;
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
  private final Clock clock;
  private final SmSettings settings;
  private final SmObserver observer;
  private final SmpClient smp;
  private final SubnetAdministrator administrator;
  private final SmInfoAgent spokesman;
  private final Audit audit;
  private final OwnLink ownLink;
  private final Inheritance inheritance;
  private final Questions questions;
  private final SilentManagers silentManagers = new SilentManagers();
  private SubnetMemory subnetMemory = SubnetMemory.NONE;
  private boolean hasPassedObstacles;
  private boolean isSaEstablished;
  private SmState state = SmState.DISCOVERING;
  private MasterState tenure;
  private boolean isAdvertised;
  private @Nullable SweepScheduler watch;

  public SubnetManager(MadPort port, Clock clock, SmSettings settings, SmObserver observer) {
    this.clock = clock;
    this.settings = settings;
    this.observer = observer;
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
    inheritance = new Inheritance(settings);
    questions = new Questions(shared.open(), clock);
    audit = new Audit(smp);
    ownLink = new OwnLink(shared.open(), clock);
    spokesman = new SmInfoAgent(port, this);
    tenure = new MasterState(settings.routeHistory());
  }

  /**
   * Makes itself known on the port, and answers other managers from then on. Unless this is called
   * first, a sweep leaves no trace until it knows that nobody else is in charge.
   */
  public void advertise() {
    if (!isAdvertised) {
      if (watch != null) {
        administrator.listen();
      }
      spokesman.listen();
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
    new Sweep(this, memory, null, then).discover(Phrase.EMPTY);
  }

  /** Sweeps with Gets alone, and tells the rehearsal what a real sweep would change. */
  public void rehearse(LidMemory memory, DryRun rehearsal, Consumer<SweepResult> then) {
    new Sweep(this, memory, rehearsal, then).discover(Phrase.EMPTY);
  }

  /**
   * Keeps the subnet up from now on. {@code onSweep} gets the result of every sweep but the light
   * ones.
   */
  public void serve(LidMemory memory, Consumer<SweepResult> onSweep) {
    watch = new SweepScheduler(this, memory, onSweep);
    watch.start();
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
    return watch == null || watch.isIdle();
  }

  Clock clock() {
    return clock;
  }

  SmSettings settings() {
    return settings;
  }

  SmObserver observer() {
    return observer;
  }

  SmpClient smp() {
    return smp;
  }

  SubnetAdministrator administrator() {
    return administrator;
  }

  Audit audit() {
    return audit;
  }

  OwnLink ownLink() {
    return ownLink;
  }

  SmInfoAgent spokesman() {
    return spokesman;
  }

  /** Only a manager that stays up has one. */
  Optional<SweepScheduler> watch() {
    return Optional.ofNullable(watch);
  }

  Inheritance inheritance() {
    return inheritance;
  }

  Questions questions() {
    return questions;
  }

  SubnetMemory subnetMemory() {
    return subnetMemory;
  }

  SilentManagers silentManagers() {
    return silentManagers;
  }

  Optional<PeerSm> lastRival() {
    return watch().flatMap(SweepScheduler::lastRival);
  }

  /** From then on it takes over whatever it finds, as no manager at all would be worse. */
  void passObstacles() {
    hasPassedObstacles = true;
  }

  boolean hasPassedObstacles() {
    return hasPassedObstacles;
  }

  MasterState tenure() {
    return tenure;
  }

  boolean isAdvertised() {
    return isAdvertised;
  }

  void become(SmState newState) {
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
    tenure = new MasterState(settings.routeHistory());
    administrator.withdraw();
  }

  /** Only a manager that stays up has an SA to tell. */
  void publish(Subnet subnet, RoutingPlan tables, SubnetView.Membership membership) {
    if (watch == null) {
      return;
    }
    if (!isSaEstablished) {
      isSaEstablished = true;
      SaPolicy policy = inheritance.saPolicy();
      administrator.establish(policy);
      subnetMemory.save().accept(inheritance.toSave(policy, subnet.localPort()));
    }
    administrator.publish(new SubnetView(subnet, tables, membership));
  }
}
