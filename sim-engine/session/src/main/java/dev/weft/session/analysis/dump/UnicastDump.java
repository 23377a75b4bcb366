package dev.weft.session.analysis.dump;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.event.Progress;
import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SubnetGraph;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.Lft;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code opensm.fdbs}: each switch's port for each LID. As in OpenSM, the hops shown are the fewest
 * possible by that port, and the last column says whether another port would need fewer.
 */
final class UnicastDump {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final int NONE = -1;

  private final SwitchGraph graph;
  private final int[][] distances;
  private final @Nullable Destination[] byLid = new Destination[Lids.MAX_UNICAST + 1];

  UnicastDump(Subnet subnet) {
    SubnetGraph numbers = new SubnetGraph(subnet.switches());
    graph = numbers.graph().build();
    distances = new int[graph.switchCount()][];
    for (int sw = 0; sw < distances.length; sw++) {
      distances[sw] = graph.unreached();
      graph.search(sw, SwitchGraph.LinkFilter.ALL, distances[sw]);
    }
    subnet.endPorts().stream()
        .filter(port -> Lids.isUnicast(port.lid()))
        .flatMap(port -> numbers.destination(port, false).stream())
        .forEach(
            to ->
                Arrays.fill(byLid, to.lid(), Math.min(to.lid() + to.lidCount(), byLid.length), to));
  }

  void write(List<SwitchTables> switches, Writer out, Progress progress) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int sw = 0; sw < switches.size(); sw++) {
      progress.report("Dumping", sw, switches.size());
      SwitchTables tables = switches.get(sw);
      text.setLength(0);
      text.append("dump_ucast_routes: Switch ").append(Guids.format(tables.node().guid()));
      text.append("\nLID    : Port : Hops : Optimal\n");
      for (int lid = 1; lid <= tables.topLid(); lid++) {
        text.append("0x").append(HEX.toHexDigits((short) lid)).append(" : ");
        appendRoute(text, sw, lid, tables.outputPort(lid));
        text.append('\n');
      }
      out.append(text);
    }
  }

  private void appendRoute(StringBuilder text, int sw, int lid, int port) {
    if (port == Lft.NO_ROUTE) {
      text.append("UNREACHABLE");
      return;
    }
    text.append(port < 10 ? "00" : port < 100 ? "0" : "").append(port).append("  : ");
    Destination to = byLid[lid];
    int hops = to == null ? NONE : hopsBy(sw, port, to);
    if (to == null || hops == NONE) {
      text.append("HOPS UNKNOWN");
      return;
    }
    text.append(hops < 10 ? "0" : "").append(hops).append("   : ");
    int fewest = hopsFrom(sw, to);
    if (hops == fewest) {
      text.append("yes");
    } else {
      int better = 0;
      while (hopsBy(sw, better, to) != fewest) {
        better++;
      }
      text.append("No ")
          .append(fewest)
          .append(" hop path possible via port ")
          .append(better)
          .append('!');
    }
  }

  private int hopsBy(int sw, int port, Destination to) {
    if (sw == to.home() && port == to.port()) {
      return hopsFrom(sw, to);
    }
    int peer = port <= graph.portCount(sw) ? graph.peer(sw, port) : SwitchGraph.NO_SWITCH;
    return peer == SwitchGraph.NO_SWITCH ? NONE : 1 + hopsFrom(peer, to);
  }

  private int hopsFrom(int sw, Destination to) {
    return distances[sw][to.home()] + (to.port() == 0 ? 0 : 1);
  }
}
