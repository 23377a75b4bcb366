package dev.weft.management.sm;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.discovery.Discovery;
import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.Phrase;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SmControl;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.routing.RoutingResult;
import dev.weft.management.sa.SubnetView;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One heavy sweep: discovery, and then each of {@link #stages}. */
final class HeavySweep {
  /** Runs {@code next} when it is done, unless it ends the sweep. */
  private interface Step {
    void run(SweepContext sweep, Runnable next);
  }

  private record Stage(Step real, Step inDryRun) {}

  private static final Step SKIP = (sweep, next) -> next.run();

  private final SubnetManager manager;
  private final MasterState master;
  private final LidMemory memory;
  private final @Nullable DryRun dryRun;
  private final Consumer<SweepResult> then;
  private final long startNs;
  private final long smpsBefore;

  // What the stages have found so far.
  private final List<Problem> problems = new ArrayList<>();
  private final LidAssignment addresses = new LidAssignment();
  private @Nullable SweepContext context;
  private List<Obstacle> obstacles = List.of();
  private Optional<SmElection> election = Optional.empty();
  private Optional<PeerSm> rival = Optional.empty();
  private SubnetView.Membership membership = SubnetView.Membership.DEFAULT_ONLY;
  private Optional<RouteComputation.Outcome> routing = Optional.empty();

  private List<SubnetPort> inactivePorts = List.of();

  HeavySweep(
      SubnetManager manager,
      LidMemory memory,
      @Nullable DryRun dryRun,
      Consumer<SweepResult> then) {
    this.manager = manager;
    master = manager.masterState();
    this.memory = memory;
    this.dryRun = dryRun;
    this.then = then;
    startNs = manager.clock.nowNs();
    smpsBefore = manager.smp.sent();
  }

  /**
   * The stages in order: what a sweep does at each, and what a dry run does. In a stage that is the
   * same in both, {@link SweepContext} hands each Set to the {@link DryRun}.
   */
  private List<Stage> stages() {
    boolean staysUp = manager.staysUp();
    // A switch has an SL-to-VL map for each pair of ports, and repairs cannot wait for them all.
    QosWriter.ReadFirst qosReads =
        staysUp ? QosWriter.ReadFirst.SAMPLES : QosWriter.ReadFirst.PORTS_IN_USE;
    return List.of(
        new Stage(learnFromLastManager(staysUp), learnFromLastManager(true)),
        same(this::findOtherManagers),
        new Stage(this::takeRole, SKIP),
        new Stage(checkMKeys(false), checkMKeys(true)),
        same(this::assignLids),
        same((sweep, next) -> new PortSetup(sweep, addresses, staysUp).run(next)),
        new Stage(master.isNew() ? announce(SmEvent.PortsAddressed::new) : SKIP, SKIP),
        same(this::setUpPartitions),
        new Stage(setUpQos(qosReads), setUpQos(QosWriter.ReadFirst.EVERYTHING)),
        same(this::computeRoutes),
        same(this::writeRoutes),
        same(PortActivation::arm),
        same(PortActivation::activate),
        new Stage(this::publishToSa, this::predictServing),
        new Stage(staysUp ? ClientReregistration::run : SKIP, SKIP),
        same(CongestionSetup::run),
        new Stage(announce(() -> new SmEvent.SubnetUp(isWhollyUp())), SKIP));
  }

  void start(Phrase reason) {
    manager.observer.emit(new SmEvent.SweepStarted(reason));
    Discovery.run(
        manager.smp,
        master.takeDiscoveryCache(),
        manager.observer,
        problems::add,
        found -> found.ifPresentOrElse(this::runStages, this::abandon));
  }

  private void runStages(Subnet found) {
    workOn(found);
    manager.observer.discovered(found);
    manager.observer.emit(
        new SmEvent.SubnetDiscovered(found.nodes().size(), found.linkedPorts().size() / 2));
    SubnetPort own = found.localPort();
    if (!own.node().isSwitch() && own.state() == PortState.DOWN) {
      Predicate<Struct> hasLink = info -> PortState.of(info) != PortState.DOWN;
      problems.add(
          Problem.at(own, "the manager's own port has no link")
              .until(new Recheck(own.route(), Attribute.PORT_INFO, 0, null, hasLink)));
    }
    List<Consumer<Runnable>> steps = new ArrayList<>();
    for (Stage stage : stages()) {
      Step step = dryRun == null ? stage.real : stage.inDryRun;
      steps.add(next -> step.run(requireNonNull(context), next));
    }
    AsyncSteps.run(steps, this::finish);
  }

  private Step learnFromLastManager(boolean needsSa) {
    return (sweep, next) ->
        new TakeoverSurvey(sweep, manager, memory, needsSa)
            .run(AsyncSteps.keep(met -> obstacles = met, next));
  }

  private void findOtherManagers(SweepContext sweep, Runnable next) {
    SmElection.hold(
        sweep,
        manager,
        held -> {
          election = Optional.of(held);
          rival = held.rival();
          next.run();
        });
  }

  /** Goes on only as master. */
  private void takeRole(SweepContext sweep, Runnable next) {
    if (!obstacles.isEmpty() || manager.state() == SmState.INACTIVE) {
      abandon();
      return;
    }
    manager.passObstacles();
    SmElection held = election.orElseThrow();
    if (held.successor().isPresent()) {
      handOver(sweep, held.successor().get(), next);
    } else if (rival.isEmpty()) {
      manager.become(SmState.MASTER);
      manager.advertise();
      next.run();
    } else if (held.self().isMaster()) {
      manager.observer.emit(new SmEvent.AwaitingHandover(rival.get().id()));
      abandon();
    } else {
      standBy(sweep, rival.get());
    }
  }

  /** If the successor is a master, this manager stands by even without an answer. */
  private void handOver(SweepContext sweep, PeerSm successor, Runnable stayMaster) {
    List<SmpClient.Failure> failures = new ArrayList<>();
    Struct smInfo = manager.smInfoAgent.smInfo();
    int modifier = SmControl.HANDOVER.modifier();
    sweep.forEach(
        "Handing over",
        List.of(successor.port().route()),
        route ->
            manager.smp.set(route, Attribute.SM_INFO, modifier, smInfo, info -> {}, failures::add),
        () -> {
          if (failures.isEmpty() || successor.isMaster()) {
            manager.observer.emit(new SmEvent.HandedOver(successor.id()));
            standBy(sweep, successor);
            return;
          }
          // It may have taken over all the same, so nothing is written until that is known.
          sweep.report(successor.port(), "it should take over, but " + failures.get(0));
          SmElection.hold(
              sweep,
              manager,
              again -> again.rival().ifPresentOrElse(any -> standBy(sweep, successor), stayMaster));
        });
  }

  private void standBy(SweepContext sweep, PeerSm other) {
    rival = Optional.of(other);
    manager.become(SmState.STANDBY);
    manager.observer.emit(new SmEvent.StandingBy(other.id()));
    if (manager.staysUp() && !sweep.subnet().localPort().hostsSm()) {
      manager.advertise();
    }
    abandon();
  }

  /** Later stages leave out the ports that cannot be controlled, and what lies behind them. */
  private Step checkMKeys(boolean assumesWorst) {
    return (sweep, next) ->
        MKeyCheck.run(
            sweep,
            assumesWorst,
            locked -> {
              if (locked.contains(sweep.subnet().localPort())) {
                abandon();
                return;
              }
              if (!locked.isEmpty()) {
                workOn(sweep.subnet().without(locked));
              }
              next.run();
            });
  }

  private void assignLids(SweepContext sweep, Runnable next) {
    assert dryRun != null || manager.state() == SmState.MASTER : "only a master writes to a subnet";
    Subnet found = sweep.subnet();
    LinkChanges changes =
        master.subnet().map(before -> LinkChanges.between(before, found)).orElse(LinkChanges.NONE);
    changes.report(manager.observer);
    master.reconcile(found);
    // Another master's last Sets may still arrive, and ours may have followed a cable that moved.
    if (found.endPorts().stream().anyMatch(port -> hadAnotherMaster(port, found))
        || changes.isRecabled()) {
      manager.readBack.request();
    }
    addresses.assign(sweep, memory);
    addresses.of(found.localPort()).ifPresentOrElse(own -> next.run(), this::abandon);
  }

  private boolean hadAnotherMaster(SubnetPort port, Subnet found) {
    return port.smLid() != Lids.NONE && (master.isNew() || port.smLid() != found.localPort().lid());
  }

  private void setUpPartitions(SweepContext sweep, Runnable next) {
    PartitionSetup.run(sweep, AsyncSteps.keep(given -> membership = given, next));
  }

  private static Step setUpQos(QosWriter.ReadFirst readFirst) {
    return (sweep, next) -> QosSetup.run(sweep, readFirst, next);
  }

  private void computeRoutes(SweepContext sweep, Runnable next) {
    Consumer<RouteComputation.Outcome> then =
        outcome -> {
          routing = Optional.of(outcome);
          RoutingResult routes = outcome.history().routes();
          manager.observer.emit(new SmEvent.RoutesComputed(routes.engine(), routes.method()));
          next.run();
        };
    new RouteComputation(sweep, addresses, manager.clock, then).run(manager.drain());
  }

  private void writeRoutes(SweepContext sweep, Runnable next) {
    new RouteWriter(
            sweep, routing.orElseThrow(), addresses.topLid(), manager.clock, manager.observer)
        .run(next);
  }

  private void publishToSa(SweepContext sweep, Runnable next) {
    inactivePorts = inactivePorts(sweep.subnet());
    manager.publish(sweep.subnet(), routing.orElseThrow().history().routes().tables(), membership);
    next.run();
  }

  private void predictServing(SweepContext sweep, Runnable next) {
    requireNonNull(dryRun).predictServing(sweep.subnet(), sweep.inheritance());
    next.run();
  }

  private Step announce(Supplier<SmEvent> event) {
    return (sweep, next) -> {
      manager.observer.emit(event.get());
      next.run();
    };
  }

  private boolean isWhollyUp() {
    return problems.isEmpty() && inactivePorts.isEmpty();
  }

  /** Ends without a write, after which nothing that we remember of the subnet can be relied on. */
  private void abandon() {
    manager.forgetSubnet();
    finish();
  }

  private void finish() {
    then.accept(
        new SweepResult(
            Optional.ofNullable(context).map(SweepContext::subnet),
            election.map(SmElection::peers).orElse(List.of()),
            rival,
            obstacles,
            routing.map(RouteComputation.Outcome::result),
            routing.filter(outcome -> outcome.groups().isPresent()).isPresent()
                ? manager.settings.adaptiveLevels()
                : 0,
            routing.isPresent() && manager.settings.controlsCongestion(),
            inactivePorts,
            List.copyOf(problems),
            manager.smp.sent() - smpsBefore,
            manager.clock.nowNs() - startNs));
  }

  private void workOn(Subnet found) {
    inactivePorts = inactivePorts(found);
    context =
        new SweepContext(
            found,
            manager.settings,
            manager.inheritance,
            master,
            manager.smp,
            manager.observer,
            problems::add,
            dryRun);
  }

  private static Stage same(Step step) {
    return new Stage(step, step);
  }

  private static List<SubnetPort> inactivePorts(Subnet subnet) {
    return subnet.linkedPorts().stream().filter(port -> !port.isActive()).toList();
  }
}
