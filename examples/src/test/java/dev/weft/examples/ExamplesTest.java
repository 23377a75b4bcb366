package dev.weft.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.testing.Command;
import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
  private static final Path FOLDER = Project.ROOT.resolve("examples");

  /** These have no scenario. Every other example checks itself. */
  private static final Map<String, Integer> LINKS =
      Map.of(
          "first-fabric.yaml",
          32,
          "storage-lab.yaml",
          12,
          "linux-host.yaml",
          4,
          "gpu-pod.yaml",
          2048,
          "fat-tree.yaml",
          3 * 11_664);

  private record Run(int status, JsonNode report, String err) {}

  @TempDir private Path folder;

  static List<String> examples() {
    return Stream.of(FOLDER.toFile().list()).filter(name -> name.endsWith(".yaml")).toList();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void passesAndEndsWithEveryLinkActive(String name) throws IOException {
    Run run = run(FOLDER.resolve(name));

    assertThat(run.report.at("/expectations/failures")).isEmpty();
    assertThat(run.err).isEmpty();
    assertThat(run.status).isZero();
    assertThat(run.report.get("active_links")).isEqualTo(run.report.get("links"));
    if (LINKS.containsKey(name)) {
      assertThat(run.report.get("links").asInt()).isEqualTo(LINKS.get(name));
    } else {
      assertThat(run.report.at("/expectations/passed").asInt()).isPositive();
    }
  }

  /** Each line takes away what an example is about, by one more step or one changed word. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          adaptive-failover.yaml | adaptive_routing: true | adaptive_routing: false | of 8 flows have completed
          adaptive-incast.yaml | adaptive_routing: true | adaptive_routing: false | fastest_flow is 19
          adaptive-incast.yaml | sm: {host: peer} | sm: {host: peer, adaptive_routing: true} | slowest_flow is 3
          congestion-control.yaml | congestion_control: true | congestion_control: false | slowest_flow is 5
          credit-loop.yaml | routing: minhop | routing: auto | there has been no deadlock
          credit-loop.yaml | routing: auto} | routing: minhop} | 0 of 10 flows have completed
          failure-under-load.yaml | scenario: | scenario:;  - {at: 1ms, stop_sm: node1} | of 8 flows have completed
          gpu-cluster.yaml | rate: 1xNDR | rate: 4xNDR | throughput is 6
          link-failure.yaml | scenario: | scenario:;  - {at: 0.5s, stop_sm: node1} | does not reach
          link-failure.yaml | scenario: | scenario:;  - {at: 0s, mad_loss: {attribute: Notice}} | there are 0
          partitions.yaml | full: store, limited: "red[1-2],blue[1-2]" | full: "store,red[1-2],blue[1-2]" | red1/mlx5_0:1 reaches blue1
          partitions.yaml | scenario: | scenario:;  - {at: 2s, reject_sets: {port: "leaf2,red2", attribute: P_KeyTable}} | red2/mlx5_0:1 reaches blue1
          partitions.yaml | - {host: admin2, priority: 5} | # no standby | the SA does not answer
          qos.yaml          | "0:64,1:192"                  | "0:64,1:64"                                           | throughput is 99
          qos.yaml          | high_limit: 255               | high_limit: 0                                         | slowest_flow is 9
          qos.yaml          | 2, drop]                      | 2, 0]                                                 | flows_failed is 0
          sm-failover.yaml | - {host: node4, priority: 5} | # no standby | there is no master
          sm-failover.yaml | start_sm: node1 | start_sm: {host: node1, priority: 1} | the master is node4
          sm-failover.yaml | - join_broadcast | # join_broadcast | it has 0
          split-cable.yaml | scenario: | scenario:;  - {at: 1ms, stop_sm: initiator} | target/mlx5_0:1 has no LID
          split-cable.yaml | count: 1, | count: 1000, | target/mlx5_0:1 has no LID
          srp-alua.yaml | controller_failover: a, | controller_failover: "a,b", | no path is active
          srp-failover.yaml | mapping: one-to-one | mapping: {from: "mlx5_0:1", to: "array/mlx5_0:1"} | no path is left
          srp-failover.yaml | fast_io_fail_tmo: 500ms | fast_io_fail_tmo: off | latency_max is 4
          srp-failover.yaml | reconnect_delay: 1s | reconnect_delay: 1min | there are 1 such disks
          srp-port-mapping.yaml | mapping: one-to-one | mapping: all | there are 32 such disks
          srp-port-mapping.yaml | volume: vol3, | volume: vol1, | at initiator/mlx5_0:2 it is 0
          srp-port-mapping.yaml | volume: vol3, | volume: "vol[2-3]", | at initiator/mlx5_0:1 it is 2
          unknown-mkey.yaml | protection: 2, lease: 60s | protection: 2 | level2/mlx5_0:1 is Init
          unknown-mkey.yaml | protection: 1, | protection: 0, | level1/mlx5_0:1 is Active
          """)
  void failsWithoutTheBehaviourThatItChecks(String name, String before, String after, String actual)
      throws IOException {
    String original = Files.readString(FOLDER.resolve(name));
    assertThat(original).containsOnlyOnce(before);

    Run run =
        run(
            Files.writeString(
                folder.resolve(name), original.replace(before, after.replace(';', '\n'))));

    assertThat(run.status).as(run.err).isEqualTo(1);
    assertThat(run.report.at("/expectations/failures").findValuesAsText("actual"))
        .anyMatch(text -> text.contains(actual));
  }

  private static Run run(Path file) throws IOException {
    Command.Result run = InProcess.weft("run", file, "--json");
    return new Run(run.status(), new ObjectMapper().readTree(run.out()), run.err());
  }
}
