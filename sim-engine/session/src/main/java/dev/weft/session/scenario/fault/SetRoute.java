package dev.weft.session.scenario.fault;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.routing.ForwardingTables;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.simulator.fabric.device.Crossbar;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.util.List;

/** Writes forwarding entries, as a faulty manager or a corrupted table might. */
record SetRoute(Located<String> switches, Located<String> to, int port) implements Step {
  private static final Key<Located<String>> SWITCH =
      new Key<>("switch", PortSelector.TYPE, "the switch");
  private static final Key<Located<String>> TO =
      new Key<>("to", PortSelector.TYPE, "the hosts or switches whose LIDs are routed");
  private static final Key<Integer> PORT =
      new Key<>(
          "port",
          ValueType.integer(0, ForwardingTables.NO_ROUTE),
          "the output port; 255 is no route");
  static final Key<Step> KEY =
      new Key<>(
          "set_route",
          ValueType.mapping(Keys.of("set_route", SWITCH, TO, PORT))
              .map(
                  values ->
                      new SetRoute(
                          values.require(SWITCH), values.require(TO), values.require(PORT))),
          "writes a switch's forwarding entries behind the manager's back");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<Integer> nodes = plan.names().nodes(switches);
    for (int index : nodes) {
      Node node = plan.names().topology().nodes().get(index);
      if (!node.isSwitch()) {
        throw new InputException(switches.location(), node.name() + " is not a switch");
      }
    }
    List<PortRef> targets = plan.names().endPorts(to);
    plan.now(
        switches.value() + " routes " + to.value() + " to port " + port,
        testbed -> {
          for (int node : nodes) {
            targets.forEach(
                target -> write(testbed.device(node).crossbar(), testbed.port(target).info()));
          }
        });
  }

  private void write(Crossbar crossbar, Struct target) {
    int base = target.get(PortInfo.LID);
    int count = Lids.isUnicast(base) ? 1 << target.get(PortInfo.LMC) : 0;
    Struct block = new Struct(Smp.DATA_BYTES);
    for (int lid = base; lid < base + count; lid++) {
      crossbar.readBlock(lid / ForwardingTables.BLOCK_LIDS, block);
      block.set(TableBlocks.OUTPUT_PORTS, lid % ForwardingTables.BLOCK_LIDS, port);
      crossbar.writeBlock(lid / ForwardingTables.BLOCK_LIDS, block);
    }
  }
}
