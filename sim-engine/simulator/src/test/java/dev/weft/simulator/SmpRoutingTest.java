package dev.weft.simulator;

import static dev.weft.simulator.Lab.route;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.Lids;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SmpRoutingTest {
  private static final String LINE =
      """
      switches:
        s[1-3]: {ports: 20}
      hosts:
        a: {hcas: {mlx5_0: {ports: 2}}}
        b: {}
      links:
        - a/mlx5_0:1 -- s1:2
        - a/mlx5_0:2 -- s1:3
        - s1:4 -- s2:5
        - s2:6 -- s3:7
        - b -- s3:8
      """;

  @AutoClose private final Lab lab = Lab.of(LINE);

  @Test
  void aDirectedRouteRecordsItsWayBackAndNeedsNoLids() {
    Mad response = lab.tryGet(route(1, 4, 6, 8), Attribute.NODE_DESCRIPTION, 0);

    assertThat(NodeDescription.read(response.smpData())).isEqualTo("b mlx5_0");
    assertThat(IntStream.rangeClosed(1, 4).map(hop -> Smp.returnPath(response, hop)))
        .containsExactly(2, 5, 7, 1);
    assertThat(response.get(Smp.RETURNING)).isOne();
    assertThat(response.get(Smp.HOP_POINTER)).isZero();
    assertThat(response.get(Smp.HOP_COUNT)).isEqualTo(4);
    assertThat(response.remoteLid()).isEqualTo(Lids.PERMISSIVE);
  }

  @Test
  void noHopsMeansTheLocalNode() {
    assertThat(describe(directed(route()))).hasValue("a mlx5_0");
    assertThat(lab.on("s2").get(route(), Attribute.NODE_INFO, 0).get(NodeInfo.ARRIVAL_PORT))
        .isZero();
    assertThat(describe(directed(route(6, 8)))).hasValue("b mlx5_0");
  }

  @Test
  void aBadPathIsDroppedSilently() {
    assertThat(describe(directed(route(2)))).as("not the sending port").isEmpty();
    assertThat(describe(directed(route(1, 9)))).as("no cable").isEmpty();
    assertThat(describe(directed(route(1, 21)))).as("no such port").isEmpty();
    assertThat(describe(directed(route(1, 0)))).as("port 0").isEmpty();
    assertThat(describe(directed(route(1, 3, 1)))).as("through an adapter").isEmpty();
    assertThat(describe(directed(route(1, 3, 2)))).as("back out of an adapter").isEmpty();
    assertThat(describe(directed(route(1)).set(Smp.HOP_POINTER, 3))).as("bad pointer").isEmpty();
    assertThat(describe(directed(route(1)).set(Smp.HOP_COUNT, 64))).as("too long").isEmpty();
  }

  @Test
  void lidRoutingFollowsTheTables() {
    Map<String, Integer> lids = lids();
    Mad toB = Smp.request(new Mad(), Mad.GET, Attribute.NODE_DESCRIPTION, 0, lids.get("b mlx5_0"));
    assertThat(describe(toB)).hasValue("b mlx5_0");
    assertThat(lab.exchange(toB).orElseThrow().remoteLid()).isEqualTo(lids.get("b mlx5_0"));

    Struct block = lab.get(route(1, 4), Attribute.LINEAR_FORWARDING_TABLE, 0);
    block.set(TableBlocks.OUTPUT_PORTS, lids.get("b mlx5_0"), 0xFF);
    lab.set(route(1, 4), Attribute.LINEAR_FORWARDING_TABLE, 0, block);
    assertThat(describe(toB)).isEmpty();
    assertThat(describe(toB.remoteLid(lids.get("s3")))).hasValue("s3");
    assertThat(describe(toB.remoteLid(lids.get("a mlx5_0")))).hasValue("a mlx5_0");

    Struct info = lab.get(route(1), Attribute.SWITCH_INFO, 0);
    lab.set(
        route(1), Attribute.SWITCH_INFO, 0, info.set(SwitchInfo.LINEAR_TOP, lids.get("s3") - 1));
    assertThat(describe(toB.remoteLid(lids.get("s3")))).as("above the top").isEmpty();
  }

  @Test
  void aDirectedRouteMayHaveALidRoutedLegAtEitherEnd() {
    Map<String, Integer> lids = lids();
    int own = lids.get("a mlx5_0");
    int b = lids.get("b mlx5_0");

    assertThat(describe(directed(route(6, 8)).set(Smp.DR_SLID, own).remoteLid(lids.get("s2"))))
        .hasValue("b mlx5_0");
    assertThat(describe(directed(route(1, 4)).set(Smp.DR_DLID, b))).hasValue("b mlx5_0");
    assertThat(
            describe(
                directed(route(4))
                    .set(Smp.DR_SLID, own)
                    .set(Smp.DR_DLID, b)
                    .remoteLid(lids.get("s1"))))
        .hasValue("b mlx5_0");
    assertThat(describe(directed(route(1, 3)).set(Smp.DR_DLID, b)))
        .as("the directed part must end on a switch")
        .isEmpty();
  }

  private Map<String, Integer> lids() {
    Map<String, Integer> lids = new HashMap<>();
    for (SubnetPort port : lab.sweep().subnet().orElseThrow().endPorts()) {
      lids.putIfAbsent(port.node().description(), port.lid());
    }
    return lids;
  }

  private static Mad directed(DirectedRoute route) {
    return Smp.request(new Mad(), Mad.GET, Attribute.NODE_DESCRIPTION, 0, route);
  }

  private Optional<String> describe(Mad request) {
    return lab.exchange(request).map(response -> NodeDescription.read(response.smpData()));
  }
}
