package dev.weft.session.scenario.fuzz;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.section.IpoibSection;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.srp.targets.StorageArray;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fabric as a trial's steps so far leave it, and the dice that choose the next step. */
final class TrialState {
  /** No step lasts longer, and no lease. */
  static final Duration LONGEST_FAULT = Duration.ofSeconds(30);

  private static final Duration SHORTEST_FAULT = Duration.ofMillis(1);

  private final Dice dice;
  private final ScenarioPlan plan;
  private final Topology topology;
  private final List<Tree.Mapping> managerEntries;
  private final List<PortRef> managers = new ArrayList<>();
  private final List<PortRef> recent = new ArrayList<>();
  private PortRef survivor;

  TrialState(FuzzTarget target, Dice dice) {
    this.dice = dice;
    topology = target.spec().topology();
    plan = target.spec().newPlan();
    managerEntries = target.managerEntries();
    target.spec().managers().forEach(manager -> managers.add(manager.port()));
    survivor = dice.pick(managers);
  }

  static Fields step(String kind, Object value) {
    return new Fields().put(kind, value);
  }

  Dice dice() {
    return dice;
  }

  Topology topology() {
    return topology;
  }

  /** Reads a step as a file's would be read, so that later ones know what it did to the cables. */
  void add(Tree step) {
    plan.schedule(ScenarioSection.read(step));
  }

  List<String> stepNames() {
    return plan.stepNames();
  }

  String name(PortRef port) {
    return topology.name(port);
  }

  String nodeName(PortRef port) {
    return topology.node(port).name();
  }

  Optional<PortRef> cabledPort() {
    return favoured(plan.cabledPorts());
  }

  /** The host ports that have cables. */
  List<PortRef> hostPorts() {
    return plan.hostPorts();
  }

  List<InterfaceSettings> interfaces() {
    return plan.installed(IpoibSection.class).map(IpoibSection::all).orElse(List.of());
  }

  List<StorageArray.Controller> controllers() {
    return plan.installed(SrpSection.class).map(SrpSection::controllers).orElse(List.of());
  }

  /** The ports that have SRP targets. */
  List<PortRef> targetPorts() {
    return plan.installed(SrpSection.class).map(SrpSection::targetPorts).orElse(List.of());
  }

  Optional<PortRef> freePort() {
    // Free ports are nearly all on switches, which would leave an unplugged host alone for good.
    boolean isOnHost = dice.oneIn(3);
    return favoured(
        ports()
            .filter(
                port ->
                    port.port() != 0
                        && !plan.isCabled(port)
                        && topology.node(port).isSwitch() != isOnHost)
            .toList());
  }

  /** Switches are fewer than hosts and matter more, so they are chosen as often. */
  PortRef endPort() {
    boolean isOnSwitch = topology.count(NodeKind.SWITCH) > 0 && dice.oneIn(2);
    return favoured(
            ports()
                .filter(
                    port ->
                        isOnSwitch
                            ? port.port() == 0
                            : port.port() == 0 || !topology.node(port).isSwitch())
                .toList())
        .orElseThrow();
  }

  /** A port on which a manager has been started. */
  PortRef manager() {
    return dice.pick(managers);
  }

  /** The entry of a further manager, which has the keys and settings of one that the file lists. */
  Fields newManager(PortRef port) {
    if (!managers.contains(port)) {
      managers.add(port);
    }
    return Fields.without(dice.pick(managerEntries), "host", "priority")
        .put("host", name(port))
        .put("priority", dice.between(0, 3) * 5);
  }

  /** Chooses again which manager is never stopped for good, so that there is something to check. */
  void chooseSurvivor() {
    survivor = manager();
  }

  boolean holdsSurvivor(PortRef port) {
    return port.node() == survivor.node();
  }

  String duration() {
    return Durations.text(dice.time(SHORTEST_FAULT, LONGEST_FAULT));
  }

  Fields forAWhile(Fields step) {
    return step.put("for", duration());
  }

  Fields oftenForAWhile(Fields step) {
    return dice.oneIn(3) ? step : forAWhile(step);
  }

  /** Faults on one node find more bugs than scattered ones, so recent nodes are preferred. */
  private Optional<PortRef> favoured(List<PortRef> ports) {
    int node = (recent.isEmpty() || dice.oneIn(3) ? manager() : dice.pick(recent)).node();
    List<PortRef> near = ports.stream().filter(port -> port.node() == node).toList();
    Optional<PortRef> chosen = dice.pickIfAny(!near.isEmpty() && dice.oneIn(2) ? near : ports);
    chosen.ifPresent(
        port -> {
          recent.add(port);
          if (plan.isCabled(port)) {
            recent.add(plan.cableAt(port).otherEnd(port));
          }
        });
    return chosen;
  }

  private Stream<PortRef> ports() {
    return IntStream.range(0, topology.nodes().size()).boxed().flatMap(this::portsOf);
  }

  private Stream<PortRef> portsOf(int index) {
    Node node = topology.nodes().get(index);
    return IntStream.rangeClosed(node.isSwitch() ? 0 : 1, node.portCount())
        .mapToObj(number -> new PortRef(index, number));
  }
}
