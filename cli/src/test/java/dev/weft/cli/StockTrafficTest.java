package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Traffic over the tables that stock OpenSM wrote, and its counters as stock perfquery reads them.
 */
class StockTrafficTest {
  private static final String FABRIC =
      """
      switches: {"leaf[1-2]": {ports: 4, enhanced_port0: false}, "spine[1-2]": {ports: 2}}
      hosts:
        sink: {lid: 1}
        near: {lid: 2}
        far: {lid: 3}
        idle: {lid: 4}
      links:
        - sink,near -- leaf1:[1-2]
        - far,idle -- leaf2:[1-2]
        - leaf1:[3-4] -- spine[1-2]:1
        - leaf2:[3-4] -- spine[1-2]:2
      qos: {sl2vl: [0, drop]}
      """;

  @TempDir private Path folder;

  @Test
  void flowsCrossOpenSmsTablesAndSurviveItsRepair() throws IOException {
    try (ServedFabric fabric = serve("--no-sm");
        Daemon openSm = fabric.openSm()) {
      fabric.play("traffic: {name: sound, pattern: all-to-all, connect: true}");
      fabric.awaitLog("sound: 12 of 12 flows completed");
      fabric.play("expect: {traffic: sound, retransmissions: 0}");

      // OpenSM works in real time, so the flows must be more patient than by default.
      fabric.play(
          "link_down: \"leaf1:3\"\ntraffic: {name: cut, pattern: all-to-all, ack_timeout: 19}");
      fabric.awaitLog("cut: 12 of 12 flows completed");
      assertThat(openSm.terminate()).isZero();
    }
  }

  @Test
  void perfqueryShowsDataWaitsAndDiscards() throws IOException {
    try (ServedFabric fabric = serve()) {
      fabric.play("traffic: {pattern: incast, from: \"near,far\", to: sink, size: 4MiB}");
      fabric.awaitLog("incast: 2 of 2 flows completed");
      long words = 1024 * (4096 + 24) / 4;
      String near = fabric.run("perfquery", 2, 1);
      // The rest is the sweep and the queries themselves.
      assertThat(counter(near, "PortXmitData")).isBetween(words, words + 2_000);
      // With half of the receiver's link it waits as long as it sends, but for what the buffer
      // takes.
      assertThat(counter(near, "PortXmitWait")).isBetween(words * 98 / 100, words);
      assertThat(counter(near, "PortXmitDiscards")).isZero();
      assertThat(counter(fabric.run("perfquery", 4, 1), "PortXmitWait")).isZero();

      fabric.play(
          "traffic: {name: dropped, from: idle, to: sink, sl: 1, ack_timeout: 1, retries: 2}");
      fabric.awaitLog("dropped: 0 of 1 flow completed");
      assertThat(counter(fabric.run("perfquery", 4, 1), "PortXmitDiscards")).isEqualTo(3);
      assertThat(counter(fabric.run("perfquery", "-D", 4, 1), "PortInactiveDiscards")).isEqualTo(3);
    }
  }

  @Test
  void aNarrowDataCounterSticksWhileTheWideOneGoesOn() throws IOException {
    long most = 0xFFFF_FFFFL;
    try (ServedFabric fabric = serve()) {
      fabric.play(
          "set_counter: {port: far, counter: PortXmitData, value: %d}".formatted(most - 1000));
      fabric.play("traffic: {from: far, to: near, size: 1MB}");
      fabric.awaitLog("flow: 1 of 1 flow completed");
      assertThat(counter(fabric.run("perfquery", 3, 1), "PortXmitData")).isEqualTo(most);
      assertThat(counter(fabric.run("perfquery", "-x", 3, 1), "PortXmitData"))
          .isBetween(most + 249_000, most + 253_000);
      fabric.run("perfquery", "-R", 3, 1);
      assertThat(counter(fabric.run("perfquery", 3, 1), "PortXmitData")).isLessThan(1000);
    }
  }

  @Test
  void theDetailsOfErrorsAreShownAndClearedByTheStockTools() throws IOException {
    try (ServedFabric fabric = serve()) {
      fabric.play("set_counter: {port: far, counter: PortXmitDiscards, value: 70000}");
      fabric.play("set_counter: {port: far, counter: PortRcvErrors, value: 9}");
      assertThat(counter(fabric.run("perfquery", "-D", 3, 1), "PortInactiveDiscards"))
          .isEqualTo(0xFFFF);
      assertThat(counter(fabric.run("perfquery", "-l", "-a", "-x", 3), "PortXmitDiscards"))
          .isEqualTo(70_000);
      Command.Result errors = fabric.tool("ibqueryerrors", "--details").run();
      assertThat(errors.err()).isEmpty();
      assertThat(errors.out()).contains("== 65535]", "== 9]");
      fabric.run("perfquery", "-R", 3, 1);
      assertThat(counter(fabric.run("perfquery", "-E", 3, 1), "PortLocalPhysicalErrors"))
          .isEqualTo(9);
      fabric.tool("ibqueryerrors", "--details", "--clear-errors").run();
      assertThat(counter(fabric.run("perfquery", "-E", 3, 1), "PortLocalPhysicalErrors")).isZero();
      assertThat(counter(fabric.run("perfquery", "-D", 3, 1), "PortInactiveDiscards")).isZero();
    }
  }

  private ServedFabric serve(String... flags) throws IOException {
    return new ServedFabric(
        Files.writeString(folder.resolve("fabric.yaml"), FABRIC), folder, flags);
  }

  private static long counter(String shown, String name) {
    Matcher line = Pattern.compile(name + ":\\.+(\\d+)").matcher(shown);
    assertThat(line.find()).as(shown).isTrue();
    return Long.parseLong(line.group(1));
  }
}
