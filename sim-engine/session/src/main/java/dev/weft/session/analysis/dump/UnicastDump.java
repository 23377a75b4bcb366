package dev.weft.session.analysis.dump;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.event.Progress;
import dev.weft.management.routing.ForwardingTables;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code opensm.fdbs}: each switch's port for each LID. As in OpenSM, the hops shown are the fewest
 * possible by that port, and the last column says whether another port would need fewer.
 */
final class UnicastDump {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final int NONE = -1;

  private final Map<SubnetNode, Integer> numbers = new HashMap<>();
  private final int[][] peers;
  private final short[][] distances;
  private final int[] homeByLid = new int[Lids.MAX_UNICAST + 1];

  /** The port of its home switch by which each LID is reached. */
  private final int[] lastPortByLid = new int[Lids.MAX_UNICAST + 1];

  UnicastDump(Subnet subnet) {
    List<SubnetNode> switches = subnet.switches();
    switches.forEach(node -> numbers.put(node, numbers.size()));
    peers = switches.stream().map(this::peersByPort).toArray(int[][]::new);
    distances =
        IntStream.range(0, peers.length).mapToObj(this::distancesFrom).toArray(short[][]::new);
    Arrays.fill(homeByLid, NONE);
    for (SubnetPort port : subnet.endPorts()) {
      SubnetPort home = port.node().isSwitch() ? port : port.peer();
      if (home != null && Lids.isUnicast(port.lid())) {
        int end = Math.min(port.lid() + (1 << port.lmc()), homeByLid.length);
        Arrays.fill(homeByLid, port.lid(), end, number(home));
        Arrays.fill(lastPortByLid, port.lid(), end, home.number());
      }
    }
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
    if (port == ForwardingTables.NO_ROUTE) {
      text.append("UNREACHABLE");
      return;
    }
    text.append(port < 10 ? "00" : port < 100 ? "0" : "").append(port).append("  : ");
    int hops = hopsBy(sw, port, lid);
    if (hops == NONE) {
      text.append("HOPS UNKNOWN");
      return;
    }
    text.append(hops < 10 ? "0" : "").append(hops).append("   : ");
    int fewest = hopsFrom(sw, lid);
    if (hops == fewest) {
      text.append("yes");
    } else {
      int better = 0;
      while (hopsBy(sw, better, lid) != fewest) {
        better++;
      }
      text.append("No ")
          .append(fewest)
          .append(" hop path possible via port ")
          .append(better)
          .append('!');
    }
  }

  private int hopsBy(int sw, int port, int lid) {
    if (homeByLid[lid] == NONE || port >= peers[sw].length) {
      return NONE;
    }
    if (sw == homeByLid[lid] && port == lastPortByLid[lid]) {
      return hopsFrom(sw, lid);
    }
    return peers[sw][port] == NONE ? NONE : 1 + hopsFrom(peers[sw][port], lid);
  }

  private int hopsFrom(int sw, int lid) {
    return distances[sw][homeByLid[lid]] + (lastPortByLid[lid] == 0 ? 0 : 1);
  }

  private int[] peersByPort(SubnetNode node) {
    return IntStream.rangeClosed(0, node.portCount())
        .map(port -> number(node.port(port).peer()))
        .toArray();
  }

  private int number(@Nullable SubnetPort port) {
    return port == null ? NONE : numbers.getOrDefault(port.node(), NONE);
  }

  private short[] distancesFrom(int start) {
    short[] distance = new short[peers.length];
    int[] queue = new int[peers.length];
    queue[0] = start;
    for (int head = 0, tail = 1; head < tail; head++) {
      for (int peer : peers[queue[head]]) {
        if (peer != NONE && peer != start && distance[peer] == 0) {
          distance[peer] = (short) (distance[queue[head]] + 1);
          queue[tail++] = peer;
        }
      }
    }
    return distance;
  }
}
