package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import dev.weft.topology.Guids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} as a process, with a pipe or a terminal for its console. */
class ConsoleProcessTest {
  private static final Path FABRIC = Weft.example("first-fabric.yaml");

  @TempDir private Path folder;

  @Test
  void aFailedExpectationIsTheStatusAtQuit() throws IOException {
    Command.Result result =
        serve("\"$@\"", "--json")
            .input("Help\nexpect: {master: node02}\nQuit\nlink_down: leaf1\n")
            .run();
    assertThat(result.status()).isEqualTo(1);

    assertThat(result.out())
        .contains("FAILED", "mad_loss:", "PerformanceSet")
        .doesNotContain("link down: leaf1");
    for (String line : result.out().lines().toList()) {
      assertThat(Weft.json(line).has("text")).isTrue();
    }
  }

  @Test
  void aScriptsQuitWaitsForTheFilesExpectationsButNotForItsOtherSteps() throws IOException {
    Path fabric = withScenario("[{at: 1s, expect: {master: none}}, {at: 1h, reboot: leaf1}]");

    Command.Result result = serve(fabric, "\"$@\"").input("Quit\n").run();

    assertThat(result.out()).contains("FAILED: expected there is no master");
    assertThat(result.err()).isEmpty();
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void aTypedQuitAndASignalEndTheServerAtOnce() throws IOException {
    Path fabric = withScenario("{at: 1h, expect: {master: none}}");

    Command.Result typed =
        serve(fabric, "JAVA_TOOL_OPTIONS=-Dweft.typed=true \"$@\"").input("Quit\n").run();

    assertThat(typed.err()).contains("ended with 1 expectation undecided");
    assertThat(typed.status()).isZero();
    Path lines = Files.writeString(folder.resolve("lines"), "Quit\n");
    try (Daemon server = serve(fabric, "exec \"$@\" 2>&1 <" + lines).start()) {
      server.await("waiting for 1 expectation");
      assertThat(server.terminate()).isZero();
    }
  }

  @Test
  void outlivesItsInputAndKeepsTheStatusForASignal() throws IOException {
    Path lines =
        Files.writeString(
            folder.resolve("lines"), "link_down: leaf1:3, for: 300ms\nexpect: {reachable: true}\n");
    try (Daemon server = serve("exec \"$@\" <" + lines).start()) {
      server.await("FAILED");
      server.await("link up: leaf1:3");
      assertThat(server.terminate()).isEqualTo(1);
    }
  }

  /** {@code script} gives the shell a terminal, on which the lines have been typed ahead. */
  @Test
  void runsAsABackgroundJobAndReadsOnceInTheForeground() throws IOException {
    Files.writeString(
        folder.resolve("job"),
"""
set -m
JAVA_TOOL_OPTIONS=-Dweft.typed=true %s >log &
until grep -qs ready log; do sleep 0.05; done
sleep 0.5
jobs
grep -c 'link down' log
fg >/dev/null
echo "status $?"
"""
            .formatted(
                Weft.process("serve", FABRIC).stream()
                    .map(word -> "'" + word + "'")
                    .collect(Collectors.joining(" "))));
    String screen =
        Command.of(Peers.tool("script"), "-qec", "bash job", "/dev/null")
            .in(folder)
            .env("XDG_RUNTIME_DIR", folder)
            .input("link_down: leaf1:3\nQuit\n")
            .run()
            .outOrFail();
    assertThat(screen).contains("Running", "\n0\r", "status 0");
    assertThat(folder.resolve("log")).content().contains("link down: leaf1:3");
  }

  @Test
  void refusesStepsByNameOnHardware() throws IOException {
    try (ServedFabric fabric = new ServedFabric(FABRIC, folder, "--no-sm")) {
      Command.Result result =
          fabric
              .weft("serve", "--hardware", "--apply")
              .input("at: 1s, power_off: leaf1\nunlink \"leaf1\"\nQuit\n")
              .run();
      assertThat(result.err())
          .contains(
              "stdin:1: 'power_off' is for simulation", "stdin:2: 'Unlink' is for simulation");
      assertThat(result.status()).isEqualTo(2);
    }
  }

  @Test
  void checkAndTraceSeeTheFabricAsItIsNow() throws IOException {
    Command.Result result =
        serve("\"$@\"")
            .input(
                "check\nlink_down: node09\nWait 0.2\nCheck # again\ntrace node01 \"node16\"\ntrace node01 node09\nQuit\n")
            .run();

    assertThat(result.outOrFail())
        .containsSubsequence(
            "first-fabric: no findings",
            "link down: node09",
            "error missing_node",
            "node01/mlx5_0:1 to node16/mlx5_0:1: delivered",
            "to node09: link down");
  }

  @Test
  void aQuestionIsOneLineOfJsonOrIsRefusedByItsLine() throws IOException {
    Command.Result result =
        serve("\"$@\"", "--json")
            .input("trace node01\ntrace node01 ndoe16\ntrace 1 node16\nQuit\n")
            .run();

    assertThat(result.err())
        .contains("stdin:1: expected trace FROM TO", "stdin:2: ", "did you mean 'node16'");
    JsonNode last = Weft.json(result.out().lines().reduce((earlier, later) -> later).orElseThrow());
    assertThat(last.get("kind").asText()).isEqualTo("trace");
    assertThat(last.at("/result/outcome").asText()).isEqualTo("delivered");
    assertThat(result.status()).isEqualTo(2);
  }

  @Test
  void onHardwareItAnswersAfterTheFirstSweepAndTellsNamesakesApart() throws IOException {
    Path namesakes =
        Files.writeString(
            folder.resolve("namesakes.yaml"),
            """
            switches: {"s[1-2]": {ports: 4, description: "MF0;switch:MQM8700/U1"}}
            hosts: {a: {}, b: {}}
            links: [a -- s1:1, b -- s2:1, "s1:[3-4] -- s2:[3-4]"]
            """);
    Files.writeString(folder.resolve("lines"), "check\ntrace a b\n");
    try (ServedFabric fabric = new ServedFabric(namesakes, folder, "--no-sm");
        Daemon weft =
            fabric
                .command(
                    "sh",
                    Stream.concat(
                            Stream.of("-c", "exec \"$@\" <lines", "sh"),
                            Weft.process("serve", "--hardware", "--apply", "--state", "lids")
                                .stream())
                        .toArray())
                .start()) {
      weft.await(": no findings");
      weft.await("a/mlx5_0:1 to b/mlx5_0:1: delivered");
      fabric.play("link_down: s1:4");

      weft.await(
          "link lost: S-" + Guids.digits(fabric.topology().nodes().get(0).guid()) + ":4 -- S-");
      assertThat(weft.terminate()).isZero();
    }
  }

  @Test
  void withoutNativeCallsTheConsoleAndExecStillWork() throws IOException {
    String noFolder = "JAVA_TOOL_OPTIONS='-Dweft.typed=true -Djffi.extract.dir=/proc/none' ";
    assertThat(serve(noFolder + "\"$@\"").input("Quit\n").run().status()).isZero();
    Command.Result exec =
        Command.of(Weft.process("exec", FABRIC, "--", "no-such-tool").toArray())
            .env("JAVA_TOOL_OPTIONS", "-Djffi.extract.dir=/proc/none")
            .run();

    assertThat(exec.err()).contains("cannot run no-such-tool");
    assertThat(exec.status()).isIn(126, 127);
  }

  @Test
  void aScriptWithABadLineDoesNotPass() throws IOException {
    Command.Result result =
        serve("\"$@\"").input("expect: {reachble: true}\nexpect: {reachable: true}\nQuit\n").run();
    assertThat(result.err()).contains("stdin:1: ");
    assertThat(result.out()).contains("as expected");
    assertThat(result.status()).isEqualTo(2);
  }

  @Test
  void aSlipAtATerminalCountsOnlyInAFileThatIsIncluded() throws IOException {
    Path script = Files.writeString(folder.resolve("script"), "nonsense\n");
    assertThat(statusAfterTyping("nonsense")).isZero();
    assertThat(statusAfterTyping("!" + script)).isEqualTo(2);
  }

  private int statusAfterTyping(String line) throws IOException {
    return serve("JAVA_TOOL_OPTIONS=-Dweft.typed=true \"$@\"")
        .input(line + "\nQuit\n")
        .run()
        .status();
  }

  private Path withScenario(String steps) throws IOException {
    return Files.writeString(
        folder.resolve("fabric.yaml"), Files.readString(FABRIC) + "scenario: " + steps);
  }

  private Command serve(String shellLine, Object... flags) {
    return serve(FABRIC, shellLine, flags);
  }

  private Command serve(Path fabric, String shellLine, Object... flags) {
    return Command.of(
            Stream.of(
                    List.of("sh", "-c", shellLine, "sh"),
                    Weft.process("serve", fabric),
                    List.of(flags))
                .flatMap(List::stream)
                .toArray())
        .env("XDG_RUNTIME_DIR", folder);
  }
}
