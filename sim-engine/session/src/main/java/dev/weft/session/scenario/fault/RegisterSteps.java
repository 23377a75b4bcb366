package dev.weft.session.scenario.fault;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.sm.Secrets;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.session.scenario.StepValues;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The steps that write a device's counters, keys and LFT, without a MAD and so unknown to its
 * manager.
 */
public final class RegisterSteps {
  private static final Key<Located<String>> RECEIVER =
      new Key<>("port", PortSelector.TYPE, "the port that receives them");
  private static final Key<Integer> COUNT =
      new Key<>("count", ValueType.integer(1, Integer.MAX_VALUE), "how many");
  private static final Key<Located<String>> PORT = new Key<>("port", PortSelector.TYPE, "the port");
  private static final Key<Counter> COUNTER =
      new Key<>("counter", StepValues.COUNTER, "its name in perfquery");
  private static final Key<Long> VALUE =
      new Key<>("value", Comparison.NUMBER, "what it shows from now on");
  private static final Key<Located<String>> END_PORT =
      new Key<>("port", PortSelector.TYPE, "a switch, a host, or one port of a host");
  private static final Key<Long> M_KEY = new Key<>("m_key", Secrets.KEY, "the key");
  private static final Key<Integer> PROTECTION =
      new Key<>("protection", ValueType.integer(0, 3), "the protection level; the default is 0");
  private static final Key<Duration> LEASE =
      new Key<>("lease", Secrets.LEASE, "the lease; the default is for ever");
  private static final Key<Located<String>> SWITCH =
      new Key<>("switch", PortSelector.TYPE, "the switch");
  private static final Key<Located<String>> TO =
      new Key<>("to", PortSelector.TYPE, "the hosts or switches whose LIDs are routed");
  private static final Key<Integer> EXIT =
      new Key<>("port", ValueType.integer(0, Lft.NO_ROUTE), "the output port; 255 is no route");

  private static final Key<List<Integer>> GROUP =
      new Key<>(
          "group",
          ValueType.listOf(ValueType.integer(1, Lft.NO_ROUTE - 1)),
          "the ports among which adaptive routing chooses, with 'port' among them");

  public static final List<Key<Step>> ALL =
      List.of(
          Step.key(
              Keys.of("symbol_errors", RECEIVER, COUNT),
              RegisterSteps::addSymbolErrors,
              "adds to a port's SymbolErrorCounter"),
          Step.key(
              Keys.of("set_counter", PORT, COUNTER, VALUE),
              RegisterSteps::setCounter,
              "gives any counter of a port a value"),
          Step.key(
              Keys.of("set_m_key", END_PORT, M_KEY, PROTECTION, LEASE),
              values -> plan -> setMKey(values, plan),
              "gives ports an M_Key behind the manager's back"),
          Step.key(
              Keys.of("set_route", SWITCH, TO, EXIT, GROUP),
              RegisterSteps::setRoute,
              "writes a switch's forwarding entries behind the manager's back"));

  private RegisterSteps() {}

  /** The port counts the errors, and loses no packet. */
  private static Step addSymbolErrors(Values values) {
    Located<String> ports = values.require(RECEIVER);
    int count = values.require(COUNT);
    return plan ->
        plan.now(
            StepKind.SYMBOL_ERRORS.of(count, ports.value()),
            onEach(
                plan.cabledPorts(ports),
                port -> port.counters().add(Counter.SYMBOL_ERRORS, count)));
  }

  private static Step setCounter(Values values) {
    Located<String> ports = values.require(PORT);
    Counter counter = values.require(COUNTER);
    long value = values.require(VALUE);
    return plan ->
        plan.now(
            StepKind.SET_COUNTER.of(counter, ports.value(), Long.toUnsignedString(value)),
            onEach(plan.names().ports(ports), port -> port.counters().set(counter, value)));
  }

  private static void setMKey(Values values, ScenarioPlan plan) {
    Located<String> place = values.require(END_PORT);
    List<PortRef> ports = plan.names().endPorts(place);
    long key = values.require(M_KEY);
    int protection = values.get(PROTECTION).orElse(0);
    long leaseSeconds = values.get(LEASE).orElse(Duration.ZERO).toSeconds();
    Consumer<Port> write =
        port ->
            port.info()
                .set(PortInfo.M_KEY, key)
                .set(PortInfo.M_KEY_PROTECTION, protection)
                .set(PortInfo.M_KEY_LEASE, leaseSeconds);
    plan.now(StepKind.SET_M_KEY.of(place.value(), protection), onEach(ports, write));
  }

  private static Step setRoute(Values values) {
    Located<String> switches = values.require(SWITCH);
    Located<String> to = values.require(TO);
    int exit = values.require(EXIT);
    BitSet group = new BitSet();
    values.get(GROUP).orElse(List.of()).forEach(group::set);
    if (values.has(GROUP) && !group.get(exit)) {
      throw values
          .location(GROUP)
          .error("the group must hold port %s, or switches ignore it", exit);
    }
    return plan -> {
      List<Integer> nodes = plan.names().nodes(switches);
      for (int index : nodes) {
        Node node = plan.names().topology().nodes().get(index);
        if (!node.isSwitch()) {
          throw new InputException(switches.location(), node.name() + " is not a switch");
        }
        if (group.length() > node.portCount() + 1) {
          throw values.location(GROUP).error("%s has no port %s", node.name(), group.length() - 1);
        }
      }
      List<PortRef> targets = plan.names().endPorts(to);
      plan.now(
          StepKind.SET_ROUTE.of(switches.value(), to.value(), exit),
          testbed -> {
            for (int node : nodes) {
              targets.forEach(
                  target -> writeRoute(testbed.device(node), testbed.port(target), exit, group));
            }
          });
    };
  }

  private static void writeRoute(Device device, Port target, int exit, BitSet group) {
    int base = target.info().get(PortInfo.LID);
    int count = Lids.isUnicast(base) ? 1 << target.info().get(PortInfo.LMC) : 0;
    Struct block = new Struct(Smp.DATA_BYTES);
    for (int lid = base; lid < base + count; lid++) {
      device.crossbar().readBlock(lid / Lft.BLOCK_LIDS, block);
      block.set(TableBlocks.OUTPUT_PORTS, lid % Lft.BLOCK_LIDS, exit);
      device.crossbar().writeBlock(lid / Lft.BLOCK_LIDS, block);
    }
    if (group.isEmpty()) {
      // The LFT decides whether a group counts, so the switch must look at its dead ends again.
      device.adaptiveRouting().ifPresent(router -> router.change(same -> {}));
    } else {
      device
          .adaptiveRouter()
          .change(
              groups -> {
                int number = groups.addGroup(group);
                IntStream.range(base, base + count).forEach(lid -> groups.setGroup(lid, number));
              });
    }
  }

  private static Consumer<Testbed> onEach(List<PortRef> ports, Consumer<Port> change) {
    return testbed -> ports.stream().map(testbed::port).forEach(change);
  }
}
