package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Command;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareTest {
  private static final String TREE = "generate: {fat_tree: {radix: 8, hosts: 12}}\n";
  private static final String JOB = "--job allreduce --size 512KiB --algorithm ring";

  @TempDir Path folder;

  @Test
  void eachRunIsTheOneThatRunGives() throws IOException {
    JsonNode study =
        json(
            TREE,
            JOB
                + " --vary oversubscription=1,3:1 --vary placement=packed,random --seed 5 --seeds 2");
    assertThat(study.get("rows").findValues("values"))
        .map(JsonNode::toString)
        .containsExactly(
            "{\"oversubscription\":\"1\",\"placement\":\"packed\"}",
                "{\"oversubscription\":\"1\",\"placement\":\"random\"}",
            "{\"oversubscription\":\"3:1\",\"placement\":\"packed\"}",
                "{\"oversubscription\":\"3:1\",\"placement\":\"random\"}");
    List<Double> busbw = new ArrayList<>();
    JsonNode row = study.at("/rows/3");
    for (int seed = 5; seed < 7; seed++) {
      JsonNode run =
          Weft.json(
              weft(
                      "run",
                      file(TREE.replace("12", "12, oversubscription: 3")),
                      JOB + " --placement random --json --seed " + seed)
                  .out());
      assertThat(study.at("/designs/3/runs/" + (seed - 5) + "/figures/0/time_ns"))
          .isEqualTo(run.at("/jobs/0/results/0/time_ns"));
      assertThat(row.get("switches")).isEqualTo(run.get("switches"));
      assertThat(row.get("cables")).isEqualTo(run.get("links"));
      busbw.add(run.at("/jobs/0/results/0/busbw").asDouble());
    }
    double mean = (busbw.get(0) + busbw.get(1)) / 2;
    assertThat(row.at("/busbw/mean").asDouble()).isCloseTo(mean, within(0.001));
    assertThat(row.get("spread_percent").asDouble())
        .isPositive()
        .isCloseTo(100 * Math.abs(busbw.get(0) - busbw.get(1)) / mean, within(0.06));
    assertThat(row.get("relative").asDouble())
        .isCloseTo(mean / study.at("/rows/0/busbw/mean").asDouble(), within(0.001));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "adaptive_routing=true | sm: {adaptive_routing: true}",
        "sm.drain=spine01 | sm: {drain: spine01}",
        "defaults.rate=4xEDR | defaults: {rate: 4xEDR}",
        "cable_length=1km | model: {cable_length: 1km}",
        "model=ideal | model: ideal",
        "model.links.leaf01:[5-8].cable_length=1km | model: {links: {\"leaf01:[5-8]\": {cable_length: 1km}}}",
        "host_bandwidth=50Gb/s | model: {host_bandwidth: 50Gb/s}"
      })
  void aValueDoesWhatItWouldInTheFileEvenThroughAnImport(String variation, String stated)
      throws IOException {
    String traffic = "--traffic all-to-all --size 50kB --seed 2";
    JsonNode expected = json(TREE + stated, traffic).at("/designs/0/runs");
    assertThat(json(TREE, traffic + " --vary " + variation).at("/designs/0/runs"))
        .isEqualTo(expected);
    assertThat(
            json("import: " + file(TREE), traffic + " --vary " + variation).at("/designs/0/runs"))
        .isEqualTo(expected);
    assertThat(json(TREE, traffic).at("/designs/0/runs")).isNotEqualTo(expected);
  }

  @Test
  void aValueReplacesTheFilesInEveryManagerAndKeepsTheRest() throws IOException {
    String managers =
        TREE + "model: ideal\nsm: [{host: node0001, lmc: 1}, {host: node0005, priority: 9}]\n";
    String traffic = "--traffic permutation --size 100kB";
    assertThat(
            json(managers, traffic + " --vary sm.lmc=2 --vary cable_length=1km")
                .at("/designs/0/runs"))
        .isEqualTo(
            json(
                    TREE
                        + "model: {base: ideal, cable_length: 1km}\nsm: [{host: node0001, lmc: 2}, {host: node0005, priority: 9, lmc: 2}]",
                    traffic)
                .at("/designs/0/runs"));
    assertThat(
            json("import: " + file(TREE), traffic + " --vary oversubscription=1,3")
                .get("rows")
                .findValuesAsText("cables"))
        .containsExactly("24", "16");
  }

  @Test
  void aCaptureFromAPipeHasItsCablesAndManagerVaried() throws IOException {
    String capture = Weft.ok("export", file(TREE), "--to", "ibnetdiscover");
    List<Object> words =
        Weft.process(
            "compare",
            "-",
            "--traffic",
            "flow",
            "--from",
            "node0002",
            "--to",
            "node0009",
            "--size",
            "4MB",
            "--model",
            "ideal",
            "--json",
            "--vary",
            "routing=minhop,updn",
            "--vary",
            "cable_rate:node0002=4xHDR,1xHDR");
    JsonNode rows =
        Weft.json(Command.of(words.toArray()).input(capture).run().outOrFail()).get("rows");
    assertThat(rows.at("/1/relative").asDouble()).isCloseTo(0.25, within(0.005));
    assertThat(rows.at("/2/relative").asDouble()).isCloseTo(1, within(0.005));
  }

  @Test
  void aSweepIsComparedSizeBySize() throws IOException {
    JsonNode rows =
        json(
                TREE,
                "--job allgather --size 64KiB..256KiB --vary placement=node[0001-0004],node[0001,0005,0002,0006]")
            .get("rows");
    assertThat(rows.findValuesAsText("bytes"))
        .containsExactly("65536", "131072", "262144", "65536", "131072", "262144");
    assertThat(rows.findValuesAsText("relative").subList(0, 3)).containsOnly("1.0");
    assertThat(rows.at("/4/relative").asDouble())
        .isLessThan(1)
        .isCloseTo(
            rows.at("/4/busbw/mean").asDouble() / rows.at("/1/busbw/mean").asDouble(),
            within(0.001));
  }

  @Test
  void theFilesOwnStepIsMeasuredAndItsExpectationsAreNot() throws IOException {
    String training =
        TREE
            +
"""
scenario:
  - job: {name: train, iterations: 2, phases: [{compute: 1ms}, {collective: allreduce, size: 1MB}]}
  - {within: 1s, expect: {job: train, time: "< 1us"}}
""";
    JsonNode study = json(training, "--vary defaults.rate=4xHDR,4xQDR");
    assertThat(study.get("kind").asText()).isEqualTo("training");
    assertThat(study.at("/rows/0/time_ns/mean").asLong()).isBetween(1_000_000L, 1_500_000L);
    assertThat(study.at("/rows/1/relative").asDouble()).isLessThan(0.9);
    assertThat(
            json(training + "  - traffic: shift", "--step shift --vary size=1kB")
                .at("/rows/0/workload")
                .asText())
        .isEqualTo("shift");
  }

  @Test
  void theFlagsStepMeetsTheScenariosFaultsAndRivals() throws IOException {
    String flow = "--traffic flow --from node0002 --to node0009 --size 4MB";
    String slow = TREE + "scenario: [{at: 2s, cable_rate: {port: node0002, rate: 1xHDR}}]";
    String rival =
        TREE
            + "scenario: [{at: 3s, traffic: {name: compared, from: node0010, to: node0009, size: 8MB}}]";
    double alone = gbps(json(TREE, flow));
    assertThat(gbps(json(slow, flow))).isBetween(45.0, 50.0);
    assertThat(gbps(json(slow, flow + " --at 1s"))).isCloseTo(alone, within(1.0));
    assertThat(gbps(json(rival, flow))).isCloseTo(alone / 2, within(10.0));
  }

  @Test
  void aFailedRunIsNamedAndInNoMean() throws IOException {
    Path cut = file(TREE + "scenario: [{at: 0s, link_down: node0007}]");
    String flags = "--job allreduce --size 64KiB --ranks 6 --placement random --seeds 8";
    Weft text = weft("compare", cut, flags);
    JsonNode study = Weft.json(weft("compare", cut, flags + " --json").out());
    List<JsonNode> figures = study.get("designs").findValues("busbw");
    assertThat(figures).hasSizeBetween(1, 7);
    assertThat(study.at("/rows/0/busbw/mean").asDouble())
        .isCloseTo(
            figures.stream().mapToDouble(JsonNode::asDouble).average().orElseThrow(),
            within(0.001));
    assertThat(text.status()).isOne();
    assertThat(text.out())
        .contains(8 - figures.size() + " of 8 FAILED")
        .containsPattern("FAILED .*, seed \\d: .*node0007");
  }

  @Test
  void aRivalThatFailsFailsTheRun() throws IOException {
    Weft result =
        weft("compare", file(TREE + "scenario: [{traffic: {pattern: shift, pkey: 5}}]"), JOB);
    assertThat(result.status()).isOne();
    assertThat(result.out()).contains("traffic 'shift' failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--vary oversubscripton=1,2 | did you mean 'oversubscription'?",
        "--vary lmc=0,1 | any of defaults.lmc, sm.lmc",
        "--vary rails=1,2 | which is generated as a fat_tree",
        "--vary oversubscription=2,2:1 | each value gives the same nodes and cables",
        "--vary switches.leaf01.rate=4xEDR | have no entry 'leaf01'",
        "--vary adaptive_routing=true,maybe | expected true or false",
        "--vary ranks=4,13 | with ranks=13: --vary ranks: the job needs 13 ranks",
        "--ranks 12 --vary fat_tree.hosts=12,8 | with fat_tree.hosts=8: --ranks: the job needs 12 ranks",
        "--vary routing=auto --vary sm.routing=minhop | sm.routing is varied twice",
        "--vary size | expected KEY=A,B",
        "--vary size=1MB, | a value is empty",
        "--vary sl=1,1 | given twice",
        "--vary m_key=1,2 | a secret key",
        "--vary cable_rate=1xHDR | name a port",
        "--vary cable_rate:leaf01:1=4xNDR | no more than 4xHDR",
        "--vary cable_rate:spine01:8=1xHDR | has no cable",
        "--vary sl=0,1,2,3,4,5,6 --vary ranks=2,3,4,5,6,7,8 --vary iterations=1,2,3,4,5,6 | would have 294",
        "--seeds 0 | from 1 to 1,000",
        "--step x | does not go with --job",
        "--at soon | --at: 'soon'",
        "--json --csv | both go to standard output",
        "--shard 1/2 --csv | part of the table"
      })
  void badFlagsAreRefusedBeforeAnyRun(String flags, String cause) throws IOException {
    assertRefused(weft("compare", file(TREE), JOB + " " + flags), cause);
  }

  @Test
  void filesThatCannotBeComparedAreRefused() throws IOException {
    Path traffic = file(TREE + "scenario: [{traffic: shift}]");
    assertRefused(Weft.run("compare", file(TREE)), "no job or traffic step");
    assertRefused(Weft.run("compare", traffic, "--size", "1MB"), "--size: this needs --");
    assertRefused(
        Weft.run("compare", traffic, file(TREE + "scenario: [{job: allreduce}]")),
        "its collective step cannot be compared with the traffic step");
    assertRefused(
        Weft.run("compare", file(TREE + "scenario: [{traffic: shift}, {job: allreduce}]")),
        "--step NAME");
    assertRefused(
        weft("compare", Weft.example("first-fabric.yaml"), JOB + " --vary oversubscription=1,2"),
        "has no 'generate'");
    assertRefused(
        weft(
            "compare",
            file(Weft.ok("export", file(TREE), "--to", "ibnetdiscover")),
            JOB + " --vary defaults.rate=4xEDR"),
        "come from a capture");
    assertRefused(Weft.run("compare", "-", "-"), "only one file can be '-'");
  }

  @Test
  void noInputIsOverwrittenAndNoVolumeWritten() throws IOException {
    Path volume = Files.write(folder.resolve("volume.img"), new byte[1 << 20]);
    Path fabric =
        file(
            TREE
                +
"""
srp: {volumes: {db: {file: volume.img}}, targets: [{port: node0012, luns: [db]}]}
scenario:
  - {at: 0s, srp_connect: node0001}
  - {at: 1s, io: {from: node0001, reads: 0%, size: 64KiB, count: 8}}
""");
    Path other = file(TREE);
    Path both = folder.resolve("out");
    for (Path input : List.of(fabric, volume)) {
      assertRefused(
          Weft.run("compare", other, fabric, "--job", "allreduce", "--report", input),
          "would be overwritten");
    }
    assertRefused(
        Weft.run("compare", "--job", "allreduce", "--csv", other, fabric),
        "put --csv after the fabrics");
    assertRefused(
        Weft.run("compare", other, "--job", "allreduce", "--csv", both, "--report", both),
        "is also given as");
    assertRefused(
        Weft.run("compare", "--merge", other, "--report", other), "is also given as --merge");
    assertThat(weft("compare", fabric, JOB + " --vary oversubscription=1,3").status()).isZero();
    assertThat(volume).hasBinaryContent(new byte[1 << 20]);
  }

  @Test
  void theBytesAreTheSameOnAnyThreadsAndFromShards() throws IOException {
    Path fabric = file(TREE + "name: \"t\\u00efe \\e\"\nscenario: [{at: 0s, link_down: node0007}]");
    String study = "--job allreduce --size 1..4 --ranks 6 --vary placement=packed,random --seeds 3";
    List<Object> merge = new ArrayList<>(List.of("compare", "--merge"));
    for (int number = 7; number > 0; number--) {
      merge.add(file(weft("compare", fabric, study + " --json --shard " + number + "/7").out()));
    }
    for (String form : List.of("--debug", "--json", "--csv")) {
      assertThat(Weft.run(Stream.concat(merge.stream(), Stream.of(form)).toArray()))
          .isEqualTo(weft("compare", fabric, study + " --threads 1 " + form))
          .isEqualTo(weft("compare", fabric, study + " --threads 12 " + form))
          .extracting(Weft::status)
          .isEqualTo(1);
    }
    for (String change :
        List.of(" --routing minhop", " --iterations 2", " --seed 2", " --adaptive-routing")) {
      merge.set(2, file(weft("compare", fabric, study + change + " --json --shard 7/7").out()));
      assertRefused(Weft.run(merge.toArray()), "another study");
    }
  }

  @Test
  void namesStayTextInTheCsvAndOnThePage() throws IOException {
    String name = "=1+</script><img src=x>,{{data}}";
    Path fabric = file(TREE + "name: '" + name + "'");
    Path bars = folder.resolve("bars.html");
    Path curves = folder.resolve("curves.html");
    String csv =
        weft(
                "compare",
                fabric,
                JOB
                    + " --seeds 2 --vary oversubscription=1,3:1 --placement random --csv --report "
                    + bars)
            .out();
    assertThat(
            CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(csv)).getRecords())
        .map(row -> row.get("fabric") + " " + row.get("oversubscription") + " " + row.get("bytes"))
        .containsExactly("'" + name + " 1 524288", "'" + name + " '3:1 524288");
    weft("compare", fabric, file(TREE) + " --job allreduce --size 1KiB..4KiB --report " + curves);
    try (Browser browser = new Browser(folder.resolve("profile"))) {
      browser.open(bars);
      assertThat(browser.texts("td:first-child")).containsExactly(name, name);
      assertThat(browser.texts("svg rect")).hasSize(4);
      browser.open(curves);
      assertThat(browser.texts(".legend span")).hasSize(4).contains(name);
      assertThat(browser.texts("svg circle")).hasSize(12);
      assertThat(browser.texts("img")).isEmpty();
      assertThat(browser.complaints()).isEmpty();
    }
  }

  private static double gbps(JsonNode study) {
    return study.at("/rows/0/throughput_gbps/mean").asDouble();
  }

  private static void assertRefused(Weft result, String cause) {
    assertThat(result.err()).contains(cause);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
  }

  private JsonNode json(String fabric, String flags) throws IOException {
    Weft result = weft("compare", file(fabric), flags + " --json");
    assertThat(result.status()).as(result.err() + result.out()).isZero();
    return Weft.json(result.out());
  }

  private static Weft weft(String command, Path fabric, String flags) {
    return Weft.run(
        Stream.concat(Stream.of(command, fabric), Stream.of(flags.split(" "))).toArray());
  }

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "fabric", ".yaml"), text);
  }
}
