package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.PlainFiles;
import dev.weft.topology.FarEnds;
import dev.weft.topology.Guids;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhatIfTest {
  /** Uneven on purpose. io1 has a second way in, and the edge switch hangs by one link. */
  private static final String SITE =
      """
      name: site
      switches:
        leaf[1-4],spine[1-3],edge: {ports: 16}
      hosts:
        node[01-22]: {}
        io1: {hcas: {"mlx5_[0-1]": {}}}
        sharp: {description: Mellanox Technologies Aggregation Node}
      links:
        - node[01-07] -- leaf1:[1-7]
        - node[08-13] -- leaf2:[1-6]
        - node[14-17] -- leaf3:[1-4]
        - node[18-20] -- leaf4:[1-3]
        - node[21-22] -- edge:[1-2]
        - io1/mlx5_[0-1] -- leaf[2-3]:8
        - sharp -- spine1:16
        - edge:16 -- leaf4:9
        - leaf[1-4]:11 -- spine1:[1-4]
        - leaf[1-4]:12 -- spine2:[1-4]
        - leaf[1-3]:13 -- spine3:[1-3]
        - leaf[1-2]:14 -- spine3:[5-6]
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"auto, false", "minhop, false", "updn, true"})
  void everyPredictionComesTrueWhenAScenarioPullsThePart(String engine, boolean asGivenTables)
      throws IOException {
    Weft.ok(
        "run", write("plan.yaml", SITE), "--routing", engine, "--dump", folder.resolve("given"));
    String yaml = asGivenTables ? "import: given/opensm-subnet.lst\nsm: {host: node01}\n" : SITE;
    Path site = write("site.yaml", yaml);
    Object[] routing =
        asGivenTables
            ? new Object[] {"--tables", folder.resolve("given/opensm.fdbs")}
            : new Object[] {"--routing", engine};
    // From another port than the manager's, whose order of discovery decides ties.
    JsonNode report =
        Weft.json(Weft.ok("what-if", site, routing[0], routing[1], "--on", "node22", "--json"));
    assertThat(report.get("failures")).hasSize(8 + 24 + 14);
    assertThat(report.get("load").asInt()).isEqualTo(busiest(folder.resolve("given")));

    int tried = 0;
    for (JsonNode failure : report.get("failures")) {
      String name = failure.get("name").asText();
      if (!failure.get("sm_cut_off").asBoolean() && !name.matches(".* node(?!08|21).*")) {
        String step =
            (name.contains(" ") ? "remove_cable" : "power_off")
                + ": \""
                + name.split(" ", -1)[0]
                + "\"";
        Path pulled =
            write(
                "pulled.yaml",
                yaml + "scenario:\n  - {at: 1s, " + step + "}\n  - {at: 30s, heal: all}\n");
        Path dump = folder.resolve("dump");
        JsonNode run =
            Weft.json(
                Weft.run("run", pulled, routing[0], routing[1], "--dump", dump, "--json").out());

        assertThat(busiest(dump)).as(name).isEqualTo(failure.get("load").asInt());
        assertThat(run.get("unreachable"))
            .filteredOn(node -> node.asText().matches("(node|io).*"))
            .hasSize(failure.get("ports_cut_off").asInt());
        tried++;
      }
    }
    assertThat(tried).isEqualTo(7 + 4 + 14);
  }

  @Test
  void theWorstComeFirstAndAHostWithAnotherPortIsNotCutOff() throws IOException {
    Path site = write("site.yaml", SITE);
    String json = Weft.ok("what-if", site, "--each", "switch", "--json", "--threads", 1);
    JsonNode failures = Weft.json(json).get("failures");

    assertThat(failures.findValuesAsText("name"))
        .startsWith("leaf1", "leaf2", "leaf4", "leaf3", "edge", "spine2", "spine1");
    assertThat(failures.get(0).get("sm_cut_off").asBoolean()).isTrue();
    assertThat(failures.get(1).get("hosts_cut_off")).hasSize(6);
    assertThat(failures.get(1).get("ports_cut_off").asInt()).isEqualTo(7);
    assertThat(Weft.ok("what-if", site, "--each", "switch", "--json", "--threads", 5))
        .isEqualTo(json);
    assertThat(Weft.ok("what-if", site, "--each", "switch"))
        .containsPattern(
            "leaf1: .*\n +7 hosts are cut off: node\\[01-07]\n +the master SM is cut off")
        .contains("1 host loses some of its ports: io1")
        .containsPattern(
            "Slowing hosts or taking capacity away: 3\n  spine2: all-to-all traffic loses ");
  }

  @Test
  void namedPartsFailTogether() throws IOException {
    String text =
        Weft.ok(
            "what-if",
            write("site.yaml", SITE),
            "--fail",
            "spine1",
            "--fail",
            "leaf4:12 -- spine2:4",
            "--fail",
            "leaf[2-3]:8",
            "--fail",
            "node02");

    assertThat(text).contains("7 hosts are cut off: io1,node[02,18-22]\n");
  }

  @Test
  void itStartsFromWhatTheScenarioLeftAndSaysIfTablesAreBroken() throws IOException {
    Path site =
        write(
            "site.yaml",
            SITE + "scenario:\n  - {at: 1s, stop_sm: node01}\n  - {at: 2s, power_off: spine1}\n");
    Weft result = Weft.run("what-if", site, "--fail", "spine2");

    assertThat(result.err()).contains("starts from a repair of");
    assertThat(result.out()).contains("node[18-22]");
    assertThat(Weft.run("what-if", site, "--fail", "spine1").err())
        .contains("spine1 cannot be reached");
  }

  @Test
  void onHardwareItSaysTheSameAndShowsNoControlCharacter() throws IOException {
    String hostile =
        SITE.replace("name: site", "name: hardware")
            .replace("sharp: {description: ", "sharp: {description: \"\\e[2J ")
            .replace("Node}", "Node\"}");
    Path site = write("site.yaml", hostile);
    try (ServedFabric fabric = new ServedFabric(site, folder)) {
      assertThat(fabric.weft("what-if", "--hardware", "--json").run().outOrFail())
          .isEqualTo(Weft.ok("what-if", site, "--json"));
    }
    assertThat(
            Weft.ok("what-if", write("odd.yaml", SITE.replace("name: site", "name: \"\\e[2J%s\""))))
        .startsWith("\\" + "u001b[2J%s: ");
  }

  /**
   * The edge switch's description gives no name, and a host that is not planned claims a switch's.
   */
  @Test
  void onHardwareAPlanNamesThePartsAsItDoesForCheck() throws IOException {
    String real =
        SITE.replace(
                ",edge: {ports: 16}",
                ": {ports: 16}\n  edge: {ports: 16, guid: 0xed00, description: Some Switch}")
            .replace(
                "links:",
                "  stray: {guid: 0x5700, description: leaf1 mlx5_0}\nlinks:\n  - stray -- edge:3");
    Path plan = write("plan.yaml", SITE);
    try (ServedFabric fabric = new ServedFabric(write("real.yaml", real), folder)) {
      assertThat(fabric.weft("what-if", plan, "--hardware", "--fail", "edge").run().outOrFail())
          .contains("H-0000000000005700,node[21-22]");
      assertThat(fabric.weft("check", plan, "--hardware").run().out())
          .contains("edge:3", "H-0000000000005700/mlx5_0:1");
    }
  }

  /** The file calls the host with this GUID node22, and another host now says that it is. */
  @Test
  void aStrangerCannotTakeAPlannedName() throws IOException {
    String planned =
        SITE.replace(
            "node[01-22]: {}",
            "node[01-21]: {}\n  node22: {guid: 0x2200, description: old mlx5_0}");
    String real =
        planned.replace(
            "links:",
            "  stray: {guid: 0x5700, description: node22 mlx5_0}\nlinks:\n  - stray -- edge:3");
    try (ServedFabric fabric = new ServedFabric(write("real.yaml", real), folder)) {
      assertThat(
              fabric
                  .weft("what-if", write("plan.yaml", planned), "--hardware", "--fail", "edge")
                  .run()
                  .outOrFail())
          .contains("H-0000000000005700,node[21-22]");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --fail=spin1 | did you mean
      --fail=leaf1:16 | leaf1:16 has no link
      --fail=leaf1:11 -- spine2:1 | there is no link
      --each=cable | is not one of link, switch
      --no-sm | no host has a LID
      """)
  void badInputIsNamed(String flag, String cause) throws IOException {
    Weft result = Weft.run("what-if", write("site.yaml", SITE), flag);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).containsIgnoringCase(cause);
  }

  /** Walks every route between hosts through the dump's own cabling and tables. */
  private static int busiest(Path dump) throws IOException {
    Topology fabric = PlainFiles.read(dump.resolve("opensm-subnet.lst"), Set.of()).topology();
    Map<String, Integer> exits = new HashMap<>();
    String guid = "";
    for (String line : Files.readAllLines(dump.resolve("opensm.fdbs"))) {
      if (line.contains("Switch 0x")) {
        guid = line.substring(line.indexOf("0x")).strip();
      } else if (line.matches("0x\\w+ : \\d+.*")) {
        String[] cells = line.split(" *: ", -1);
        exits.put(guid + Integer.decode(cells[0]), Integer.parseInt(cells[1].strip()));
      }
    }
    FarEnds farEnds = new FarEnds(fabric);
    List<PortRef> hosts =
        fabric.links().stream()
            .map(Link::b)
            .filter(port -> fabric.node(port).isHostAdapter())
            .toList();
    Map<PortRef, Integer> loads = new HashMap<>();
    for (PortRef from : hosts) {
      for (PortRef to : hosts) {
        int lid = fabric.node(to).endPort(to.port()).lid();
        for (PortRef at = farEnds.of(from).orElseThrow(); !at.equals(to); ) {
          PortRef exit =
              new PortRef(at.node(), exits.get(Guids.format(fabric.node(at).guid()) + lid));
          at = farEnds.of(exit).orElseThrow();
          loads.merge(exit, at.equals(to) ? 0 : 1, Integer::sum);
        }
      }
    }
    return Collections.max(loads.values());
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
