package dev.weft.management.sm;

import dev.weft.management.discovery.Discovery;
import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.event.Phrase;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.management.mad.smp.SmControl;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.routing.RouteHistory;
import dev.weft.management.routing.Routes;
import dev.weft.management.sa.SubnetView;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over a subnet. Each method is a stage, and names the one that follows it. */
final class Sweep {
  private final SubnetManager manager;
  private final MasterState tenure;
  private final LidMemory memory;
  private final @Nullable DryRun rehearsal;
  private final Consumer<SweepResult> then;
  private final List<Problem> problems = new ArrayList<>();
  private final long startNs;
  private final long smpsBefore;
  private Optional<Subnet> subnet = Optional.empty();
  private List<PeerSm> peers = List.of();
  private Optional<PeerSm> rival = Optional.empty();
  private List<Obstacle> obstacles = List.of();
  private Optional<Routes> routes = Optional.empty();
  private List<SubnetPort> inactivePorts = List.of();
  private SubnetView.Membership membership = SubnetView.Membership.DEFAULT_ONLY;

  Sweep(
      SubnetManager manager,
      LidMemory memory,
      @Nullable DryRun rehearsal,
      Consumer<SweepResult> then) {
    this.manager = manager;
    tenure = manager.tenure();
    this.memory = memory;
    this.rehearsal = rehearsal;
    this.then = then;
    startNs = manager.clock().nowNs();
    smpsBefore = manager.smp().sent();
  }

  void discover(Phrase reason) {
    manager.observer().emit(new SmEvent.SweepStarted(reason));
    Discovery.run(
        manager.smp(),
        tenure.recollect(),
        manager.observer(),
        problems::add,
        found -> found.ifPresentOrElse(this::survey, this::abandon));
  }

  private void survey(Subnet found) {
    SweepContext sweep = workOn(found);
    manager
        .observer()
        .emit(new SmEvent.SubnetDiscovered(found.nodes().size(), found.linkedPorts().size() / 2));
    if (!found.localPort().node().isSwitch() && found.localPort().state() == PortState.DOWN) {
      problems.add(
          Problem.at(found.localPort(), "the manager's own port has no link")
              .until(
                  new Recheck(
                      found.localPort().route(),
                      Attribute.PORT_INFO,
                      0,
                      null,
                      info -> PortState.of(info) != PortState.DOWN)));
    }
    Takeover.survey(sweep, manager, memory, met -> elect(sweep, met));
  }

  private void elect(SweepContext sweep, List<Obstacle> met) {
    boolean needsSa = rehearsal != null || manager.watch().isPresent();
    obstacles = met.stream().filter(obstacle -> needsSa || !obstacle.stopsOnlyAnSa()).toList();
    Election.hold(sweep, manager, election -> takeRole(sweep, election));
  }

  private void takeRole(SweepContext sweep, Election election) {
    peers = election.peers();
    rival = election.rival();
    if (rehearsal != null) {
      checkKeys(sweep);
      return;
    }
    if (!obstacles.isEmpty() || manager.state() == SmState.INACTIVE) {
      abandon();
      return;
    }
    manager.passObstacles();
    if (election.successor().isPresent()) {
      handOver(sweep, election.successor().get());
    } else if (rival.isEmpty()) {
      manager.become(SmState.MASTER);
      manager.advertise();
      checkKeys(sweep);
    } else if (election.self().isMaster()) {
      manager.observer().emit(new SmEvent.AwaitingHandover(rival.get().id()));
      abandon();
    } else {
      standBy(rival.get());
    }
  }

  /** Another master is given way to even if it does not answer; a standby is not. */
  private void handOver(SweepContext sweep, PeerSm successor) {
    List<SmpClient.Failure> failures = new ArrayList<>();
    sweep.forEach(
        "Handing over",
        List.of(successor.port()),
        port ->
            sweep
                .smp()
                .set(
                    port.route(),
                    Attribute.SM_INFO,
                    SmControl.HANDOVER.modifier(),
                    manager.spokesman().smInfo(),
                    info -> {},
                    failures::add),
        () -> {
          if (failures.isEmpty() || successor.isMaster()) {
            manager.observer().emit(new SmEvent.HandedOver(successor.id()));
            standBy(successor);
          } else {
            // It may have taken over all the same, so nothing is written until that is known.
            sweep.report(successor.port(), "it should take over, but " + failures.get(0));
            afterFailedHandover(sweep, successor);
          }
        });
  }

  private void afterFailedHandover(SweepContext sweep, PeerSm successor) {
    Election.hold(
        sweep,
        manager,
        again -> {
          if (again.rival().isPresent()) {
            standBy(successor);
          } else {
            checkKeys(sweep);
          }
        });
  }

  private void standBy(PeerSm other) {
    rival = Optional.of(other);
    manager.become(SmState.STANDBY);
    manager.observer().emit(new SmEvent.StandingBy(other.id()));
    boolean isPortTaken = Capability.IS_SM.isIn(subnet.orElseThrow().localPort().info());
    if (manager.watch().isPresent() && !isPortTaken) {
      manager.advertise();
    }
    abandon();
  }

  private void checkKeys(SweepContext sweep) {
    KeyCheck.run(
        sweep,
        locked -> {
          if (locked.contains(sweep.subnet().localPort())) {
            abandon();
          } else {
            address(locked.isEmpty() ? sweep : workOn(sweep.subnet().without(locked)));
          }
        });
  }

  private void address(SweepContext sweep) {
    Differences differences =
        tenure
            .subnet()
            .map(before -> Differences.between(before, sweep.subnet()))
            .orElse(Differences.NONE);
    differences.report(manager.observer());
    tenure.reconcile(sweep.subnet());
    if (mayHoldStraySets(sweep.subnet(), differences)) {
      manager.audit().request();
    }
    Addresses addresses = Addresses.assign(sweep, memory);
    Optional<Set<Long>> registered = manager.watch().map(watch -> tenure.registered());
    addresses
        .of(sweep.subnet().localPort())
        .ifPresentOrElse(
            own ->
                new PortSetup(sweep, addresses, own.lid(), registered)
                    .run(() -> partition(sweep, addresses)),
            this::abandon);
  }

  /** Another master's last Sets may still arrive, and ours may have followed a cable that moved. */
  private boolean mayHoldStraySets(Subnet found, Differences differences) {
    return found.endPorts().stream().anyMatch(port -> hadAnotherMaster(port, found))
        || differences.isRecabled();
  }

  private boolean hadAnotherMaster(SubnetPort port, Subnet found) {
    int smLid = port.info().get(PortInfo.SM_LID);
    return smLid != Lids.NONE && (tenure.isNew() || smLid != found.localPort().lid());
  }

  private void partition(SweepContext sweep, Addresses addresses) {
    if (tenure.isNew()) {
      noteProgress(new SmEvent.PortsAddressed());
    }
    Partitioning.run(
        sweep,
        tenure.keyTables(),
        given -> {
          membership = given;
          setUpQos(sweep, addresses);
        });
  }

  private void setUpQos(SweepContext sweep, Addresses addresses) {
    // A switch has a map for each pair of ports, and a manager that stays up has repairs to be
    // ready for.
    boolean readsEveryInput = manager.watch().isEmpty();
    QosSetup.run(sweep, tenure.qosTables(), readsEveryInput, () -> route(sweep, addresses));
  }

  private void route(SweepContext sweep, Addresses addresses) {
    RouteComputation.run(
        sweep,
        addresses,
        tenure,
        manager.clock(),
        computed -> download(sweep, computed, addresses));
  }

  private void download(SweepContext sweep, RouteHistory history, Addresses addresses) {
    Routes computed = history.routes();
    routes = Optional.of(computed);
    manager.observer().emit(new SmEvent.RoutesComputed(computed.engine(), computed.method()));
    TableDownload download = new TableDownload(sweep, tenure, addresses.topLid());
    download.run(
        computed.tables(),
        () -> {
          noteProgress(new SmEvent.TablesWritten(download.blocksSent()));
          tenure.remember(sweep.subnet(), history, download.completeTables());
          arm(sweep);
        });
  }

  private void arm(SweepContext sweep) {
    Activation activation = new Activation(sweep);
    activation.arm(() -> activation.activate(() -> conclude(sweep)));
  }

  private void conclude(SweepContext sweep) {
    if (rehearsal != null) {
      pretendToServe(sweep, rehearsal);
      finish();
      return;
    }
    inactivePorts = inactivePorts(sweep.subnet());
    manager.publish(sweep.subnet(), routes.orElseThrow().tables(), membership);
    if (manager.watch().isPresent()) {
      Reregistration.run(sweep, tenure.registered(), this::announce);
    } else {
      announce();
    }
  }

  private void pretendToServe(SweepContext sweep, DryRun notes) {
    sweep.subnet().endPorts().stream()
        .filter(port -> Reregistration.isDue(port, Set.of()))
        .forEach(notes::pretendReregistration);
    Inheritance inheritance = manager.inheritance();
    inheritance.sa().ifPresent(running -> notes.pretendSa(running, inheritance.saPolicy()));
  }

  private void announce() {
    manager.observer().emit(new SmEvent.SubnetUp(problems.isEmpty() && inactivePorts.isEmpty()));
    finish();
  }

  /** Ends without a write, after which nothing that we remember of the subnet can be relied on. */
  private void abandon() {
    manager.forgetSubnet();
    finish();
  }

  private void finish() {
    then.accept(
        new SweepResult(
            subnet,
            peers,
            rival,
            obstacles,
            routes,
            inactivePorts,
            List.copyOf(problems),
            manager.smp().sent() - smpsBefore,
            manager.clock().nowNs() - startNs));
  }

  private SweepContext workOn(Subnet found) {
    subnet = Optional.of(found);
    inactivePorts = inactivePorts(found);
    return new SweepContext(
        found,
        manager.settings(),
        manager.inheritance(),
        manager.smp(),
        manager.observer(),
        problems::add,
        tenure::suspect,
        rehearsal);
  }

  private void noteProgress(SmEvent event) {
    if (rehearsal == null) {
      manager.observer().emit(event);
    }
  }

  private static List<SubnetPort> inactivePorts(Subnet subnet) {
    return subnet.linkedPorts().stream().filter(port -> port.state() != PortState.ACTIVE).toList();
  }
}
