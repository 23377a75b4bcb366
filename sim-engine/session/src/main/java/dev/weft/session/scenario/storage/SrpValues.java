package dev.weft.session.scenario.storage;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.initiator.SrpSession;
import dev.weft.simulator.host.srp.targets.StorageArray;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the steps and expectations of storage have in common. */
final class SrpValues {
  static final Key<Located<String>> FROM =
      new Key<>("from", PortSelector.TYPE, "the initiators, as hosts or ports");
  static final Key<Located<String>> TO =
      new Key<>("to", PortSelector.TYPE, "the targets, as hosts or ports; the default is all");

  private SrpValues() {}

  /** A mapping, or just the value of its {@link #FROM}. */
  static ValueType<Values> orFromAlone(Keys keys) {
    return ValueType.anyOf(List.of(PortSelector.TYPE, ValueType.mapping(keys)))
        .map(tree -> tree instanceof Tree.Mapping ? keys.read(tree) : keys.readAs(FROM, tree));
  }

  /** Also refuses a step at boot, when no port has an address. */
  static SrpSection section(ScenarioPlan plan, Location step) {
    plan.refuseAtBoot("initiators can do nothing", step);
    return plan.installed(SrpSection.class)
        .orElseThrow(
            () ->
                new InputException(
                    step,
                    "the file has no 'srp' section, and so no targets. If a Linux guest is the target, add 'srp: {}'"));
  }

  /** One port of each host that is named. */
  static List<PortRef> hosts(ScenarioPlan plan, Located<String> text) {
    Topology topology = plan.names().topology();
    if (PortSelector.hasPortNumbers(text) || text.value().contains("/")) {
      throw new InputException(
          text.location(),
          "expected whole hosts, not "
              + Quotes.of(text.value())
              + "; the mapping decides which ports they use");
    }
    Map<String, PortRef> byHost = new LinkedHashMap<>();
    plan.names()
        .hostPorts(text)
        .forEach(port -> byHost.putIfAbsent(topology.node(port).host(), port));
    return List.copyOf(byHost.values());
  }

  /** Those of the named ports that have targets. There must be one. */
  static List<PortRef> targetPorts(ScenarioPlan plan, Located<String> names) {
    Set<PortRef> offering =
        Set.copyOf(plan.installed(SrpSection.class).map(SrpSection::targetPorts).orElse(List.of()));
    List<PortRef> ports =
        plan.names().hostPorts(names).stream().filter(offering::contains).toList();
    if (ports.isEmpty()) {
      throw new InputException(names.location(), Quotes.of(names.value()) + " has no SRP target");
    }
    return ports;
  }

  /** Each is ARRAY/CONTROLLER, or just CONTROLLER if only one array has such a one. */
  static List<StorageArray.Controller> controllers(ScenarioPlan plan, Located<String> names) {
    List<StorageArray.Controller> all =
        plan.installed(SrpSection.class).map(SrpSection::controllers).orElse(List.of());
    if (all.isEmpty()) {
      throw names
          .location()
          .error("there are no controllers; list them under 'arrays' in the srp section");
    }
    List<StorageArray.Controller> named = new ArrayList<>();
    for (String name : names.value().strip().split("\\s*,\\s*", -1)) {
      List<StorageArray.Controller> fitting =
          all.stream()
              .filter(each -> each.name().equals(name) || each.name().endsWith("/" + name))
              .toList();
      if (fitting.size() != 1) {
        throw names
            .location()
            .error(
                "%s %s; write one of %s",
                fitting.isEmpty() ? "there is no controller" : "several arrays have a controller",
                Quotes.of(name),
                String.join(
                    ", ",
                    Words.abridge(
                        (fitting.isEmpty() ? all : fitting)
                            .stream().map(StorageArray.Controller::name).toList())));
      }
      named.addAll(fitting);
    }
    return named;
  }

  static List<Volume> volumes(SrpSection section, Located<String> names) {
    return Hostlist.expand(names.value().strip(), names.location()).stream()
        .distinct()
        .map(name -> section.volume(name, names.location()))
        .toList();
  }

  /** Finds the connections that {@link #FROM} and {@link #TO} name. */
  static Function<Testbed, Stream<SrpSession>> sessions(ScenarioPlan plan, Values values) {
    List<PortRef> locals = plan.names().hostPorts(values.require(FROM));
    LongPredicate targets = targetGuids(plan, values);
    return testbed ->
        locals.stream()
            .flatMap(port -> testbed.host(port).srpInitiator().sessionsOf(port).stream())
            .filter(session -> targets.test(session.target().dgid().guid()));
  }

  /** Whether {@link #TO} takes in the port with a GUID. */
  static LongPredicate targetGuids(ScenarioPlan plan, Values values) {
    if (!values.has(TO)) {
      return guid -> true;
    }
    Topology topology = plan.names().topology();
    Set<Long> guids =
        plan.names().hostPorts(values.require(TO)).stream()
            .map(port -> topology.node(port).endPort(port.port()).guid())
            .collect(Collectors.toSet());
    return guids::contains;
  }

  static String ends(Values values) {
    return values.require(FROM).value() + values.get(TO).map(to -> " to " + to.value()).orElse("");
  }
}
