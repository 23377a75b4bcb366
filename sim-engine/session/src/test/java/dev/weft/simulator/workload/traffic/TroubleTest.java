package dev.weft.simulator.workload.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.session.scenario.script.Rig;
import dev.weft.topology.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Traffic on a fabric that is not well. */
class TroubleTest {
  private static final String RING =
      """
      switches: {"ring[1-5]": {ports: 4}}
      hosts: {"node[1-5]": {}, "twin[1-5]": {}}
      links:
        - node[1-5] -- ring[1-5]:1
        - twin[1-5] -- ring[1-5]:4
        - ring[1-4]:2 -- ring[2-5]:3
        - ring5:2 -- ring1:3
      sm: {routing: minhop}
      """;

  @TempDir private Path folder;

  @Test
  void aDeadlockIsReportedOnceAndThenClearedByTheLifetime() {
    TrafficReport report =
        ArithmeticTest.play(
            RING,
            "traffic: {pattern: shift, distance: 3, sl: 5, size: 4MB}",
            "{within: 200us, expect: {traffic: all, deadlock: true}}",
            "{at: 1070ms, expect: {counter: PortXmitDiscards, port: \"ring[1-5]:3\", value: 0}}",
            "{at: 1080ms, expect: {counter: PortXmitDiscards, port: \"ring1:3\", value: \"> 0\"}}");

    assertThat(report.deadlocks())
        .containsExactly(
            List.of("ring1:3 VL5", "ring5:3 VL5", "ring4:3 VL5", "ring3:3 VL5", "ring2:3 VL5"));
    assertThat(report.failures())
        .hasSize(10)
        .allMatch(why -> why.endsWith("the retries are used up"));
  }

  @Test
  void aLongStallIsNoDeadlock() {
    TrafficReport report =
        ArithmeticTest.play(
            """
        switches: {"leaf[1-2]": {ports: 40}}
        hosts: {sink: {}, "node[01-40]": {}}
        links:
          - {ends: "sink -- leaf1:39", rate: 1xSDR}
          - node[01-30] -- leaf1:[1-30]
          - node[31-40] -- leaf2:[1-10]
          - leaf1:40 -- leaf2:40
        """,
            "traffic: {pattern: incast, to: sink, size: 200kB, ack_timeout: 18}");

    assertThat(report.total().latencyNs().max()).isGreaterThan(1_000_000);
    assertThat(report.deadlocks()).isEmpty();
    assertThat(report.total().completed()).isEqualTo(40);
  }

  @Test
  void datagramsThatDeadlockDoNotHangTheRun() {
    TrafficReport report =
        ArithmeticTest.play(
            RING,
            "traffic: {pattern: shift, distance: 2, size: 4MB}",
            "traffic: {pattern: uniform, size: 100MB}");

    assertThat(report.deadlocks()).isNotEmpty();
    assertThat(report.total().failed()).isEqualTo(20);
  }

  @Test
  void aLostTailIsFoundByTheTimer() {
    FlowFigures flow =
        ArithmeticTest.play(
                RING,
                "traffic: {from: node2, to: node3, size: 1MB}",
                "{at: 10us, link_down: \"ring2:2\"}")
            .total();

    assertThat(flow.completed()).isOne();
    assertThat(flow.longestGapNs()).isBetween(4096L << 14, (4096L << 14) + 100_000);
    assertThat(flow.bytes()).isEqualTo(1_000_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {at: 10us, power_off: node2} | the adapter lost power
      {at: 10us, power_off: node3} | the retries are used up
      {at: 10us, link_down: node2} | the retries are used up
      {at: boot, power_off: node3} | node3/mlx5_0:1 has no LID
      """)
  void aFlowThatCannotCompleteSaysWhy(String fault, String why) {
    TrafficReport report = ArithmeticTest.play(RING, "traffic: {from: node2, to: node3}", fault);

    assertThat(report.failures())
        .singleElement()
        .asString()
        .startsWith("node2/mlx5_0:1 to node3/mlx5_0:1: ")
        .endsWith(why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      traffic: permutaton | did you mean 'permutation'
      traffic: {pattern: shift, size: 16M} | write 16MB or 16MiB
      traffic: {pattern: shift, size: 2TB} | is not between 1 and
      traffic: {pattern: shift, distance: 10} | a shift goes 9 at most
      traffic: {pattern: shift, to: node1} | 'to' does not go with the pattern shift
      traffic: {from: node1, to: node1} | would send to itself
      traffic: {from: node1, to: ring1} | ring1 is a switch
      traffic: {from: "node[1-2]", to: "node[3-5]"} | give as many of each
      traffic: {pattern: incast, to: "node[1-2]"} | an incast has one receiver
      traffic: {pattern: permutation, hosts: node1} | needs two hosts
      {at: boot, traffic: shift} | no traffic at boot
      expect: {traffic: all, completed: true} | no traffic has started
      """)
  void badStepsAreRefusedBeforeTheRun(String step, String cause) {
    assertThatThrownBy(() -> Rig.play(RING + "scenario:\n- " + step))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aUniformLoadTellsWhatWasLost() {
    Rig.passing(
        RING
            + """
          partitions: [{name: red, pkey: 0x10, full: "node[2-3]"}]
          scenario:
            - traffic: {pattern: uniform, hosts: "node[2-3]"}
            - {at: 1s, expect: {logged: "2 MB of the 2 MB sent did not arrive"}}
            - traffic: {pattern: uniform, hosts: "node[2-3]", pkey: 0x10}
            - {at: 2s, expect: {logged: "did not arrive", count: 1}}
          """);
  }

  @Test
  void aUniformLoadAccountsForEveryHost() {
    assertThat(
            ArithmeticTest.play(
                    RING, "power_off: node3", "traffic: {pattern: uniform, hosts: \"node[2-3]\"}")
                .failures())
        .containsExactly(
            "node3/mlx5_0:1 has no LID, or is not in the partition",
            "node2/mlx5_0:1 has nobody to send to");
    assertThat(
            ArithmeticTest.play(
                    RING,
                    "link_down: \"node[2-3]\"",
                    "traffic: {pattern: uniform, hosts: \"node[2-3]\", size: 1TB}")
                .failures())
        .hasSize(2)
        .allMatch(why -> why.endsWith("could not send all its datagrams"));
  }

  @Test
  void eachOfManyFlowsFromOnePortTimesOutByItsOwnTimer() throws IOException {
    Path flows =
        Files.write(
            folder.resolve("flows.txt"),
            IntStream.range(0, 20_000).mapToObj(i -> "node2 node3 1kB " + i + "us").toList());
    Rig.passing(
        RING
            + """
          model: ideal
          scenario:
            - link_down: node3
            - traffic: {file: '%s', ack_timeout: 13, retries: 1}
            - {at: 67109500ns, expect: {traffic: all, flows_failed: 1}}
            - {at: 77108500ns, expect: {traffic: all, flows_failed: 10000}}
            - {at: 88ms, expect: {traffic: all, flows_failed: 20000}}
          """
                .formatted(flows));
  }

  @Test
  void theDefaultRetriesOutlastTheRepairOfALargeTree() {
    FlowFigures flows =
        ArithmeticTest.play(
                "generate: {fat_tree: {radix: 16, levels: 3}}\n",
                "traffic: {pattern: shift, size: 100kB}",
                "{at: 2us, link_down: \"spine001:9\"}")
            .total();
    assertThat(flows.completed()).isEqualTo(1024);
    assertThat(flows.retransmissions()).isPositive();
  }
}
