package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmState;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.routing.RoutingPlan;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import dev.weft.simulator.TamperedPort;
import dev.weft.testing.FullTrees;
import dev.weft.topology.Lids;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import dev.weft.topology.Speed;
import dev.weft.topology.Topology;
import dev.weft.topology.Width;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.generate.Torus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The subnet manager on healthy fabrics, judged by what the devices hold afterwards. */
class BringUpTest {
  static Stream<Rate> everyRate() {
    return Arrays.stream(Width.values())
        .flatMap(width -> Arrays.stream(Speed.values()).map(speed -> new Rate(width, speed)));
  }

  @ParameterizedTest
  @MethodSource("everyRate")
  void aLinkRunsAtItsRateWhetherThePortsOrTheCableSetIt(Rate rate) {
    String fabric =
        """
        switches:
          s: {ports: 2, rate: 12xXDR}
        hosts:
          a: {rate: %1$s}
          b: {rate: 12xXDR}
        links:
          - a -- s:1
          - {ends: "b -- s:2", rate: %1$s}
        """;
    try (Lab lab = Lab.of(fabric.formatted(rate))) {
      assertUp(lab);
      assertThat(subnet(lab).linkedPorts())
          .hasSize(4)
          .allMatch(port -> port.rate().equals(Optional.of(rate)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "switches: {s: {ports: 4}}",
        "{hosts: {a: {}, b: {}}, links: [a -- b]}",
        "{switches: {s: {ports: 4, enhanced_port0: false}}, links: ['s:1 -- s:2']}",
        "{switches: {s: {ports: 254}}, hosts: {a: {}}, routers: {r: {}}, links: ['a -- s:254', 'r -- s:1']}",
      })
  void theSmallestFabricsComeUp(String fabric) {
    try (Lab lab = Lab.of(fabric)) {
      assertUp(lab);
      assertThat(subnet(lab).nodes()).hasSameSizeAs(lab.topology().nodes());
    }
  }

  @Test
  void validLidsAreKeptAndClashesAreMoved() {
    String fabric =
        """
        switches:
          s: {ports: 8, lid: 900}
        hosts:
          a: {lid: 40}
          b: {lid: 40}
          c: {lid: 16, lmc: 2}
          d: {lid: 33, lmc: 1}
          e: {}
        links:
          - a,b,c,d,e -- s:[1-5]
        """;
    try (Lab lab = Lab.of(fabric)) {
      assertUp(lab);
      assertThat(subnet(lab).endPorts())
          .extracting(port -> port.lid() + "/" + port.lmc())
          .containsExactly("40/0", "900/0", "1/0", "16/2", "2/1", "4/0");
      assertThat(subnet(lab).endPorts()).allMatch(port -> port.info().get(PortInfo.SM_LID) == 40);
    }
  }

  @Test
  void bothEndsOfALinkGetTheSmallerMtu() {
    try (Lab lab = Lab.of("{hosts: {a: {mtu: 1024}, b: {}}, links: [a -- b]}")) {
      assertUp(lab);
      assertThat(subnet(lab).linkedPorts())
          .extracting(port -> port.info().get(PortInfo.NEIGHBOR_MTU))
          .containsExactly(3, 3);
    }
  }

  @Test
  void everyLidOfEveryPortAnswersFromEveryHost() {
    SmSettings settings = Lab.settings("lmc: 2");
    try (Lab lab = Lab.of(FullTrees.fatTree(4, 3).topology(Rate.DEFAULT, Mtu.DEFAULT))) {
      Subnet subnet = lab.sweep(settings, UnaryOperator.identity()).subnet().orElseThrow();
      assertThat(subnet.endPorts())
          .allMatch(port -> port.lmc() == (port.node().isSwitch() ? 0 : 2));
      for (Node host : lab.topology().nodes().stream().filter(Node::isHostAdapter).toList()) {
        for (SubnetPort port : subnet.endPorts()) {
          for (int lid = port.lid(); lid < port.lid() + (1 << port.lmc()); lid++) {
            Mad request = Smp.request(new Mad(), Mad.GET, Attribute.NODE_INFO, 0, lid);
            assertThat(
                    lab.on(host.name())
                        .exchange(request)
                        .map(r -> r.smpData().getLong(NodeInfo.PORT_GUID)))
                .hasValue(port.guid());
          }
        }
      }
    }
  }

  @Test
  void theSwitchesHoldTheComputedTablesAndEachBlockTravelled() {
    try (Lab lab = Lab.of(FullTrees.fatTree(8, 3).topology(Rate.DEFAULT, Mtu.DEFAULT))) {
      AtomicInteger blocks = new AtomicInteger();
      Predicate<Mad> count =
          mad ->
              blocks.addAndGet(
                      mad.get(Mad.ATTRIBUTE) == Attribute.LINEAR_FORWARDING_TABLE.id() ? 1 : 0)
                  >= 0;
      RoutingPlan computed =
          lab.sweep(SmSettings.DEFAULT, port -> new TamperedPort(port, count, mad -> true))
              .routes()
              .orElseThrow()
              .tables();

      assertThat(blocks).as("208 LIDs in 80 switches").hasValue(4 * 80);
      List<SwitchTables> held = lab.survey().tables();
      for (int sw = 0; sw < 80; sw++) {
        for (int lid = 1; lid <= 208; lid++) {
          assertThat(held.get(sw).outputPort(lid)).isEqualTo(computed.port(sw, lid)).isLessThan(9);
        }
      }
    }
  }

  @Test
  void theHighestPriorityBecomesMasterAndSeparateSubnetsEachHaveOne() {
    FabricFile file =
        Lab.file(
            """
            switches: {s: {ports: 4}}
            hosts: {a: {}, b: {}, c: {}, x: {}, y: {}}
            links: ["a,b,c -- s:[1-3]", x -- y]
            sm: [{host: a, priority: 1}, {host: b, priority: 9}, {host: c}, {host: y}]
            """);
    try (Lab lab = Lab.of(file.topology())) {
      assertThat(lab.simulation().bringUp(PlacedSm.in(file)))
          .extracting(
              sweep ->
                  sweep.rival().map(rival -> rival.port().node().description()).orElse("master"))
          .containsExactly("b mlx5_0", "master", "b mlx5_0", "master");
      assertThat(lab.inactiveLinks()).isEmpty();
    }
  }

  @Test
  void aMasterIsNotOverruled() {
    try (Lab lab = Lab.of("{hosts: {a: {}, b: {}}, links: [a -- b]}")) {
      lab.on("a").sweep();
      SmSettings higher = Lab.settings("priority: 15, lmc: 3");
      assertThat(lab.on("b").sweep(higher, UnaryOperator.identity()).rival().map(PeerSm::state))
          .hasValue(SmState.MASTER);
      assertThat(subnet(lab).endPorts()).allMatch(port -> port.lmc() == 0);
    }
  }

  @Test
  void theResultDependsNeitherOnThreadsNorOnTheWindow() {
    Topology torus = new Torus(List.of(4, 3), 2).topology(Rate.DEFAULT, Mtu.DEFAULT);
    List<List<String>> timelines = new ArrayList<>();
    List<byte[]> tables = new ArrayList<>();
    for (int[] threadsAndWindow : new int[][] {{1, 8}, {4, 8}, {1, 1}, {1, 100}}) {

      try (Lab lab = new Lab(torus, 5, threadsAndWindow[0])) {
        SmSettings settings = Lab.settings("max_outstanding_smps: " + threadsAndWindow[1]);
        tables.add(
            lab.sweep(settings, UnaryOperator.identity())
                .routes()
                .orElseThrow()
                .tables()
                .lft(7)
                .toByteArray());
        timelines.add(lab.timeline());
      }
    }
    assertThat(timelines.get(1)).isEqualTo(timelines.get(0)).isNotEqualTo(timelines.get(2));
    assertThat(tables).allMatch(table -> Arrays.equals(table, tables.get(0)));
  }

  private static void assertUp(Lab lab) {
    assertThat(lab.sweep().problems()).isEmpty();
    assertThat(lab.inactiveLinks()).isEmpty();
    assertThat(subnet(lab).endPorts()).allMatch(port -> port.lid() != Lids.NONE);
  }

  private static Subnet subnet(Lab lab) {
    return lab.survey().subnet().orElseThrow();
  }
}
