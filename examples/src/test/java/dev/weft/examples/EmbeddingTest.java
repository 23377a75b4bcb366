package dev.weft.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.api.Fabric;
import dev.weft.api.FabricException;
import dev.weft.api.PortStatus;
import dev.weft.api.RunningFabric;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** How a program embeds the simulator. Of weft it imports {@code dev.weft.api} alone. */
class EmbeddingTest {
  private static final Fabric TWO_LEAVES =
      Fabric.builder()
          .switches("leaf[1-2]", 8)
          .switches("spine[1-2]", 8)
          .hosts("node[1-4]", 1)
          .link("node[1-2]", "leaf1:[1-2]")
          .link("node[3-4]", "leaf2:[1-2]")
          .link("leaf[1-2]:7", "spine1:[1-2]")
          .link("leaf[1-2]:8", "spine2:[1-2]", "4xEDR")
          .build();

  @Test
  void pullACableAndWatchTheRepair() {
    try (RunningFabric fabric = TWO_LEAVES.start()) {
      String uplink = fabric.route("node1", "node3").orElseThrow().get(1);

      fabric.inject("link_down: " + uplink);
      assertThat(fabric.port(uplink).state()).isEqualTo(PortStatus.State.DOWN);
      assertThat(fabric.route("node1", "node3")).isEmpty();

      fabric.advance(Duration.ofMillis(100));
      assertThat(fabric.route("node1", "node3").orElseThrow()).hasSize(4).doesNotContain(uplink);
      assertThat(fabric.now()).isEqualTo(Duration.ofMillis(100));
      assertThat(fabric.timeline())
          .anyMatch(line -> line.text().contains("trap 128") && !line.time().isNegative());
    }
  }

  @Test
  void sendTrafficAndReadTheCounters() {
    try (RunningFabric fabric = TWO_LEAVES.start()) {
      long before = fabric.counter("node4", "PortRcvData");

      fabric.inject("traffic: {from: node2, to: node4, size: 4MB}");
      fabric.inject("within: 1ms, expect: {traffic: flow, completed: true}");
      fabric.settle();

      assertThat(fabric.failures()).isEmpty();
      assertThat(4 * (fabric.counter("node4", "PortRcvData") - before))
          .isBetween(4_000_000L, 4_040_000L);
      assertThat(fabric.port("leaf1:8").rate()).contains("4xEDR");
    }
  }

  @Test
  void sendAMadFromAHost() {
    // Version 1 of the LID-routed subnet management class, and a Get of NodeDescription.
    ByteBuffer get =
        ByteBuffer.allocate(256).put(new byte[] {1, 0x01, 1, 0x01}).putShort(16, (short) 0x0010);
    try (RunningFabric fabric = TWO_LEAVES.start()) {
      int lid = fabric.port("spine2:1").lid();

      byte[] response =
          fabric.exchange("node3", lid, get.array(), Duration.ofMillis(10)).orElseThrow();
      assertThat(new String(response, 64, 64, UTF_8).trim()).isEqualTo("spine2");

      fabric.inject("silent_sma: spine2");
      assertThat(fabric.exchange("node3", lid, get.array(), Duration.ofMillis(10))).isEmpty();
    }
  }

  @Test
  void loadAFileAndPlayItsScenario() {
    Fabric file =
        Fabric.load(Path.of(System.getProperty("weft.root"), "examples/sm-failover.yaml"));
    try (RunningFabric fabric = file.start()) {
      fabric.inject("expect: {master: none}");
      fabric.settle();

      assertThat(file.hosts()).contains("node1", "node4");
      assertThat(fabric.masters()).containsExactly("node1/mlx5_0:1");
      assertThat(fabric.failures()).singleElement().asString().contains("the master is node1");
    }
  }

  @Test
  void aMistakeIsExplainedAndChangesNothing() {
    assertThatThrownBy(() -> Fabric.parse("switches: {s1: {prots: 8}}"))
        .isInstanceOf(FabricException.class)
        .hasMessageContaining("did you mean 'ports'");
    RunningFabric fabric = TWO_LEAVES.start();
    assertThatThrownBy(() -> fabric.inject("link_down: laef1:7"))
        .isInstanceOf(FabricException.class)
        .hasMessageContaining("did you mean 'leaf1'");
    assertThatThrownBy(() -> fabric.advance(Duration.ofSeconds(-1)))
        .hasMessageContaining("0 to 30 days");
    assertThatThrownBy(() -> fabric.advance(Duration.ofDays(365)))
        .hasMessageContaining("0 to 30 days");
    assertThat(fabric.port("leaf1:7").peer()).contains("spine1:1");

    fabric.close();
    assertThatThrownBy(fabric::now).hasMessageContaining("closed");
  }

  @Test
  void adaptiveRoutesNeedNoManagerToGoRoundAPulledCable() {
    Fabric design =
        Fabric.builder()
            .switches("left,right", 8)
            .hosts("a,b", 1)
            .link("a", "left:1")
            .link("b", "right:1")
            .link("left:[7-8]", "right:[7-8]")
            .adaptiveRouting()
            .build();
    try (RunningFabric fabric = design.start()) {
      fabric.inject("stop_sm: a");
      fabric.inject("link_down: " + fabric.route("a", "b").orElseThrow().get(1));
      fabric.inject("traffic: {from: a, to: b}");
      fabric.settle();
      fabric.inject("expect: {traffic: all, completed: true}");
      assertThat(fabric.failures()).isEmpty();
    }
  }
}
