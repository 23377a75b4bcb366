package dev.weft.session.scenario.console;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.RouteWalk;
import dev.weft.simulator.Testbed;
import dev.weft.topology.EndPort;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.List;

/**
 * ibsim's {@code RouteCommand}: the hops from one LID to another, by the tables that the switches
 * hold.
 */
final class RouteCommand {
  private RouteCommand() {}

  static void perform(IbsimArguments arguments, ConsoleContext console) {
    int fromLid = arguments.number("a LID", 1, Lids.MAX_UNICAST);
    int toLid = arguments.number("a LID", 1, Lids.MAX_UNICAST);
    arguments.end();
    Testbed testbed = console.testbed();
    PortRef from = holder(fromLid, testbed, arguments);
    PortRef to = holder(toLid, testbed, arguments);
    RouteWalk walk = RouteWalk.between(testbed, from, to, toLid);
    console.reply(
        "From node %s port %d lid %d"
            .formatted(console.ids().of(from.node()), from.port(), fromLid));
    PortRef at = from;
    for (PortRef exit : walk.exits()) {
      at = testbed.cabling().at(exit).orElseThrow().otherEnd(exit);
      console.reply("[" + exit.port() + "] -> " + console.ids().of(at));
    }
    console.reply(
        walk.fault()
            .map(why -> "No route: " + why)
            .orElse(
                "To node %s port %d lid %d"
                    .formatted(console.ids().of(to.node()), at.port(), toLid)));
  }

  private static PortRef holder(int lid, Testbed testbed, IbsimArguments arguments) {
    List<Node> nodes = testbed.topology().nodes();
    for (int index = 0; index < nodes.size(); index++) {
      for (EndPort end : nodes.get(index).endPorts()) {
        PortRef port = new PortRef(index, end.number());
        Struct info = testbed.port(port).info();
        if (Lids.covers(info.get(PortInfo.LID), info.get(PortInfo.LMC), lid)) {
          return port;
        }
      }
    }
    throw arguments.error("no port has LID " + lid);
  }
}
