package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Captures;
import dev.weft.testing.PlainFiles;
import dev.weft.topology.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhatIfHarmTest {
  /** The storage switch hangs by one link, which is the busiest whatever else fails. */
  private static final String MASKED =
      """
      switches:
        rack[1-2],top[1-4],store: {ports: 24}
      hosts:
        cpu[01-16],disk[1-8]: {}
      links:
        - cpu[01-16] -- rack[1-2]:[1-8]
        - rack1:[11-18] -- top[1-4]:[1-2]
        - rack2:[11-18] -- top[1-4]:[3-4]
        - disk[1-8] -- store:[1-8]
        - store:24 -- top1:24
      """;

  /** The second spine's links have half the rate of the first's, and the third's a quarter. */
  private static final String MIXED =
      """
      switches:
        leaf[1-3],spine1: {ports: 16}
        spine2: {ports: 16, rate: 4xEDR}
        spine3: {ports: 16, rate: 2xEDR}
      hosts:
        n[01-18]: {}
      links:
        - n[01-18] -- leaf[1-3]:[1-6]
        - leaf[1-3]:11 -- spine1:[1-3]
        - leaf[1-3]:12 -- spine2:[1-3]
        - leaf[1-3]:13 -- spine3:[1-3]
      """;

  private static final String TREE =
      """
      switches:
        leaf[1-4],spine[1-4]: {ports: 16}
      hosts:
        n[01-16]: {}
      links:
        - n[01-16] -- leaf[1-4]:[1-4]
        - leaf[1-4]:11 -- spine1:[1-4]
        - leaf[1-4]:12 -- spine2:[1-4]
        - leaf[1-4]:13 -- spine3:[1-4]
        - leaf[1-4]:14 -- spine4:[1-4]
      """;

  /** Each leaf has more links up than a pod has to the other. */
  private static final String PODS =
      """
      switches:
        leaf[1-4],spine[1-2],core[1-4]: {ports: 24}
      hosts:
        n[01-16]: {}
      links:
        - n[01-16] -- leaf[1-4]:[1-4]
        - leaf[1-2]:[11-14] -- spine1:[1-8]
        - leaf[3-4]:[11-14] -- spine2:[1-8]
        - spine1:[11-14] -- core[1-4]:1
        - spine2:[11-14] -- core[1-4]:2
      """;

  /** Each side has four links, and those of one side are slow. */
  private static final String RING =
      """
      switches:
        s[1-4]: {ports: 24}
      hosts:
        n[01-16]: {}
      links:
        - n[01-16] -- s[1-4]:[1-4]
        - s[1-3]:[11-14] -- s[2-4]:[21-24]
        - {ends: "s4:[11-14] -- s1:[21-24]", rate: 4xEDR}
      """;

  private static final String ADAPTIVE = "sm: {adaptive_routing: true}\n";

  @TempDir Path folder;

  /** The leaves' 8 uplinks are the limit, whether they lead to 8 spines or to 2. */
  @ParameterizedTest
  @ValueSource(ints = {8, 2})
  void withAdaptiveRoutingOneUplinkOfEightCostsAnEighth(int spines) throws IOException {
    String site =
        """
      switches: {"leaf[1-2]": {ports: 24}, "spine[1-%1$d]": {ports: 8, rate: 1xEDR}}
      hosts: {"n[01-16]": {}}
      links:
        - n[01-16] -- leaf[1-2]:[1-8]
        - leaf1:[11-18] -- spine[1-%1$d]:[1-%2$d]
        - leaf2:[11-18] -- spine[1-%1$d]:[%3$d-%4$d]
      """
                .formatted(spines, 8 / spines, 8 / spines + 1, 16 / spines)
            + ADAPTIVE;
    JsonNode failure = predict(site, "leaf1:11");

    // 8 of a host's 15 routes cross, and 64 routes now share 7 links.
    assertThat(failure.get("harm_percent").asDouble())
        .isCloseTo(100 * (1 - 15 / (7 + 8 * 8 / 7.0)), within(0.01));
    assertThat(failure.get("load").asInt()).isEqualTo(10);
    // With 2 spines, the other leaf learns of the loss only as its queues fill, which costs more.
    assertThat(simulate(site, "leaf1:11") / simulate(site, "link_up", "leaf1:11"))
        .isBetween(1.08, spines == 8 ? 1.2 : 1.27);
  }

  @Test
  void anAdaptiveStudySaysSoAfterAMergeToo() throws IOException {
    String whole = Weft.ok("what-if", write(TREE + ADAPTIVE));
    Path shard =
        write(Weft.ok("what-if", write(TREE + ADAPTIVE), "--shard", "1/1", "--json"), "1.json");
    assertThat(whole)
        .contains("tried with adaptive routing")
        .isEqualTo(Weft.ok("what-if", "--merge", shard));
  }

  @Test
  void aPermanentBottleneckHidesNothing() throws IOException {
    JsonNode failure = predict(MASKED, "top[2-4]");

    assertThat(failure.get("rise").asInt()).isZero();
    assertThat(failure.get("capacity"))
        .hasToString(
            """
        {"from":["rack1"],"to":["rack2"],"before_gbps":1600.0,"after_gbps":400.0,"lost_percent":75.0}""");
    assertThat(failure.get("slowed").findValuesAsText("group"))
        .containsExactlyInAnyOrder("rack1", "rack2");
    assertThat(Weft.ok("what-if", write(MASKED), "--fail", "top[2-4]"))
        .contains("75% of the capacity between rack1 and rack2 is gone: 400 of 1,600 Gb/s are left")
        .containsPattern("cpu\\[01-16] on rack\\[1-2] lose \\d\\d% of their all-to-all rate");
  }

  @Test
  void capacityThatNobodyFillsIsStillReported() throws IOException {
    JsonNode failure = predict(MASKED, "top2");

    assertThat(failure.get("harm_percent").asDouble()).isZero();
    assertThat(failure.at("/capacity/lost_percent").asDouble()).isEqualTo(25);
  }

  /** The one host of each switch needs only one of the links between them. */
  @Test
  void soIsThatOfALinkWithoutRoutes() throws IOException {
    String site =
        """
    switches: {"s[1-2]": {ports: 8}}
    hosts: {"n[1-2]": {}}
    links: ["n[1-2] -- s[1-2]:1", "s1:[5-8] -- s2:[5-8]"]
    """;
    JsonNode failures = Weft.json(Weft.ok("what-if", write(site), "--each", "link", "--json"));

    assertThat(failures.findValuesAsText("after_gbps")).hasSize(4).containsOnly("600.0");
  }

  @Test
  void aFastSwitchIsAGreaterLossThanASlowOne() throws IOException {
    JsonNode failures =
        Weft.json(Weft.ok("what-if", write(MIXED), "--each", "switch", "--json")).get("failures");

    assertThat(failures.findValuesAsText("name")).endsWith("spine1", "spine2", "spine3");
    assertThat(failures.findValuesAsText("after_gbps")).endsWith("150.0", "250.0", "300.0");
  }

  /** 128 of the 240 routes go from 16 to 32 on a link, so routes take 368/240 times as long. */
  @Test
  void leavesThatShareTheirFateAreOneSideOfTheCut() throws IOException {
    JsonNode failure = predict(PODS, "core[1,3]");

    assertThat(failure.get("harm_percent").asDouble()).isEqualTo(34.783);
    assertThat(failure.get("capacity"))
        .hasToString(
            """
        {"from":["leaf1","leaf2"],"to":["leaf3","leaf4"],"before_gbps":800.0,"after_gbps":400.0,"lost_percent":50.0}""");
  }

  /** The slow hosts' share of their switch's traffic rises, but none of them is slowed. */
  @Test
  void aLostHostCostsItsOwnRoutesAndSlowsNobody() throws IOException {
    String site = TREE.replace("n[01-16]: {}", "n[01-14]: {}\n  n[15-16]: {rate: 1xSDR}");
    JsonNode failure = predict(site, "n13");

    assertThat(failure.get("harm_percent").asDouble()).isEqualTo(100.0 * 2 * 15 / 240);
    assertThat(failure.get("slowed")).isEmpty();
    assertThat(failure.has("capacity")).isFalse();
    assertThat(predict(site, "leaf[1-4]").get("harm_percent").asDouble()).isEqualTo(100);
  }

  @Test
  void shardsOfAFabricAtOtherRatesAreRefused() throws IOException {
    Path first = write(Weft.ok("what-if", write(MIXED), "--shard", "1/2", "--json"), "1.json");
    Path second =
        write(
            Weft.ok("what-if", write(MIXED.replace("2xEDR", "1xEDR")), "--shard", "2/2", "--json"),
            "2.json");

    assertThat(Weft.run("what-if", "--merge", first, second).err()).contains("another study");
  }

  static Stream<Arguments> shapes() {
    return Stream.of(
        Arguments.of(Named.of("tree", TREE), "leaf1:11 spine1 spine[1-2] leaf1:[11-13] spine[1-3]"),
        Arguments.of(
            Named.of("mixed", MIXED),
            "spine1 spine2 spine3 spine[1-2] spine[2-3] leaf1:11 leaf1:[11-12]"),
        Arguments.of(Named.of("pods", PODS), "leaf1:11 leaf1:[11-13] core1 core[1-2] core[1-3]"),
        Arguments.of(
            Named.of("ring", RING), "s2:11 s4:[11-12] s2:[11-13] s4:[11-13] s[1-4]:[11-13]"),
        Arguments.of(
            Named.of("adaptive tree", TREE + ADAPTIVE),
            "leaf1:11 spine[1-2] leaf1:[11-13] spine[1-3]"),
        Arguments.of(
            Named.of("adaptive mixed", MIXED + ADAPTIVE), "spine1 spine3 spine[1-2] leaf1:[11-12]"),
        Arguments.of(
            Named.of("adaptive pods", PODS + ADAPTIVE), "leaf1:11 core1 core[1-2] core[1-3]"));
  }

  /**
   * Two failures are in an order if traffic takes a third longer after one. Less is chance, by
   * which flows happen to meet: a ring can take 30% longer without one link than without it and its
   * twin.
   */
  @ParameterizedTest(name = "{0}")
  @MethodSource("shapes")
  void theOrderOfHarmIsThatOfSimulatedTraffic(String site, String failures) throws IOException {
    record Trial(String parts, double harm, double nanos) {}
    List<Trial> trials = new ArrayList<>();
    for (String parts : failures.split(" ", -1)) {
      trials.add(
          new Trial(
              parts, predict(site, parts).get("harm_percent").asDouble(), simulate(site, parts)));
    }

    int ordered = 0;
    for (Trial worse : trials) {
      for (Trial better : trials) {
        if (worse.nanos > 4.0 / 3 * better.nanos) {
          assertThat(worse.harm).as("%s against %s", worse, better).isGreaterThan(better.harm);
          ordered++;
        }
      }
    }
    assertThat(ordered).isGreaterThanOrEqualTo(3);
  }

  @Test
  void onSeleneHalfOfTheCoreIsWorseThanAnySingleFailure() throws IOException {
    Path selene = Captures.file("selene-compute.topo");
    String cores =
        PlainFiles.read(selene, Set.of()).topology().nodes().stream()
            .map(Node::name)
            .filter(name -> name.matches("CCORE.*[02468]"))
            .collect(Collectors.joining(","));
    JsonNode half =
        Weft.json(Weft.ok("what-if", selene, "--fail", cores, "--json")).at("/failures/0");
    JsonNode sample =
        Weft.json(Weft.ok("what-if", selene, "--each", "switch", "--shard", "1/23", "--json"))
            .get("failures");

    assertThat(cores.split(",", -1)).hasSize(70);
    assertThat(half.get("ports_cut_off").asInt()).isZero();
    assertThat(half.at("/capacity/lost_percent").asDouble()).isBetween(45.0, 55.0);
    assertThat(sample.findValuesAsText("name"))
        .anyMatch(name -> name.startsWith("LG"))
        .anyMatch(name -> name.startsWith("CSPINE"))
        .anyMatch(name -> name.startsWith("CCORE"));
    assertThat(sample.findValues("harm_percent"))
        .allSatisfy(
            single ->
                assertThat(half.get("harm_percent").asDouble())
                    .isGreaterThan(5 * single.asDouble()));
  }

  private JsonNode predict(String site, String parts) throws IOException {
    return Weft.json(Weft.ok("what-if", write(site), "--fail", parts, "--json")).at("/failures/0");
  }

  private double simulate(String site, String parts) throws IOException {
    return simulate(site, parts.contains(":") ? "remove_cable" : "power_off", parts);
  }

  private double simulate(String site, String step, String parts) throws IOException {
    String scenario =
        """
        scenario:
          - {at: 1s, %s: "%s"}
          - {at: 20s, traffic: {pattern: all-to-all, size: 256KiB}}
        """
            .formatted(step, parts);
    JsonNode traffic =
        Weft.json(Weft.run("run", write(site + scenario), "--json").out()).get("traffic");

    assertThat(traffic.get("flows_completed")).isEqualTo(traffic.get("flows"));
    return traffic.get("duration_ns").asDouble();
  }

  private Path write(String site) throws IOException {
    return write(site, "site.yaml");
  }

  private Path write(String text, String name) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
