package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs as the commands take and show them. */
class JobTest {
  private static final Path FABRIC = Weft.example("first-fabric.yaml");
  private static final String GOAL =
      """
      num_ranks 3
      rank 0 {
      a: calc 100000
      b: send 1000000b to 2
      b requires a
      send 0b to 2 tag 1
      }
      rank 2 {
      recv 1000000b from 0
      recv 0b from -1 tag 1
      }
      """;

  @TempDir private Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path fabricWith(String more) throws IOException {
    return write("fabric.yaml", Files.readString(FABRIC) + more);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      --job alreduce | --job: 'alreduce' is not one of
      --job none.goal | --job: there is no file
      --job allreduce --ranks 17 | --ranks: the job needs 17 ranks, but there is room for 16
      --job allreduce --ranks-per-host 0 | --ranks-per-host: expected a whole number
      --job allreduce --placement rando | --placement: 'rando' is not packed
      --job allreduce --hosts leaf1 | --hosts: leaf1 is not a host
      --job allgather --algorithm tree | --algorithm: allgather has no tree
      --job allreduce --iterations x | --iterations: expected a whole number
      --job allreduce --size 2MB..1MB | --size: '2MB..1MB' must run
      --job allreduce --messages 2 | --messages: this goes with --traffic, not with --job
      --job allreduce --traffic shift | --job: give --job or --traffic
      --traffic shift --ranks 2 | --ranks: this needs --job
      --size 1MB | --size: this needs --traffic or --job
      --job allreduce --hardware | --job is for simulation, not for --hardware
      """)
  void aBadFlagIsNamed(String flags, String message) {
    Weft result =
        Weft.run(Stream.concat(Stream.of("run", FABRIC), Stream.of(flags.split(" "))).toArray());

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void aGoalFileRunsForItsIterations() throws IOException {
    JsonNode job =
        Weft.json(
                Weft.ok("run", FABRIC, "--job", write("a.goal", GOAL), "--iterations", 3, "--json"))
            .at("/jobs/0");

    assertThat(job.get("completed").asBoolean()).isTrue();
    assertThat(job.get("ranks").asInt()).isEqualTo(3);
    assertThat(job.get("network_bytes").asLong()).isEqualTo(3_000_000);
    // The computation, and 1 MB at 25 GB/s.
    assertThat(job.get("time_ns").asLong()).isBetween(3 * 140_000L, 3 * 155_000L);
    assertThat(job.at("/results/0/time_ns").asLong()).isBetween(140_000L, 155_000L);
  }

  @Test
  void aBadGoalFileIsRefusedBeforeAnythingRuns() throws IOException {
    Path binary = Files.write(folder.resolve("a.bin"), new byte[] {0x7f, 0x10, 0, 0, 0, 0, 0, 0});
    Map.of(
            binary,
            "a.bin: this is binary",
            write("b.goal", GOAL.replace("ranks 3", "ranks 17")),
            "b.goal:1: the job needs 17 ranks",
            write("c.goal", GOAL.replace("send 0b", "// ")),
            "c.goal:10: no send matches")
        .forEach(
            (file, message) -> {
              Weft result = Weft.run("run", FABRIC, "--job", file);
              assertThat(result.status()).isEqualTo(2);
              assertThat(result.err()).contains(message);
              assertThat(result.out()).isEmpty();
            });
  }

  /** Rank 1's message would come first on an ideal network, but is long. */
  @Test
  void aRaceThatGoesWrongOnTheFabricFailsTheJob() throws IOException {
    Weft result =
        Weft.run(
            "run",
            FABRIC,
            "--job",
            write(
                "race.goal",
                """
        num_ranks 3
        rank 0 {
        recv 9000000b from -1
        recv 1b from 2
        }
        rank 1 { send 9000000b to 0 }
        rank 2 {
        a: calc 5000
        b: send 1b to 0
        b requires a
        }
        """));

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).contains("FAILED", "race.goal:4: no send matches");
  }

  @Test
  void aGoalFileIsAnInput() throws IOException {
    Path goal = write("a.goal", GOAL);
    Path fabric = fabricWith("scenario: [{job: {goal: a.goal}}]\n");
    Path exported = Files.createDirectory(folder.resolve("elsewhere")).resolve("copy.yaml");

    assertThat(Weft.run("run", fabric, "--flows", goal).status()).isEqualTo(2);
    assertThat(Weft.run("run", FABRIC, "--job", goal, "--report", goal).status()).isEqualTo(2);
    assertThat(goal).hasContent(GOAL);
    Weft.ok("export", fabric, "--to", "yaml", "-o", exported);
    assertThat(Weft.ok("run", exported)).contains("goal: 3 ranks on 3 hosts, completed");
  }

  @Test
  void aHealthyJobShowsItsTableAndNotItsFlows() throws IOException {
    Path page = folder.resolve("page.html");
    Object[] run = {
      "run", FABRIC, "--job", "allreduce", "--algorithm", "tree", "--size", "32MB", "--ranks", 8
    };

    assertThat(Weft.ok(Stream.concat(Stream.of(run), Stream.of("--report", page)).toArray()))
        .containsPattern("32000000 +allreduce +8 +tree")
        .contains("none stands out")
        .doesNotContain("Traffic", "Hot spot");
    JsonNode data =
        Weft.json(Files.readString(page).split("type=\"application/json\">|</script>")[1]);
    assertThat(data.get("summary").asText()).contains("busbw (GB/s)");
    assertThat(data.at("/drawing/series")).isNotEmpty();
    assertThat(data.at("/drawing/links")).anyMatch(link -> link.at("/2/2").asInt() > 500);
    assertThat(data.get("remarks").findValuesAsText("id")).doesNotContain("congestion");
  }

  @Test
  void aSlowCableIsNamed() throws IOException {
    Path fabric =
        write(
            "slow.yaml",
            """
        switches: {s: {ports: 8}}
        hosts: {"h[1-8]": {}}
        links: ["h[1-5,7-8] -- s:[1-5,7-8]", {ends: "h6 -- s:6", rate: 1xHDR}]
        """);

    assertThat(
            Weft.ok("run", fabric, "--job", "allreduce", "--algorithm", "ring", "--size", "16MB"))
        .containsPattern("slow rank +5 on h6/mlx5_0 took")
        .containsPattern("busiest .*h6/mlx5_0:1");
  }

  @Test
  void aHostThatLosesPowerFailsItsJob() throws IOException {
    Weft result =
        Weft.run(
            "run",
            fabricWith(
                "scenario: [{job: {collective: allreduce, size: 16MB}}, {at: 100us, power_off: node05}]\n"));

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .contains(
            "FAILED after", "job 'allreduce' failed: rank 4 is on node05/mlx5_0, which lost power");
  }

  @Test
  void jobsShareAFabricWithStorageAndTrafficOnAnyNumberOfThreads() throws IOException {
    write("a.goal", GOAL);
    Path fabric =
        fabricWith(
            """
        srp: {targets: {port: node16, luns: 1GiB}}
        scenario:
          - {srp_connect: node01}
          - {after: settled, io: {name: disk, from: node01, duration: 1ms}}
          - {job: {name: one, collective: allreduce, size: 4MB, placement: random}}
          - {job: {name: two, collective: all-to-all, size: 2MB, hosts: "node[05-12]"}}
          - {job: {goal: a.goal, hosts: "node[07-09]"}}
          - {traffic: {name: job 1, from: node02, to: node10}}
        """);
    String json = Weft.ok("run", fabric, "--json", "--threads", 1);

    assertThat(Weft.ok("run", fabric, "--json", "--threads", 3)).isEqualTo(json);
    assertThat(Weft.json(json).at("/io/0/bytes").asLong()).isPositive();
    assertThat(Weft.ok("run", fabric))
        .contains(
            "one: 15 ranks on 15 hosts, completed",
            "two: 8 ranks on 8 hosts, completed",
            "Traffic  job 1:")
        .doesNotContain("Traffic  job one");
  }

  @Test
  void theConsoleStartsAndJudgesAJob() throws IOException {
    try (ServedFabric fabric = new ServedFabric(FABRIC, folder)) {
      fabric.play(
          "job: {collective: allgather, size: 1MB}\nwithin: 1s, expect: {job: allgather, completed: true}");
      assertThat(fabric.console("job: {collective: allgather, ranks: 99}"))
          .contains("stdin:1: the job needs 99 ranks");
      fabric.console("expect: {job: allgather, time: '< 1us'}");
      assertThat(fabric.log()).anyMatch(line -> line.contains("time is"));
    }
  }
}
