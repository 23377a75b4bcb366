package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Captures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cabling plans, as {@code diff} reads them and {@code export} writes them. */
class CablingPlanTest {
  private static final String HEADING = "StartDevice,StartPort,EndDevice,EndPort\n";
  private static final String SITE =
      """
      switches:
        leaf1: {ports: 12}
        core-L02-U1: {ports: 4, description: "MF0;core:MCS8500/L02/U1"}
        core-S01-U1: {ports: 4, description: "MF0;core:MCS8500/S01/U1"}
      hosts:
        gpu[1-2]: {hcas: {ibp11s0: {}, ibp139s0: {}, ibp21s0: {}}}
        io1: {ports: 2}
        sharp: {description: Mellanox Technologies Aggregation Node}
      links:
        - gpu[1-2]/ibp11s0 -- leaf1:[1-2]
        - gpu[1-2]/ibp21s0 -- leaf1:[3-4]
        - gpu[1-2]/ibp139s0 -- leaf1:[5-6]
        - {ends: "io1:2 -- leaf1:7", rate: 1xSDR}
        - leaf1:8 -- core-L02-U1:1
        - core-L02-U1:4 -- core-S01-U1:1
        - sharp -- leaf1:12
      """;
  private static final String HOSTS =
      """
      GPU1,GPU1 ibp11s0,LEAF1,Port 1
      gpu1,ibp21s0,leaf1,3
      gpu1,IBP139S0:1,leaf1,Port 5
      gpu2,IB Port 1,leaf1,Port 2
      gpu2 IB Port 2,IB Port 2,leaf1,Port 4
      gpu2,IB Port 3,leaf1,Port 6
      io1,IB Port 2,leaf1,Port 7
      """;
  private static final String SWITCHES =
      """
      leaf1,Port 8,CORE,Blade 2_Port 1/1
      Core,Blade 02_Port 1/1,leaf1,Port 8
      """;
  private static final String PLAN = HEADING + HOSTS + SWITCHES;

  @TempDir Path folder;
  private Path site;

  @BeforeEach
  void writeSite() throws IOException {
    site = write("site.yaml", SITE);
  }

  @Test
  void ratesAndLinksInsideSwitchesAreNoDifferences() throws IOException {
    assertThat(Weft.ok("diff", write("plan.csv", PLAN), site)).isEqualTo("No differences\n");
  }

  @Test
  void aHostsOnlyAdapterMayHaveAnotherNameButNotAnotherNumber() throws IOException {
    Path fabric =
        write(
            "one.yaml",
            "switches: {hub: {ports: 4}}\nhosts: {oak: {hcas: {mlx5_1: {}}}}\nlinks: [oak -- hub:1]\n");

    assertThat(
            Weft.run("diff", write("a.csv", HEADING + "oak,oak HCA-1,hub,Port 1"), fabric).status())
        .isZero();
    assertThat(
            Weft.run("diff", write("b.csv", HEADING + "oak,oak mlx5_0,hub,Port 1"), fabric).out())
        .contains("oak/mlx5_0:1 => oak/mlx5_1:1");
  }

  @Test
  void aFolderHoldsPartsInAnyLayout() throws IOException {
    Files.createDirectory(folder.resolve("plan"));
    write("plan/switches.ndt", "#Fields:" + HEADING + SWITCHES + "# again\n#" + HEADING + SWITCHES);
    write(
        "plan/hosts.csv",
        "\ufeffHall 2\r\n\r\nRack;Start Device;start_port;To Device;To Port\r\n"
            + HOSTS.replaceAll("(?m)^", "#1,").replace(',', ';')
            + ";;;;\n");
    write("plan/README.txt", "not a table");

    assertThat(Weft.ok("diff", folder.resolve("plan"), site)).isEqualTo("No differences\n");
    assertThat(Weft.run("check", folder.resolve("plan")).err()).contains("'weft diff PLAN FABRIC'");
  }

  @Test
  void eachWrongCableHasOneLine() throws IOException {
    Weft result =
        diff(
            PLAN.replace("leaf1,Port 5", "leaf1,Port 50")
                .replace(
                    "io1,IB Port 2,leaf1,Port 7", "new1,IB Port 1,leaf1,Port 9\nleaf1,Port 10,,"));

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("plan.csv:9: left out 1 row with only one end");
    assertThat(result.out())
        .isEqualTo(
            """
        moved     cable   gpu1/ibp139s0:1 -- leaf1:50 => leaf1:5
        removed   cable   new1/IB-Port-1:1 -- leaf1:9
        added     cable   leaf1:7 -- io1/mlx5_0:2, 1xSDR
        3 differences
        """);
  }

  @Test
  void anAdapterThatIsNotSeenMovesNoOtherUp() throws IOException {
    write(
        "site.yaml",
        SITE.replace("gpu[1-2]: {", "gpu2: {hcas: {ibp11s0: {}, ibp139s0: {}}}\n  gpu1: {")
            .replace("gpu[1-2]/ibp21s0 -- leaf1:[3-4]", "gpu1/ibp21s0 -- leaf1:3"));

    assertThat(diff(PLAN).out())
        .isEqualTo("removed   cable   gpu2/ibp21s0:1 -- leaf1:4\n1 difference\n");
  }

  @Test
  void aSwitchWithoutANameIsKnownByItsPlace() throws IOException {
    write(
        "site.yaml",
        SITE.replace("leaf1: {", "leaf1: {guid: 0x500, ").replace("leaf1", "S-0000000000000500"));
    Weft result = diff(PLAN);

    assertThat(result.out()).isEqualTo("No differences\n");
    assertThat(result.err()).contains("nodes without a name are taken for leaf1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      gpu1,ibp11s0,leaf1,Port 9   | gpu1/ibp11s0:1 is cabled twice: to leaf1:9 here, and to leaf1:1 at
      leaf1,Port 9,leaf1,9        | leaf1:9 is cabled to itself
      leaf1,Port 9,leaf1,         | EndPort is empty
      leaf1,Port 0,x,Port 1       | 'Port 0' is no port
      leaf1,1/2/1,x,Port 1        | '1/2/1' is no port of 'leaf1'
      leaf1,swp9,x,Port 1         | 'swp9' is no port of 'leaf1'
      gpu1,gpu9 mlx5_0,x,Port 1   | 'gpu9 mlx5_0' is no port of 'gpu1'
      x,Port 1,#REF!,Port 1       | EndDevice is '#REF!', a formula
      "x,Port 1,y,Port 1          | a quote is not closed
      EndDevice,EndPort,StartDevice,StartPort | this heading has its columns in other places
      """)
  void aBadRowIsRefusedByItsLine(String row, String cause) throws IOException {
    Weft result = diff(PLAN + row);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("plan.csv:11: " + cause);
  }

  @Test
  void aPlanNeedsItsColumnsAndACable() throws IOException {
    assertThat(diff(PLAN.replace("EndPort", "Socket")).err()).contains("needs one column EndPort");
    assertThat(diff(HEADING).err()).contains("the plan has no cable");
  }

  @Test
  void aPlanIsNoFabric() throws IOException {
    Path plan = write("plan.csv", PLAN);
    for (Weft result :
        List.of(
            Weft.run("check", plan),
            Weft.run("diff", site, plan),
            Weft.run("diff", write("outer.yaml", "import: plan.csv"), site))) {
      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err())
          .contains(
              "plan.csv: this seems to be a cabling plan", "goes first in 'weft diff PLAN FABRIC'");
    }
  }

  @Test
  void anInstallerGetsEachCableOnce() {
    assertThat(Weft.ok("export", site, "--to", "csv"))
        .isEqualTo(
            """
        StartDevice,StartPort,EndDevice,EndPort,Rate
        core,Blade 02_Port 1/1,leaf1,Port 8,4xHDR
        leaf1,Port 1,gpu1,gpu1 ibp11s0,4xHDR
        leaf1,Port 2,gpu2,gpu2 ibp11s0,4xHDR
        leaf1,Port 3,gpu1,gpu1 ibp21s0,4xHDR
        leaf1,Port 4,gpu2,gpu2 ibp21s0,4xHDR
        leaf1,Port 5,gpu1,gpu1 ibp139s0,4xHDR
        leaf1,Port 6,gpu2,gpu2 ibp139s0,4xHDR
        leaf1,Port 7,io1,io1 mlx5_0 Port 2,1xSDR
        """);
  }

  @Test
  void namesStayTextInASpreadsheet() throws IOException {
    write(
        "site.yaml",
        """
        switches: {"-A1+B1": {ports: 4}}
        hosts: {"007": {}, "1e5": {}, sep1: {}, "+x": {}}
        links: ["007,1e5,sep1,+x -- -A1+B1:[1-4]"]
        """);
    String plan = Weft.ok("export", site, "--to", "csv");

    assertThat(plan).contains("'-A1+B1,", ",'007,", ",'1e5,", ",'sep1,", ",'+x,'+x mlx5_0");
    assertThat(diff(plan).out()).isEqualTo("No differences\n");
  }

  @Test
  void aRealPlanGetsTheVerdictThatUfmGaveIt() throws IOException {
    for (String part : List.of("hdr-directors-hosts.ndt", "hdr-directors-switches.ndt")) {
      Files.copy(Captures.file(part), folder.resolve(part));
    }
    JsonNode diff =
        Weft.json(Weft.run("diff", folder, Captures.file("hdr-directors.topo"), "--json").out());
    Map<String, List<String>> cables = new HashMap<>();
    diff.get("cables")
        .forEach(
            cable ->
                cables
                    .computeIfAbsent(cable.get("change").asText(), change -> new ArrayList<>())
                    .add(cable.toString()));

    assertThat(diff.get("differences").asInt()).isEqualTo(111);
    assertThat(cables.get("moved")).hasSize(2).allMatch(cable -> cable.contains("SAT111090201019"));
    assertThat(cables.get("removed"))
        .satisfiesExactly(
            cable -> assertThat(cable).contains("SAT111090201020"),
            cable -> assertThat(cable).contains("SAT111090201021"));
    assertThat(cables.get("added"))
        .hasSize(107)
        .filteredOn(cable -> cable.contains("\"H-"))
        .hasSize(103);
  }

  private Weft diff(String plan) throws IOException {
    return Weft.run("diff", write("plan.csv", plan), site);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
