package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code exec --vm} promises of any guest. */
class LinuxHostTest {
  private static final Path EXAMPLE = Weft.example("linux-host.yaml");

  @TempDir Path folder;

  @Test
  void theCommandHasOurStreamsAndOnlyItsFolderToWriteTo() throws IOException {
    Path work = Files.createDirectory(folder.resolve("it's a, folder"));
    Path outside = Files.writeString(folder.resolve("outside"), "kept\n");
    String input = "a line\n".repeat(50_000);
    String script =
"""
cat
echo "$1 $WORD $(id -u) $(hostname)" $(ls /sys/class/net) >/dev/stderr
cat "$2" >copy
echo lost >"$2"
touch /usr/file 2>/dev/null || echo read-only >&2
sleep 1000 &
exit 42
""";

    Command.Result result =
        Guest.exec(
                work,
                EXAMPLE,
                "--on",
                "peer",
                "--",
                "sh",
                "-c",
                script,
                "sh",
                "$(two) 'words'",
                outside)
            .env("WORD", "word")
            .input(input)
            .run();

    assertThat(result.status()).as(result.err()).isEqualTo(42);
    assertThat(result.out()).isEqualTo(input);
    assertThat(result.err()).contains("$(two) 'words' word 0 peer ib0 lo\n", "read-only\n");
    assertThat(work.resolve("copy")).hasContent("kept");
    assertThat(outside).hasContent("kept");
  }

  @Test
  void theScenarioStartsWithTheCommandAndCanCutItsPower() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("fabric.yaml"),
            Files.readString(EXAMPLE)
                +
"""
scenario:
  - {at: 0s, link_down: "switch1:2"}
  - {at: 8s, power_off: client}
""");
    String script =
        "until grep DOWN /sys/class/infiniband/mlx5_0/ports/2/state; do :; done; sleep 1000";

    Command.Result result = Guest.exec(folder, file, "--", "sh", "-c", script).run();

    assertThat(result.out()).contains("1: DOWN");
    assertThat(result.err()).contains("the guest's host lost power");
    assertThat(result.status()).isEqualTo(3);
  }

  @Test
  void twoGuestsPingInAPartitionAndGiveTheirHostsBack() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("fabric.yaml"),
"""
switches: {twig: {ports: 8}}
hosts: {admin: {}, "red[1-3]": {}}
links: ["admin,red[1-3] -- twig"]
partitions: [{name: red, pkey: 0x0010, full: "red[1-3]", ipoib: true}]
ipoib: [{hosts: "red[1-3]", address: 10.1.0.1/24, pkey: 0x0010}]
""");
    String script =
        "trap 'exit 7' TERM; echo booted; read -r _; ping -c 2 -w 60 \"$0\" && echo answered; while :; do sleep 0.1; done";
    try (ServedFabric fabric = new ServedFabric(file, folder);
        Daemon first = Guest.on(fabric, "red1", folder, "sh", "-c", script, "10.1.0.2").start();
        Daemon second = Guest.on(fabric, "red2", folder, "sh", "-c", script, "10.1.0.1").start()) {
      for (Daemon guest : List.of(first, second)) {
        guest.await("booted");
      }
      fabric.play("ping: {from: red1, to: red3}");
      for (Daemon guest : List.of(first, second)) {
        guest.type("");
        guest.await("answered");
      }
      fabric.play(
          "ping: {from: red3, to: 10.1.0.1, name: guest}\n{within: 60s, expect: {ping: guest, answered: 1}}");

      fabric.awaitLog("red1 runs a Linux guest");

      for (Map.Entry<String, String> refusal :
          Map.of("red1", "red1 runs a guest already", "twig", "twig is not a host", "red4", "red4")
              .entrySet()) {
        Command.Result refused = Guest.on(fabric, refusal.getKey(), folder, "true").run();
        assertThat(refused.err()).startsWith("weft: --on: ").contains(refusal.getValue());
        assertThat(refused.status()).isEqualTo(2);
      }

      assertThat(first.terminate()).isEqualTo(7);
      fabric.play(
"""
{within: 60s, expect: {interface: red1, up: true}}
ping: {from: red1, to: 10.1.0.2, name: back}
{within: 60s, expect: {ping: back, answered: 1}}
""");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void killingTheGuestOrWeftUnderIoLeavesNoProcessAndLosesNoFlushedWrite(boolean killsWeft)
      throws IOException {
    Path image = Guest.blankImage(folder.resolve("data.img"), 64 << 20);
    Path file =
        Files.writeString(
            folder.resolve("fabric.yaml"),
            Files.readString(EXAMPLE).replace("data: 256MiB", "data: {file: data.img}"));
    Object[] script = Guest.script("flushed-writes", Weft.ok("srp", "list", "-c", file).strip());
    String log;
    try (Daemon weft =
        Guest.exec(folder, Stream.concat(Stream.of(file, "--"), Stream.of(script)).toArray())
            .env("XDG_RUNTIME_DIR", folder)
            .start()) {
      weft.await("flushed 20\n");
      ProcessHandle own = ProcessHandle.of(weft.pid()).orElseThrow();
      List<ProcessHandle> children = own.descendants().toList();
      assertThat(children).hasSize(1);

      (killsWeft ? own : children.get(0)).destroyForcibly();

      assertThat(weft.awaitEnd()).isEqualTo(killsWeft ? 137 : 3);
      awaitDeath(children.get(0));
      log = weft.log();
    }
    byte[] content = Files.readAllBytes(image);
    assertThat(
            Pattern.compile("flushed (\\d+)\n")
                .matcher(log)
                .results()
                .map(line -> Integer.valueOf(line.group(1))))
        .hasSizeGreaterThan(20)
        .allSatisfy(
            block ->
                assertThat(new String(content, block * 4096, 4096, UTF_8))
                    .isEqualTo("%4096d".formatted(block)));
  }

  @Test
  void aCrashOfTheKernelIsShownWithItsCallTrace() {
    Command.Result result =
        Guest.exec(folder, EXAMPLE, "--", "sh", "-c", "echo c >/proc/sysrq-trigger").run();

    assertThat(result.err())
        .contains(
            "Kernel panic",
            "Call Trace",
            "sysrq_handle_crash",
            "the guest ended before its command did");
    assertThat(result.status()).isEqualTo(3);
  }

  @Test
  void writesThatFailAfterTheCommandHasEndedAreNoSuccess() throws IOException {
    Object[] script = Guest.script("lost-write", Weft.ok("srp", "list", "-c", EXAMPLE).strip());
    try (ServedFabric fabric = new ServedFabric(EXAMPLE, folder);
        Daemon guest = Guest.on(fabric, "client", folder, script).start()) {
      guest.await("waiting: for the target to go");
      fabric.play("srp_connect: client\ntarget_down: array");
      fabric.awaitLog("client runs a Linux guest");
      guest.type("");
      assertThat(guest.awaitEnd()).as(guest.log()).isEqualTo(3);
      assertThat(guest.log()).contains("could not write its caches out");
    }
  }

  @Test
  void whatIsMissingIsNamedByItsPackages() {
    Command.Result noTools = Guest.exec(folder, EXAMPLE, "--", "true").env("PATH", folder).run();
    Command.Result noKernel =
        Guest.exec(folder, EXAMPLE, "--", "true").env("WEFT_KERNEL", folder).run();

    assertThat(noTools.err()).contains("apt install qemu-system-x86", "busybox-static", "make");
    assertThat(noKernel.err()).contains("WEFT_KERNEL", "linux-image-", "linux-headers-");
    assertThat(List.of(noTools.status(), noKernel.status())).containsOnly(3);
  }

  /** An orphan stays a zombie, which has no command, where nobody reaps it. */
  private static void awaitDeath(ProcessHandle process) {
    Instant deadline = Instant.now().plusSeconds(60);
    while (process.info().command().isPresent()) {
      assertThat(Instant.now()).isBefore(deadline);
      LockSupport.parkNanos(10_000_000);
    }
  }
}
