package dev.weft.session.scenario.ip;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import java.util.List;

/** Makes hosts join their partition's IPoIB broadcast group, as their drivers would. */
record JoinBroadcast(Located<String> hosts) implements Step {
  static final Key<Step> KEY =
      new Key<>(
          "join_broadcast",
          PortSelector.TYPE.map(JoinBroadcast::new),
          "makes hosts join the broadcast group of the default partition, and stay in it");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<PortRef> ports = plan.names().endPorts(hosts);
    plan.now(
        hosts.value() + " will join the broadcast group",
        testbed -> ports.forEach(port -> testbed.hostPort(port).joinBroadcast()));
  }
}
