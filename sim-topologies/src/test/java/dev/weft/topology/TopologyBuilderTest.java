package dev.weft.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.topology.input.Location;
import org.junit.jupiter.api.Test;

class TopologyBuilderTest {
  private final TopologyBuilder builder = new TopologyBuilder(Location.of("f"));
  private int line;

  @Test
  void putsNodesAndLinksInOrder() {
    int router = add(NodeKind.ROUTER, "r", 1);
    int first = add(NodeKind.CA, "b/0", 1);
    add(NodeKind.CA, "a/0", 1);
    add(NodeKind.CA, "b/1", 1);
    int sw = add(NodeKind.SWITCH, "s", 4);
    link(first, 1, sw, 3);
    link(router, 1, sw, 2);
    Topology topology = builder.build();

    assertThat(topology.nodes()).map(Node::name).containsExactly("s", "b/0", "b/1", "a/0", "r");
    assertThat(topology.links())
        .map(link -> topology.name(link.a()) + " " + topology.name(link.b()))
        .containsExactly("s:2 r:1", "s:3 b/0:1");
    assertThat(topology.nodes())
        .map(node -> node.rate().toString())
        .containsExactly("4xHDR", "4xHDR", "1xSDR", "1xSDR", "4xHDR");
  }

  @Test
  void refusesImpossibleCables() {
    int sw = add(NodeKind.SWITCH, "s", 4);
    link(sw, 1, sw, 2);

    assertThatThrownBy(() -> link(sw, 2, sw, 3))
        .hasMessage("f:3: port s:2 is cabled twice; its first cable is at f:2");
    assertThatThrownBy(() -> link(sw, 5, sw, 3)).hasMessageContaining("no port 5 on s");
    assertThatThrownBy(() -> link(sw, 4, sw, 4)).hasMessageContaining("cabled to itself");
  }

  @Test
  void refusesImpossibleNodes() {
    assertThatThrownBy(builder::build).hasMessage("f: no switches or hosts are defined");
    add(NodeKind.SWITCH, "s", 4);

    assertThatThrownBy(() -> add(NodeKind.ROUTER, "s", 1)).hasMessageContaining("defined at f:1");
    assertThatThrownBy(() -> add(NodeKind.SWITCH, "t", 255)).hasMessageContaining("1 to 254");
  }

  @Test
  void countsALidForEachCabledPortUpToTheLast() {
    int dual = add(NodeKind.CA, "dual/0", 2);
    int sw = add(NodeKind.SWITCH, "s", 4);
    for (int i = 2; i < Lids.MAX_UNICAST; i++) {
      add(NodeKind.CA, "n" + i + "/0", 1);
    }
    link(dual, 1, sw, 1);

    assertThatThrownBy(() -> link(dual, 2, sw, 2)).hasMessageContaining("49,151 LIDs");
  }

  private int add(NodeKind kind, String name, int ports) {
    return builder.add(Node.plain(kind, name, ports, Rate.SLOWEST), new Location("f", ++line));
  }

  private void link(int a, int portA, int b, int portB) {
    builder.link(
        new Link(new PortRef(a, portA), new PortRef(b, portB), Rate.DEFAULT, Mtu.DEFAULT),
        new Location("f", ++line));
  }
}
