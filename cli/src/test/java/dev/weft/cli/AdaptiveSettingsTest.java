package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.IbdiagnetFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which a user asks for adaptive routing, or for another model. */
class AdaptiveSettingsTest {
  private static final String CAPTURE = "capture: {adaptive: [leaf1]}";
  private static final String NEW_MASTER =
      "{at: 1ms, stop_sm: a1} & {at: 2ms, start_sm: b1} & {at: 1s, link_down: 'leaf3:6', for: 1s}";
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      name: small | | | 0
      name: small | | --adaptive-routing | ffff
      sm: [{host: a1, adaptive_routing: false}] | | --adaptive-routing | ffff
      sm: {adaptive_sls: [1, 2]} | | --adaptive-routing | 6
      sm: {adaptive_routing: true, adaptive_sls: [1]} | | --no-adaptive-routing | 0
      sm: opensm.conf | routing_engine ar_updn | | ffff
      sm: opensm.conf | routing_engine ar_ftree,ar_updn;ar_sl_mask 0xfffe;ar_mode 3;shield_mode 3 | | fffe
      sm: opensm.conf | routing_engine dfp2,ar_updn | | ffff
      sm: opensm.conf | routing_engine ftree,ar_updn | | 0
      sm: opensm.conf | routing_engine ar_updn;ar_mode 0 | | 0
      sm: opensm.conf | routing_engine ar_updn;ar_sl_mask 0x0000 | | 0
      sm: {opensm_conf: opensm.conf, adaptive_routing: no} | routing_engine ar_updn;ar_sl_mask 3 | | 0
      sm: {adaptive_routing: false} | routing_engine ar_updn;ar_sl_mask 3 | --opensm-conf=CONF | 0
      capture: {adaptive: [leaf1]} | | | ffff
      capture: {adaptive: [leaf1]} | | --no-adaptive-routing | 0
      capture: {adaptive: [leaf1]};sm: {adaptive_routing: false} | | | 0
      """)
  void switchesGetTheLevelsThatWereAskedFor(
      String sections, String conf, String flag, String levels) throws IOException {
    Path confFile =
        Files.writeString(
            folder.resolve("opensm.conf"), conf == null ? "" : conf.replace(';', '\n'));
    Path file = SmallTree.with(sections.replace("name: small", ""), folder);
    List<Object> words = new ArrayList<>(List.of("run", file, "--json"));
    if (flag != null) {
      words.add(flag.replace("CONF", confFile.toString()));
    }
    assertThat(levelsOf(Weft.run(words.toArray()).out())).isEqualTo(Integer.parseInt(levels, 16));
  }

  @Test
  void theFlagAndACaptureReachTheManagersThatStepsStart() throws IOException {
    assertThat(
            levelsOf(
                Weft.ok("run", SmallTree.with(NEW_MASTER, folder), "--json", "--adaptive-routing")))
        .isEqualTo(0xFFFF);
    assertThat(
            levelsOf(
                Weft.ok("run", SmallTree.with(CAPTURE + " & " + NEW_MASTER, folder), "--json")))
        .isEqualTo(0xFFFF);
    assertThat(
            levelsOf(
                Weft.ok(
                    "run",
                    SmallTree.with("sm: {adaptive_routing: true} & " + NEW_MASTER, folder),
                    "--json")))
        .isZero();
  }

  @Test
  void aDumpThatShowsItEnabledIsReplayedWithIt() throws IOException {
    for (int enabled = 0; enabled <= 1; enabled++) {
      Path dump =
          Files.writeString(
              folder.resolve("ibdiagnet2.db_csv"),
              IbdiagnetFiles.DB_CSV
                  + "START_AR_INFO\nNodeGUID,e\n0xbb000a00,"
                  + enabled
                  + "\nEND_AR_INFO\n");
      assertThat(levelsOf(Weft.run("run", dump, "--json").out())).isEqualTo(enabled * 0xFFFF);
    }
  }

  @Test
  void theSitesOwnTablesGetGroups() throws IOException {
    Path dump = folder.resolve("dump");
    Weft.ok("run", SmallTree.with("", folder), "--routing", "minhop", "--dump", dump);
    assertThat(
            Weft.ok(
                "run",
                dump.resolve("opensm-subnet.lst"),
                "--tables",
                dump.resolve("opensm.fdbs"),
                "--adaptive-routing"))
        .contains("file (the given tables), adaptive");
  }

  @Test
  void anExportKeepsTheSetting() throws IOException {
    Files.writeString(folder.resolve("opensm.conf"), "routing_engine ar_updn\nar_sl_mask 5");
    for (String sections : List.of("sm: opensm.conf", CAPTURE)) {
      Path export = folder.resolve("export.yaml");
      Weft.ok(
          "export", SmallTree.with(sections, folder), "--to", "yaml", "--anonymize", "-o", export);
      assertThat(levelsOf(Weft.ok("run", export, "--json")))
          .isEqualTo(sections.equals(CAPTURE) ? 0xFFFF : 5);
    }
  }

  @Test
  void theSummarySaysHowRoutesAreChosen() throws IOException {
    assertThat(Weft.ok("run", SmallTree.with("", folder)))
        .containsPattern("Routing .*\\), static\n");
    assertThat(Weft.ok("run", SmallTree.with("", folder), "--adaptive-routing"))
        .containsPattern("Routing .*\\), adaptive\n");
    assertThat(
            Weft.ok(
                "run",
                SmallTree.with("sm: {adaptive_routing: true, adaptive_sls: [0, 3]}", folder)))
        .contains("adaptive on SLs 0, 3\n");
  }

  @Test
  void routesThatObeyNoRankingStayStaticWithAWarning() throws IOException {
    Path ring =
        Files.writeString(
            folder.resolve("ring.yaml"),
            """
        switches: {"s[1-5]": {ports: 3}}
        hosts: {"h[1-5]": {}}
        links: ["h[1-5] -- s[1-5]:1", "s[1-4]:2 -- s[2-5]:3", "s5:2 -- s1:3"]
        """);
    Weft run = Weft.run("run", ring, "--routing", "minhop", "--adaptive-routing", "--json");
    assertThat(levelsOf(run.out())).isZero();
    assertThat(run.err()).contains("routes stay static", "credit loop");
    assertThat(levelsOf(Weft.ok("run", ring, "--adaptive-routing", "--json"))).isEqualTo(0xFFFF);
  }

  @Test
  void theModelFlagReplacesOnlyTheBase() throws IOException {
    String slow = "model: {host_latency: 9us}";
    assertThat(times("", "--model", "ideal"))
        .isEqualTo(times("model: ideal"))
        .isNotEqualTo(times(""));
    assertThat(times("model: ideal", "--model", "calibrated")).isEqualTo(times(""));
    assertThat(times(slow, "--model", "ideal"))
        .isEqualTo(times("model: {base: ideal, host_latency: 9us}"))
        .isNotEqualTo(times("model: ideal"));
    Weft refused = Weft.run("run", SmallTree.with("", folder), "--model", "fast");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("--model", "calibrated, ideal");
  }

  @Test
  void hardwareRefusesTheFlag() {
    Weft refused = Weft.run("run", "--hardware", "--apply", "--adaptive-routing");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("--adaptive-routing is for simulation");
  }

  private String times(String sections, String... flags) throws IOException {
    Stream<Object> words =
        Stream.of(
            "run",
            SmallTree.with(sections, folder),
            "--json",
            "--traffic",
            "permutation",
            "--size",
            "4kB");
    return Weft.json(Weft.ok(Stream.concat(words, Stream.of(flags)).toArray()))
        .get("traffic")
        .toString();
  }

  private static int levelsOf(String report) throws IOException {
    JsonNode run = Weft.json(report);
    int levels = 0;
    for (JsonNode level : run.get("adaptive_sls")) {
      levels |= 1 << level.asInt();
    }
    assertThat(run.get("adaptive_routing").asBoolean()).isEqualTo(levels != 0);
    return levels;
  }

  @Test
  void stockOpenSmTakesOverAndLeavesTheGroupsOn() throws IOException {
    try (ServedFabric fabric =
        new ServedFabric(SmallTree.with("", folder), folder, "--adaptive-routing")) {
      fabric.play("stop_sm: a1");
      fabric.tool("opensm", "--once", "-f", "stdout").env("SIM_HOST", "c1").run().outOrFail();
      fabric.play(
          "traffic: {pattern: all-to-all, size: 64kB}\n{within: 1s, expect: {traffic: all, completed: true}}");
      assertThat(fabric.run("smpdump", "-D", "0,1", "0xffe0")).startsWith("8000 ffff");
    }
  }
}
