package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DrainTest {
  private static final String TREE =
"""
switches: {"leaf[1-3]": {ports: 8}, "spine[1-3]": {ports: 4}}
hosts: {"node[1-9]": {}}
links:
  - node[1-9] -- leaf[1-3]:[1-3]
  - leaf[1-3]:6 -- spine1:[1-3]
  - leaf[1-3]:7 -- spine2:[1-3]
  - leaf[1-3]:8 -- spine3:[1-3]
""";

  @TempDir Path folder;

  @Test
  void withoutItsDrainTheExampleSendsPacketsAgain() throws IOException {
    String example =
        Files.readString(Weft.example("service-a-spine.yaml"))
            .replace("100ms, drain: spine1", "100ms, undrain: spine1");

    assertThat(
            Weft.json(Weft.run("run", write(example), "--json").out())
                .findValue("retransmissions")
                .asLong())
        .isPositive();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"spine1", "'spine[1-2]'", "'leaf2:6'", "['leaf1:6', 'spine2:2']", "leaf3"})
  void onFullLinksNoPacketIsLostAndNoFlowWaitsForATimeout(String parts) throws IOException {
    Weft.ok(
        "run",
        write(
            "defaults: {rate: 1xSDR}\n"
                + TREE
                +
"""
scenario:
  - {at: 0s, traffic: {pattern: all-to-all, size: 8MB}}
  - {at: 10ms, drain: %s, for: 100ms}
  - {at: 100ms, expect: {invariants: all}}
  - {at: 2s, expect: {traffic: all-to-all, completed: true, longest_gap: "< 20ms"}}
  - expect: {counter: PortXmitDiscards, port: "leaf[1-3],spine[1-3]", value: 0}
  - expect: {counter: PortRcvSwitchRelayErrors, port: "leaf[1-3],spine[1-3]", value: 0}
"""
                    .formatted(parts)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "leaf01",
        "spine01",
        "spine02",
        "core01",
        "'core03:1'",
        "'core04:1'",
        "'core02:1'",
        "'leaf02:3'"
      })
  void noMixtureOfOldAndNewTablesHasACreditLoop(String part) throws IOException {
    Weft.ok(
        "run",
        write(
            Weft.ok("gen", "fat-tree", "--radix", 4, "--levels", 3)
                +
"""
scenario:
  - {at: 1s, drain: %s, for: 1s}
  - {throughout: 2s, expect: {invariants: no_credit_loop}}
"""
                    .formatted(part)));
  }

  /** A neighbour of each loses its only link up, so the ranking changes under hosts' routes. */
  @ParameterizedTest
  @ValueSource(strings = {"sw1-1", "sw2-1", "sw3-2"})
  void norHasOneOnATorus(String part) throws IOException {
    Weft.ok(
        "run",
        write(
            Weft.ok("gen", "torus", "--dims", "4x3")
                + """
                scenario:
                  - {at: 1s, drain: %s, for: 1s}
                  - {throughout: 2s, expect: {invariants: no_credit_loop}}
                """
                    .formatted(part)));
  }

  @Test
  void aMulticastTreeLeavesADrainedSwitch() throws IOException {
    Weft.ok(
        "run",
        write(
            TREE
                +
"""
ipoib: [{hosts: "node[1-9]", address: 10.0.0.1/24}]
sm: {drain: "spine[1-2]"}
scenario:
  - {at: 1s, join_multicast: {hosts: "node[4-9]", group: 239.0.0.1}}
  - {at: 2s, drain: spine3}
  - undrain: spine1
  - {at: 3s, power_off: "spine[2-3]", for: 1s}
  - multicast: {from: node1, group: 239.0.0.1, count: 5, interval: 1ms}
  - {at: 8s, expect: {interface: "node[4-9]", group: 239.0.0.1, received: 5}}
"""));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aDrainedLeafKeepsNoLinkToADrainedSpine(int leaf) throws IOException {
    Path file = write(TREE + "sm: {drain: [leaf%d, spine1]}".formatted(leaf));
    assertThat(Weft.ok("trace", file, "node" + 3 * leaf, "node" + (3 * leaf % 9 + 1)))
        .contains("delivered")
        .doesNotContain("spine1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'spine[1-3]'", "['leaf[2-3]', 'spine[1-3]']"})
  void theOnlyWayStaysInUseAndIsReported(String parts) throws IOException {
    Weft result = Weft.run("run", write(TREE + "sm: {drain: " + parts + "}"));

    assertThat(result.out() + result.err())
        .contains("cannot be drained, as there is no other way to");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "spine4|spine4",
        "node1|is no switch",
        "leaf1:1|leads to a host",
        "leaf1:9|there is no port 9",
        "leaf1:0|expected switches or their ports"
      })
  void whatCannotBeDrainedIsRefused(String part, String cause) throws IOException {
    for (String section : List.of("sm: {drain: '%s'}", "scenario: [{drain: '%s'}]")) {
      Weft result = Weft.run("run", write(TREE + section.formatted(part)));
      assertThat(result.err()).contains("fabric.yaml:8", cause);
      assertThat(result.status()).isEqualTo(2);
    }
  }

  @Test
  void onHardwareTheSettingTakesRoutesAwayAndAnEmptyListBringsThemBack() throws IOException {
    try (ServedFabric fabric = new ServedFabric(write(TREE), folder, "--no-sm")) {
      List<Long> viaSpine1 = new ArrayList<>();
      for (String settings : List.of("{}", "{drain: spine1}", "{drain: []}")) {
        fabric
            .weft(
                "run",
                Files.writeString(folder.resolve("sm.yaml"), "sm: " + settings),
                "--hardware",
                "--apply")
            .run()
            .outOrFail();
        fabric.play("expect: {reachable: true}");
        viaSpine1.add(
            fabric
                .run("ibroute", "-D", "0,1")
                .lines()
                .filter(line -> line.matches("0x\\w+ 006 .*Channel Adapter.*"))
                .count());
      }

      assertThat(viaSpine1).containsExactly(2L, 0L, 2L);
    }
  }

  private Path write(String fabric) throws IOException {
    return Files.writeString(folder.resolve("fabric.yaml"), fabric);
  }
}
