package dev.weft.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.topology.input.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortFinderTest {
  private static final Location HERE = Location.of("--on");

  private final Topology topology = fabric();

  @ParameterizedTest
  @CsvSource({"leaf,leaf:0", "io,io/b:2", "io/a,io/a:1", "io/b:1,io/b:1", "twin,twin:1"})
  void prefersExactNamesAndCabledPorts(String text, String port) {
    assertThat(topology.name(PortFinder.find(topology, text, HERE))).isEqualTo(port);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {"laef,did you mean 'leaf'?", "leaf:1,port 0 only", "io/b:3,no port 3 on io/b"})
  void refuses(String text, String cause) {
    assertThatThrownBy(() -> PortFinder.find(topology, text, HERE)).hasMessageContaining(cause);
  }

  @Test
  void theDefaultOriginIsTheFirstCabledHostThatIsNoAggregationNode() {
    assertThat(topology.name(topology.origin())).isEqualTo("io/b:2");
  }

  private static Topology fabric() {
    TopologyBuilder builder = new TopologyBuilder(HERE);
    int leaf = builder.add(Node.plain(NodeKind.SWITCH, "leaf", 4, Rate.DEFAULT), HERE);
    builder.add(Node.plain(NodeKind.ROUTER, "twin", 1, Rate.DEFAULT), HERE);
    int port = 0;
    for (String name : new String[] {"Aggregation/Node", "io/a", "io/b", "twin/a"}) {
      int hca = builder.add(Node.plain(NodeKind.CA, name, 2, Rate.DEFAULT), HERE);
      if (!name.equals("io/a")) {
        builder.link(
            new Link(new PortRef(hca, 2), new PortRef(leaf, ++port), Rate.DEFAULT, Mtu.DEFAULT),
            HERE);
      }
    }
    return builder.build();
  }
}
