package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.management.event.NodeId;
import dev.weft.session.events.EventRing;
import dev.weft.session.events.Journal;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.SpecReader;
import dev.weft.simulator.Simulation;
import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrafficTest {
  private static final String FAULTY =
      """
      generate: {fat_tree: {radix: 8, levels: 3}}
      sm: [{host: node0001, priority: 2}, {host: node0100}]
      scenario:
        - {at: 0s, traffic: {pattern: permutation, size: 3MB}}
        - traffic: {pattern: uniform, sl: 1, load: 20%, size: 500kB}
        - traffic: {pattern: allreduce, hosts: "node[0001-0016]", size: 1MB, sl: 2}
        - {at: 30us, link_down: "leaf01:8", for: 20ms}
        - {at: 40us, mad_loss: {share: 5%}, for: 10ms}
        - {at: 60us, reboot: core01}
        - {at: 70us, expect: {attribute: NodeInfo, port: node0077, fields: {NumPorts: 1}}}
        - {at: 2ms, traffic: {pattern: shift, operation: read, size: 1MB}}
      """;

  @TempDir private Path folder;

  @Test
  void threadsChangeNoByteOfTheReport() throws IOException {
    Path file = Files.writeString(folder.resolve("faulty.yaml"), FAULTY);

    List<String> reports =
        Stream.of(1, 2, 4)
            .map(threads -> Weft.run("run", file, "--json", "--threads", threads).out())
            .toList();

    assertThat(reports).containsOnly(reports.get(0));
    assertThat(new ObjectMapper().readTree(reports.get(0)).at("/traffic/retransmissions").asLong())
        .isPositive();
    assertThat(Weft.run("run", file, "--json", "--seed", 2).out()).isNotEqualTo(reports.get(0));
  }

  @Test
  void thatScenarioIsReallySharedAmongThreads() throws IOException {
    FabricSpec spec = new SpecReader(warning -> {}).parse(FAULTY, "faulty.yaml");
    try (Simulation simulation =
        new Simulation(spec.topology(), spec.model(), 1, 4, new EventRing(List.of()))) {
      simulation.operate(
          (testbed, done) -> {
            ScenarioPlayer player =
                new ScenarioPlayer(
                    testbed, new Journal(NodeId::description), verdict -> {}, failure -> {});
            player.start(
                spec.newPlan().schedule(spec.scenario().orElseThrow()),
                spec.managers(),
                steps -> {
                  steps.run();
                  player.whenSettled(() -> done.accept(true));
                });
          });

      assertThat(simulation.sharedWindows()).isGreaterThan(1_000);
    }
  }

  @Test
  void aLossShowsInTheStatusTheSummaryAndTheJson() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("lossy.yaml"),
            """
            switches: {hub: {ports: 4}}
            hosts: {"h[1-3]": {}}
            links: ["h[1-3] -- hub"]
            model: ideal
            scenario:
              - traffic: {from: h1, to: h2, size: 20MB}
              - {at: 1s, set_route: {switch: hub, to: h3, port: 255}}
              - traffic: {pattern: uniform, hosts: [h2, h3]}
            """);

    assertThat(Weft.run("run", file).status()).isOne();
    assertThat(Weft.run("run", file).out())
        .contains("LOST        1 MB of the 2 MB sent", "Busiest   99.9%  h1/mlx5_0:1 -> hub:1");
    JsonNode steps =
        new ObjectMapper().readTree(Weft.run("run", file, "--json").out()).at("/traffic/steps");
    assertThat(steps.at("/0/busiest_links/0/busy").asDouble()).isGreaterThan(0.99);
    assertThat(steps.at("/1/bytes_lost").asLong()).isEqualTo(1_000_000);
    assertThat(steps.at("/1/failures/0").asText()).startsWith("h2/mlx5_0:1 lost 1 MB");
  }

  @Test
  void flagsStandForAStep() throws IOException {
    Path fabric = Project.ROOT.resolve("examples/first-fabric.yaml");

    JsonNode traffic =
        new ObjectMapper()
            .readTree(
                Weft.run(
                        "run",
                        fabric,
                        "--json",
                        "--traffic",
                        "incast",
                        "--to",
                        "node03",
                        "--size",
                        "40KiB")
                    .out())
            .get("traffic");

    assertThat(traffic.get("flows_completed").asInt()).isEqualTo(15);
    assertThat(traffic.get("packets_delivered").asInt()).isEqualTo(150);
    assertThat(traffic.get("deadlock").isBoolean()).isTrue();
    assertThat(traffic.at("/busiest_links/0/to").asText()).isEqualTo("node03/mlx5_0:1");
    assertThat(Weft.run("run", fabric, "--traffic", "shift").out())
        .contains("shift: 16 of 16 flows completed", "latency", "Busiest");
    assertThat(Weft.run("run", fabric, "--size", "1MB").err())
        .contains("--size: this needs --traffic");
    assertThat(Weft.run("run", fabric, "--traffic", "shift", "--size", "big").err())
        .contains("--size: 'big' is not a size");
    assertThat(Weft.run("run", fabric, "--traffic", "shift", "--size", "64.000").err())
        .contains("'64.000' is ambiguous");
    assertThat(
            Weft.run(
                    "run", fabric, "--traffic", "shift", "--hosts", "node01/mlx5_0,node09/mlx5_0:1")
                .out())
        .contains("2 of 2 flows completed");
  }

  @Test
  void aLinksShareIsRoundedOnce() throws IOException {
    Path qos = Weft.example("qos.yaml");
    assertThat(
            Weft.json(Weft.ok("run", qos, "--model", "ideal", "--json")).findValuesAsText("busy"))
        .contains("0.9995");
    assertThat(
            Weft.ok("run", qos, "--model", "ideal")
                .lines()
                .filter(line -> line.contains("Busiest")))
        .last()
        .asString()
        .contains(" 99.9%");
  }
}
