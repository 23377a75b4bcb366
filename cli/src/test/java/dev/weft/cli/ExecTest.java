package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code exec} and {@code serve} as processes. */
class ExecTest {
  private static final Path FABRIC = Weft.example("first-fabric.yaml");

  /** Where the servers of this test have their sockets. */
  @TempDir private Path runtime;

  @TempDir private Path cache;

  @Test
  void execPassesOnItsCommandsWordsStreamsAndStatus() {
    String script =
        "cat; echo \"$@\" >&2; \"$0\" -D nodedesc 0; test -f \"$WEFT_UMAD_LIBRARY\" && exit 42";
    Command.Result result =
        weft(
                "exec",
                "--on",
                "node09",
                FABRIC,
                "--",
                "sh",
                "-c",
                script,
                Peers.tool("smpquery"),
                "--help",
                "--",
                "a  b")
            .env("SIM_HOST", "node02")
            .input("typed\n")
            .run();
    assertThat(result.out()).startsWith("typed\nNode Description").endsWith("node09 mlx5_0\n");
    assertThat(result.err()).isEqualTo("--help -- a  b\n");
    assertThat(result.status()).isEqualTo(42);
    assertThat(runtime).isEmptyDirectory();
  }

  @Test
  void execPassesOnSignalsAndServesUntilItsCommandEnds() throws IOException {
    String script =
        "trap 'echo reopened' USR1; trap '\"$0\"; exit 9' TERM; kill -USR1 $PPID; while :; do sleep 0.05; done";
    try (Daemon exec =
        weft("exec", FABRIC, "--", "sh", "-c", script, Peers.tool("sminfo")).start()) {
      exec.await("reopened");
      assertThat(exec.terminate()).isEqualTo(9);
      assertThat(exec.log()).contains("SMINFO_MASTER");
    }
    assertThat(runtime).isEmptyDirectory();
  }

  @Test
  void aCommandThatCannotRunHasAShellsStatus() {
    Weft missing = Weft.run("exec", FABRIC, "--", "no-such-tool");
    assertThat(missing.err())
        .isEqualTo("weft: cannot run no-such-tool: No such file or directory\n");
    assertThat(missing.status()).isEqualTo(127);
    assertThat(Weft.run("exec", FABRIC, "--", FABRIC).status()).isEqualTo(126);
  }

  @Test
  void aScriptWithoutItsInterpreterIsNotFound() throws IOException {
    Path script = Files.writeString(cache.resolve("script"), "#!/no/such/shell\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    assertThat(Weft.run("exec", FABRIC, "--", script).status()).isEqualTo(127);
  }

  @Test
  void aCommandThatARelayedSignalEndsHasAShellsStatus() {
    Command exec = weft("exec", FABRIC, "--", "sh", "-c", "kill -USR1 $PPID; exec sleep 60");
    assertThat(exec.run().status()).isEqualTo(128 + 10);
  }

  @Test
  void serversRunSideBySideAndTheirClientsEndWithThem() throws IOException {
    try (Daemon first = weft("serve", FABRIC).start();
        // This one's input is at its end from the start.
        Daemon second =
            inShell("exec \"$@\" </dev/null", "serve", FABRIC, "--no-sm", "--name", "bare")
                .start()) {
      first.await("ready for: weft exec -- COMMAND");
      second.await("ready for: weft exec --name bare -- COMMAND");
      assertThat(weft("exec", "--", Peers.tool("ibstat")).run().outOrFail())
          .contains("State: Active");
      assertThat(weft("exec", "--name", "bare", "--", Peers.tool("ibstat")).run().outOrFail())
          .contains("State: Initializing");
      assertFails(
          weft("exec", "--on", "node99", "--", "true"),
          2,
          "weft: --on: there is no switch or host 'node99'");

      try (Daemon openSm =
          weft(
                  "exec",
                  "--name",
                  "bare",
                  "--",
                  "sh",
                  "-c",
                  "\"$0\" -f stdout -d 2; echo status $?; \"$1\"; echo then $?",
                  Peers.tool("opensm"),
                  Peers.tool("ibstat"))
              .start()) {
        openSm.await("SUBNET UP");
        assertThat(second.terminate()).isZero();
        openSm.await("the simulated fabric is gone");
        openSm.await("status 3");
        openSm.await("cannot reach the simulated fabric");
        openSm.await("then 3");
      }
      assertThat(first.terminate()).isZero();
    }
    assertThat(runtime).isEmptyDirectory();
    assertFails(weft("exec", "--", "true"), 3, "no server named 'default' is running");
  }

  @Test
  void ourOwnManagerRunsAttachedAsOnHardware() throws IOException {
    try (ServedFabric fabric = new ServedFabric(FABRIC, cache, "--no-sm");
        Daemon manager = fabric.weft("serve", "--hardware", "--apply").start()) {
      manager.await("subnet up");
      assertThat(fabric.tool("sminfo").env("SIM_HOST", "node16").run().outOrFail())
          .contains("SMINFO_MASTER");
      assertThat(fabric.run("ibstat")).contains("State: Active");
      assertThat(fabric.run("smpquery", "-D", "portinfo", 0)).contains("IsSM\n");
    }
  }

  private static void assertFails(Command command, int status, String message) {
    Command.Result result = command.run();
    assertThat(result.err()).contains(message);
    assertThat(result.status()).isEqualTo(status);
  }

  private Command weft(Object... arguments) {
    return inShell("exec \"$@\"", arguments);
  }

  private Command inShell(String script, Object... arguments) {
    return Command.of(
            Stream.concat(Stream.of("sh", "-c", script, "sh"), Weft.process(arguments).stream())
                .toArray())
        .env("XDG_RUNTIME_DIR", runtime)
        .env("OSM_TMP_DIR", cache)
        .env("OSM_CACHE_DIR", cache);
  }

  @Test
  void execShowsAScenariosFaultsOrSaysThatTheyAreStillToCome() throws IOException {
    Path broken =
        Files.writeString(
            cache.resolve("broken.yaml"),
            """
      generate: {fat_tree: {radix: 4}}
      scenario:
        - {at: 1h, cable_rate: {port: node0003, rate: 1xSDR}}
      """);
    Command.Result early = weft("exec", broken, "--", Peers.tool("ibnetdiscover")).run();
    Command.Result late =
        weft("exec", "--after-scenario", broken, "--", Peers.tool("ibnetdiscover")).run();
    assertThat(early.outOrFail()).doesNotContain("1xSDR");
    assertThat(early.err()).contains("--after-scenario");
    assertThat(late.outOrFail()).contains("1xSDR");
    assertThat(late.err()).isEmpty();
  }
}
