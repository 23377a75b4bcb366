package dev.weft.topology.generate;

import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.TopologyBuilder;
import dev.weft.topology.input.Location;

/** Where a design puts its switches, hosts and cables. Nodes go by the index they are given. */
final class DesignBuilder {
  private static final Location GENERATED = Location.of("generated fabric");
  private static final int HOST_DIGITS = 4;
  private static final int SWITCH_DIGITS = 2;

  private final TopologyBuilder builder = new TopologyBuilder(GENERATED);
  private final Rate rate;
  private final Mtu mtu;

  DesignBuilder(Rate rate, Mtu mtu) {
    this.rate = rate;
    this.mtu = mtu;
  }

  /** Pads a number to the length of the largest, so that names sort and fold into one range. */
  static String padded(int number, int largest, int leastDigits) {
    String digits = Integer.toString(number);
    int length = Math.max(leastDigits, Integer.toString(largest).length());
    return "0".repeat(length - digits.length()).concat(digits);
  }

  /** The name of one of {@code count} switches or groups. Indexes start at 0 and names at 1. */
  static String numbered(String prefix, int index, int count) {
    return prefix.concat(padded(index + 1, count, SWITCH_DIGITS));
  }

  int addSwitch(String name, int ports) {
    return add(NodeKind.SWITCH, name, ports);
  }

  int[] addSwitches(String prefix, int count, int ports) {
    int[] switches = new int[count];
    for (int index = 0; index < count; index++) {
      switches[index] = addSwitch(numbered(prefix, index, count), ports);
    }
    return switches;
  }

  /** Adds an adapter to one of {@code hosts} hosts and cables it to a switch. */
  void attach(int host, int hosts, int hca, int toSwitch, int port) {
    String name = "node" + padded(host + 1, hosts, HOST_DIGITS) + "/mlx5_" + hca;
    cable(add(NodeKind.CA, name, 1), 1, toSwitch, port);
  }

  /** Fills the first ports of each switch in turn with hosts that have one adapter. */
  void attachHosts(int hosts, int[] switches, int perSwitch) {
    for (int host = 0; host < hosts; host++) {
      attach(host, hosts, 0, switches[host / perSwitch], host % perSwitch + 1);
    }
  }

  void cable(int a, int portA, int b, int portB) {
    builder.link(new Link(new PortRef(a, portA), new PortRef(b, portB), rate, mtu), GENERATED);
  }

  Topology build() {
    return builder.build();
  }

  private int add(NodeKind kind, String name, int ports) {
    return builder.add(Node.plain(kind, name, ports, rate).withMtu(mtu), GENERATED);
  }
}
