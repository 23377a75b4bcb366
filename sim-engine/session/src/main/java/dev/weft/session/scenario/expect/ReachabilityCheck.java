package dev.weft.session.scenario.expect;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.simulator.RouteWalk;
import dev.weft.simulator.Testbed;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether data would get from each of some ports to each of some others, and back. */
final class ReachabilityCheck {
  private static final int MAX_PAIRS = 1 << 20;

  private static final Key<Boolean> REACHABLE =
      new Key<>("reachable", ValueType.bool(), "true for every pair, or false for every pair");
  private static final Key<Located<String>> FROM =
      new Key<>("from", PortSelector.TYPE, "hosts, ports or switches; the default is every host");
  private static final Key<Located<String>> TO =
      new Key<>("to", PortSelector.TYPE, "hosts, ports or switches; the default is every host");

  static final CheckKind KIND =
      new CheckKind(
          Keys.of("an expectation of reachability", REACHABLE, FROM, TO), ReachabilityCheck::of);

  private ReachabilityCheck() {}

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    boolean reachable = values.require(REACHABLE);
    List<PortRef> sources = ends(values.get(FROM), plan);
    List<PortRef> targets = ends(values.get(TO), plan);
    if ((long) sources.size() * targets.size() > MAX_PAIRS) {
      throw new InputException(
          values.location(),
          "these are more than the limit of 1,048,576 pairs; narrow 'from' or 'to'");
    }
    if (sources.stream().allMatch(from -> targets.stream().allMatch(from::equals))) {
      throw new InputException(
          values.location(), "there are no two ports here to reach each other");
    }
    return ExpectationCheck.of(
        label(values.get(FROM))
            + (reachable ? " reaches " : " does not reach ")
            + label(values.get(TO)),
        testbed ->
            ExpectationCheck.Finding.ofEach(
                sources,
                from ->
                    targets.stream()
                        .filter(to -> !to.equals(from))
                        .map(to -> surprise(testbed, from, to, reachable))
                        .flatMap(Optional::stream)
                        .findFirst()));
  }

  private static Optional<String> surprise(
      Testbed testbed, PortRef from, PortRef to, boolean reachable) {
    Optional<String> fault =
        RouteWalk.between(testbed, from, to)
            .fault()
            .or(() -> RouteWalk.between(testbed, to, from).fault());
    if (fault.isEmpty() == reachable) {
      return Optional.empty();
    }
    Topology topology = testbed.topology();
    return Optional.of(
        topology.name(from)
            + (reachable ? " does not reach " : " reaches ")
            + topology.name(to)
            + fault.map(why -> ": " + why).orElse(""));
  }

  /** By default the hosts that have a cable, or had one at the start. */
  private static List<PortRef> ends(Optional<Located<String>> text, ScenarioPlan plan) {
    if (text.isPresent()) {
      return plan.ofEachPart(
          text.get(),
          part -> {
            List<PortRef> named = plan.names().endPorts(part);
            return PortSelector.hasPortNumbers(part) ? named : plan.inUse(named);
          });
    }
    Topology topology = plan.names().topology();
    Stream<PortRef> atTheStart =
        topology.links().stream()
            .flatMap(link -> Stream.of(link.a(), link.b()))
            .filter(port -> topology.node(port).isHostAdapter());
    return plan.inUse(
        Stream.concat(plan.hostPorts().stream(), atTheStart).distinct().sorted().toList());
  }

  private static String label(Optional<Located<String>> text) {
    return text.map(Located::value).orElse("every host");
  }
}
