package dev.weft.cli.run;

import dev.weft.cli.hardware.SubnetCapture;
import dev.weft.discovery.Problem;
import dev.weft.discovery.Subnet;
import dev.weft.discovery.SubnetPort;
import dev.weft.mad.smp.SmState;
import dev.weft.routing.Routes;
import dev.weft.sim.PlacedSm;
import dev.weft.sim.ipoib.PingFigures;
import dev.weft.sim.scenario.StepFailure;
import dev.weft.sim.script.Scenario;
import dev.weft.sim.srp.load.IoFigures;
import dev.weft.sim.traffic.TrafficReport;
import dev.weft.sm.Obstacle;
import dev.weft.sm.Rehearsal;
import dev.weft.sm.SweepResult;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What {@code run} has to say, before it is put into words or JSON.
 *
 * @param unreachable the nodes that no manager found
 * @param rehearsal present if this was real hardware, and nothing was written to it
 */
public record RunReport(
    String name,
    Topology topology,
    List<Manager> managers,
    List<String> unreachable,
    List<String> inactiveLinks,
    boolean isSimulated,
    Optional<Rehearsal> rehearsal,
    List<Timeline.Entry> timeline,
    Optional<Scenario.Ending> scenario) {
  /** How much of the subnet works. */
  enum Status {
    UP,
    PARTIAL,
    DOWN
  }

  /** One subnet manager, by the name of its port, and its last sweep if it is still running. */
  public record Manager(String port, SmState state, Optional<SweepResult> sweep, long smps) {
    static Manager afterOneSweep(String port, SweepResult sweep) {
      boolean isMaster = sweep.subnet().isPresent() && sweep.rival().isEmpty();
      return new Manager(
          port, isMaster ? SmState.MASTER : SmState.STANDBY, Optional.of(sweep), sweep.smps());
    }

    boolean isMaster() {
      return state == SmState.MASTER;
    }

    /** The subnet that this manager is master of. */
    Optional<Subnet> subnet() {
      return sweep.filter(last -> isMaster()).flatMap(SweepResult::subnet);
    }

    int lids() {
      return subnet().stream()
          .flatMap(subnet -> subnet.endPorts().stream())
          .filter(port -> port.lid() != Lids.NONE)
          .mapToInt(port -> 1 << port.lmc())
          .sum();
    }
  }

  public static RunReport ofSimulation(
      FabricFile file,
      List<PlacedSm> placed,
      List<SweepResult> sweeps,
      List<Link> inactiveLinks,
      List<Timeline.Entry> timeline) {
    List<Manager> managers = new ArrayList<>();
    for (int i = 0; i < placed.size(); i++) {
      managers.add(
          Manager.afterOneSweep(file.topology().name(placed.get(i).port()), sweeps.get(i)));
    }
    return simulated(
        file.name(), file.topology(), managers, inactiveLinks, timeline, Optional.empty());
  }

  /** Tells of the fabric as the scenario left it. */
  public static RunReport ofScenario(
      FabricFile file,
      Scenario.Ending ending,
      List<Link> inactiveLinks,
      List<Timeline.Entry> timeline) {
    Topology topology =
        new Topology(file.topology().nodes(), ending.links(), file.topology().origin());
    List<Manager> managers =
        ending.managers().stream()
            .map(
                status ->
                    new Manager(
                        topology.name(status.placed().port()),
                        status.state(),
                        status.lastSweep().filter(last -> status.state() != SmState.INACTIVE),
                        status.smps()))
            .toList();
    return simulated(file.name(), topology, managers, inactiveLinks, timeline, Optional.of(ending));
  }

  private static RunReport simulated(
      String name,
      Topology topology,
      List<Manager> managers,
      List<Link> inactiveLinks,
      List<Timeline.Entry> timeline,
      Optional<Scenario.Ending> scenario) {
    List<SweepResult> sweeps = sweeps(managers).toList();
    return new RunReport(
        name,
        topology,
        managers,
        sweeps.isEmpty()
            ? List.of()
            : missing(topology, sweeps.stream().flatMap(sweep -> sweep.subnet().stream())),
        names(topology, inactiveLinks),
        true,
        Optional.empty(),
        timeline,
        scenario);
  }

  /** Real hardware has only the nodes and links that its sweep found. */
  public static RunReport ofHardware(
      String name,
      SubnetCapture capture,
      SweepResult sweep,
      Optional<Rehearsal> rehearsal,
      List<Timeline.Entry> timeline) {
    Topology topology = capture.topology();
    return new RunReport(
        name,
        topology,
        List.of(Manager.afterOneSweep(topology.name(topology.origin()), sweep)),
        List.of(),
        names(topology, capture.linksOf(sweep.inactivePorts())),
        false,
        rehearsal,
        timeline,
        Optional.empty());
  }

  private static Stream<SweepResult> sweeps(List<Manager> managers) {
    return managers.stream().flatMap(manager -> manager.sweep.stream());
  }

  private static List<String> names(Topology topology, List<Link> links) {
    return links.stream().map(topology::name).toList();
  }

  Optional<TrafficReport> traffic() {
    return scenario.flatMap(Scenario.Ending::traffic);
  }

  List<PingFigures> pings() {
    return scenario.map(Scenario.Ending::pings).orElse(List.of());
  }

  List<IoFigures> io() {
    return scenario.map(Scenario.Ending::io).orElse(List.of());
  }

  List<Obstacle> obstacles() {
    return sweeps(managers).flatMap(sweep -> sweep.obstacles().stream()).toList();
  }

  List<StepFailure> failedSteps() {
    return scenario.map(Scenario.Ending::failedSteps).orElse(List.of());
  }

  /** A scenario may leave a simulated subnet broken on purpose. Nobody means that of a real one. */
  public boolean hasFailed() {
    boolean wasApplied = !isSimulated && rehearsal.isEmpty();
    return !failedSteps().isEmpty()
        || scenario.filter(ending -> !ending.failures().isEmpty()).isPresent()
        || (wasApplied && status() != Status.UP);
  }

  /** A dry run tells of the links as it found them, whoever their master is. */
  Status status() {
    boolean hasMaster = rehearsal.isPresent() || managers.stream().anyMatch(Manager::isMaster);
    if (!hasMaster || (activeLinks() == 0 && topology.nodes().size() > 1)) {
      return Status.DOWN;
    }
    return unreachable.isEmpty() && inactiveLinks.isEmpty() && problems().isEmpty()
        ? Status.UP
        : Status.PARTIAL;
  }

  /** The end of the first sweep, which is where a scenario's own times start. */
  long zeroNs() {
    return scenario
        .map(Scenario.Ending::zeroNs)
        .orElseGet(() -> timeline.stream().mapToLong(Timeline.Entry::timeNs).max().orElse(0));
  }

  int activeLinks() {
    return topology.links().size() - inactiveLinks.size();
  }

  Stream<Link> activeCables() {
    Set<String> inactive = Set.copyOf(inactiveLinks);
    return topology.links().stream()
        .filter(link -> inactive.isEmpty() || !inactive.contains(topology.name(link)));
  }

  long smps() {
    return managers.stream().mapToLong(Manager::smps).sum();
  }

  /** The routes of each master. Separate subnets have one each. */
  List<Routes> routes() {
    return sweeps(managers).flatMap(sweep -> sweep.routes().stream()).toList();
  }

  List<String> problems() {
    return Stream.concat(
            overlaps().stream(), sweeps(managers).flatMap(sweep -> sweep.problems().stream()))
        .map(Problem::toString)
        .distinct()
        .toList();
  }

  /**
   * Masters more than 63 hops apart cannot find each other, and both write to what lies between.
   */
  private List<Problem> overlaps() {
    List<Manager> masters =
        managers.stream().filter(manager -> manager.subnet().isPresent()).toList();
    List<Problem> overlaps = new ArrayList<>();
    Map<Long, Manager> owners = new HashMap<>();
    for (Manager master : masters.size() < 2 ? List.<Manager>of() : masters) {
      for (SubnetPort port : master.subnet().orElseThrow().endPorts()) {
        Manager other = owners.putIfAbsent(port.guid(), master);
        if (other != null) {
          overlaps.add(
              Problem.at(
                  master.port, "it and " + other.port + " are both master, so their LIDs clash"));
        }
      }
    }
    return overlaps;
  }

  /** The names of a topology's nodes that are in none of the subnets. */
  public static List<String> missing(Topology topology, Stream<Subnet> subnets) {
    LongSet found = new LongOpenHashSet();
    subnets.forEach(subnet -> subnet.nodes().forEach(node -> found.add(node.guid())));
    return topology.nodes().stream()
        .filter(node -> !found.contains(node.guid()))
        .map(Node::name)
        .toList();
  }
}
