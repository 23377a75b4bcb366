package dev.weft.management.sm;

import dev.weft.management.discovery.Discovery;
import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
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

  void discover(String reason) {
    manager.note("sweep started" + (reason.isEmpty() ? "" : ": " + reason));
    Discovery.run(
        manager.smp(),
        tenure.recollect(),
        manager.observer(),
        problems::add,
        found -> found.ifPresentOrElse(this::survey, this::abandon));
  }

  private void survey(Subnet found) {
    SweepContext sweep = workOn(found);
    manager.note(
        "found "
            + found.nodes().size()
            + " nodes and "
            + found.linkedPorts().size() / 2
            + " links");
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
      manager.note("waiting for " + rival.get() + " to hand over");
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
            manager.note("handed over to " + successor);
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
    manager.note("standing by for " + other);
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
    differences.note(manager::note);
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
    noteFirstTime("ports addressed");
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
    manager.note("routes computed by " + computed.engine() + " (" + computed.method() + ")");
    TableDownload download = new TableDownload(sweep, tenure, addresses.topLid());
    download.run(
        computed.tables(),
        () -> {
          noteProgress("tables written: " + download.blocksSent() + " blocks");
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
    manager.note(problems.isEmpty() && inactivePorts.isEmpty() ? "subnet up" : "subnet up in part");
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

  private void noteFirstTime(String text) {
    if (tenure.isNew()) {
      noteProgress(text);
    }
  }

  private void noteProgress(String text) {
    if (rehearsal == null) {
      manager.note(text);
    }
  }

  private static List<SubnetPort> inactivePorts(Subnet subnet) {
    return subnet.linkedPorts().stream().filter(port -> port.state() != PortState.ACTIVE).toList();
  }
}
