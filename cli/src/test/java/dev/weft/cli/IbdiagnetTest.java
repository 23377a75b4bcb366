package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.IbdiagnetFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What ibdiagnet and iblinkinfo saw of a fabric reaches check and the exports. */
class IbdiagnetTest {
  private static final String SITE = IbdiagnetFiles.DB_CSV;
  private static final String LINK_INFO =
      """
      Switch: 0x00bb000000000a00 hub:
         9    1[  ] ==( 4X  53.125 Gbps Active/  LinkUp)==>  1    1[  ] "oak mlx5_0" ( )
         9    2[  ] ==( 4X  53.125 Gbps Active/  LinkUp)==>  2    1[  ] "ash mlx5_0" ( )
         9    3[  ] ==( 4X  53.125 Gbps Active/  LinkUp)==>  3    1[  ] "yew mlx5_0" ( )
      CA: yew mlx5_0:
         0x00bb000000000300  3    1[  ] ==( 4X  53.125 Gbps Active/  LinkUp)==>  9    3[  ] "hub" ( )
      CA: ash mlx5_0:
         0x00bb000000000200  2    1[  ] ==( 4X  53.125 Gbps Active/  LinkUp)==>  9    2[  ] "hub" ( )
      CA: oak mlx5_0:
         0x00bb000000000100  1    1[  ] ==( 4X  53.125 Gbps Active/  LinkUp)==>  9    1[  ] "hub" ( )
      """;

  @TempDir private Path folder;

  @Test
  void checkFindsTheSlowLinkTheErrorsAndTheFirmware() throws IOException {
    Path file = write("site", SITE);
    List<String> findings = findings(file);

    assertThat(findings).hasSize(3);
    assertThat(findings)
        .anySatisfy(
            text ->
                assertThat(text).contains("slow_link", "fir/mlx5_0:1", "1xHDR", "support 4xHDR"));
    assertThat(findings)
        .anySatisfy(
            text ->
                assertThat(text)
                    .contains("error_counters", "ash/mlx5_0:1", "SymbolErrorCounter 70001"));
    assertThat(findings)
        .contains(
            "mixed_firmware: yew/mlx5_0 runs 20.31.1014, and 3 of the 4 devices with PSID MT_0000000223 run 20.39.2048");
    assertThat(Weft.ok("check", file))
        .contains("Not checked: what the capture does not show: forwarding tables\n");
  }

  @Test
  void anExportKeepsAllButTheKeys() throws IOException {
    Path file = write("site", SITE);
    String yaml = Weft.ok("export", file, "--to", "yaml");

    assertThat(yaml)
        .contains(
            "SymbolErrorCounter: 70001",
            "0xfe80000000000007",
            "priority: 14",
            "priority: 3",
            "0x0042",
            "psid: MT_0000000223")
        .doesNotContain("c0ffee", "badcafe", "_key");
    assertThat(findings(write("site.yaml", yaml))).isEqualTo(findings(file));
    assertThat(Weft.run("trace", file, "ash", "yew").out()).contains("no partition joins them");
    assertThat(Weft.run("trace", file, "ash", "fir").status()).isZero();

    String shared =
        Weft.run(
                "export",
                write("init", SITE.replace(",5,4,1793", ",5,2,1793")),
                "--to",
                "yaml",
                "--anonymize")
            .out();
    assertThat(shared)
        .contains("20.31.1014", "70001", "not_active", "host1/mlx5_0:1")
        .doesNotContain("ash", "oak", "core", "bb000", "MT_0", "fe80");
    assertThat(findings(write("shared.yaml", shared))).hasSize(4);
  }

  @Test
  void aFolderOrItsArchiveStandsForItsBestFile() throws IOException {
    Path dump = Files.createDirectory(folder.resolve("ibdiagnet2"));
    Path best = Files.writeString(dump.resolve("ibdiagnet2.db_csv"), SITE);
    Path other = Files.writeString(dump.resolve("ibdiagnet2.net_dump"), IbdiagnetFiles.NET_DUMP);
    Path archive =
        archive("a/x.net_dump", IbdiagnetFiles.NET_DUMP, "a/._x.db_csv", "", "../x.db_csv", SITE);

    assertThat(
            List.of(
                dump,
                archive,
                write("a.yaml", "import: ibdiagnet2"),
                write("b.yaml", "import: site.tgz")))
        .allSatisfy(path -> assertThat(findings(path)).isEqualTo(findings(best)));
    assertThat(folder.resolveSibling("x.db_csv")).doesNotExist();
    assertThat(Weft.run("export", dump, "--to", "yaml", "-o", other).err())
        .contains("would be overwritten");
    assertThat(Weft.run("export", folder.resolve("a.yaml"), "--to", "yaml", "-o", other).err())
        .contains("would be overwritten");
    assertThat(other).hasContent(IbdiagnetFiles.NET_DUMP);
    assertThat(Weft.run("check", archive("a/x.db_csv", SITE, "b/x.db_csv", SITE)).err())
        .contains("several captures");
    assertThat(Weft.run("check", archive("x.log", "-I- done")).err()).contains("without a capture");
  }

  @Test
  void theTablesBesideACaptureComeWithIt() throws IOException {
    Path file = write("site.db_csv", SITE);
    Path dump = folder.resolve("dump");
    Weft.ok("run", file, "--dump", dump);
    String tables = Files.readString(dump.resolve("opensm.fdbs"));
    write("site.fdbs", tables);

    assertThat(Weft.ok("check", folder)).doesNotContain("Not checked");
    assertThat(Weft.ok("export", archive("x.db_csv", SITE, "x.fdbs", tables), "--to", "yaml"))
        .contains("tables:");
    Weft cut =
        Weft.run(
            "check", archive("x.db_csv", SITE, "x.fdbs", tables.substring(0, tables.length() / 3)));
    assertThat(cut.err()).contains("site.tgz(x.fdbs)", "these tables are left out");
    assertThat(cut.out()).contains("does not show: forwarding tables");
  }

  @Test
  void neitherABadRouteNorALinkThatIsDownHidesACounter() throws IOException {
    Path file =
        write(
            "counted.yaml",
"""
switches: {hub: {ports: 4}}
hosts: {"oak,ash,yew": {}}
links: ["oak,ash,yew -- hub:[1-3]"]
counters: [{port: ash, PortRcvErrors: 7777}, {port: "hub:4", LinkDownedCounter: 200}]
scenario: [{at: 1s, set_route: {switch: hub, to: yew, port: 4}}]
""");

    assertThat(String.join("\n", findings(file)))
        .contains("unreachable", "PortRcvErrors 7777", "hub:4 has LinkDownedCounter 200");
  }

  @Test
  void whatIfLeavesOutAHostWhoseLinkWasInInit() throws IOException {
    String site = SITE.replace(",12,2,19,1024,5,4,", ",12,2,19,1024,5,2,");
    Weft result = Weft.run("what-if", write("init", site), "--json");

    assertThat(result.err()).contains("found in Init or Armed: ash/mlx5_0:1 -- core:2");
    assertThat(result.out()).contains("oak").doesNotContain("ash");
    assertThat(Weft.run("what-if", write("all", SITE.replace(",5,4,1793", ",5,2,1793"))).err())
        .contains("no host has a LID and an Active link");
  }

  @Test
  void countersThatWereNotReadAreWarnedOf() throws IOException {
    String site = SITE.replace("0xbb000a00,2,0,N/A,ERR", "0xbb000a00,2,-1,N/A,ERR");

    assertThat(Weft.run("check", write("unread", site)).err())
        .contains("the counters of 1 port were not read");
    assertThat(Weft.run("check", write("site", SITE)).err()).doesNotContain("were not read");
  }

  @Test
  void theGuidOfAnOpenSmConfMovesTheCapturesManager() throws IOException {
    Path site = write("site", SITE);
    String guid =
        Weft.run("export", site, "--to", "ibnetdiscover")
            .out()
            .replaceAll("(?s).*\"H-(\\w+)\"\\s+# \"yew.*?\n\\[1]\\((\\w+)\\).*", "0x$2");

    assertThat(
            Weft.run(
                    "run",
                    site,
                    "--opensm-conf",
                    write("opensm.conf", "guid " + guid + "\nsm_priority 15\n"))
                .out())
        .containsPattern("Master +yew/");
  }

  @Test
  void couldBeIsASlowLink() throws IOException {
    String text =
        LINK_INFO
            .replaceAll(
                "4X(  53.125.*(?:\"ash mlx5_0\"|2\\[  ] \"hub\")) \\( \\)", "1X$1 (Could be 4X )")
            .replaceAll(
                "53.125(.*(?:\"yew mlx5_0\"|3\\[  ] \"hub\")) \\( \\)",
                "25.78125$1 ( Could be 53.125 Gbps)");

    assertThat(findings(write("links", text)))
        .hasSize(2)
        .allSatisfy(finding -> assertThat(finding).contains("slow_link", "support 4xHDR"));
    assertThat(Weft.ok("check", write("links", LINK_INFO)))
        .contains(
            "no findings",
            "does not show: counters, forwarding tables, P_Keys, firmware, subnet managers\n");
  }

  @Test
  void portsInInitAndWithoutLidsAreOneFindingEach() throws IOException {
    String text =
        LINK_INFO
            .replaceAll(" [23](    1\\[)", " 65535$1")
            .replaceAll("Active(.*\"(ash|yew))", "Initialize$1");
    List<String> findings = findings(write("links", text));

    assertThat(findings)
        .containsExactlyInAnyOrder(
            "no_lid: when the fabric was captured, 2 ports had no LID: ash/mlx5_0:1 and yew/mlx5_0:1",
            "port_not_active: when the fabric was captured, 2 links were stuck in Init or Armed: hub:2 -- ash/mlx5_0:1 and hub:3 -- yew/mlx5_0:1");
    assertThat(
            findings(
                write("a.yaml", Weft.run("export", folder.resolve("links"), "--to", "yaml").out())))
        .isEqualTo(findings);
  }

  @Test
  void twoMastersAreReportedThoughTheReplayElectsOne() throws IOException {
    assertThat(findings(write("site", SITE.replace("badcafe,2,3", "badcafe,3,3"))))
        .anyMatch(text -> text.startsWith("several_masters: when"));
  }

  @Test
  void vendstatAndARealPortSeeTheFirmware() throws IOException {
    try (ServedFabric fabric =
        new ServedFabric(write("site", SITE.replace("0x7fff,0", "0x7fff,1")), folder)) {
      // This vendstat knows the extended fields of ConnectX-6 and Quantum.
      assertThat(fabric.tool("vendstat", "-N", 13).run().outOrFail())
          .contains("0x101b", "20.31.1014", "'MT_0000000223'");
      assertThat(fabric.tool("vendstat", "-N", 2).run().outOrFail()).contains("27.2012.1010");
      assertThat(fabric.weft("check", "--hardware").run().outOrFail())
          .contains("yew/mlx5_0 runs 20.31.1014");
      assertThat(fabric.weft("export", "--hardware", "--to", "yaml").run().outOrFail())
          .contains("firmware: 20.31.1014", "psid: MT_0000000063");
    }
  }

  private static List<String> findings(Path fabric) throws IOException {
    Weft run = Weft.run("check", fabric, "--json");
    assertThat(run.err()).doesNotContain("error");
    List<String> findings = new ArrayList<>();
    for (JsonNode finding : Weft.json(run.out()).get("findings")) {
      findings.add(finding.get("id").asText() + ": " + finding.get("cause").asText());
    }
    return findings;
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path archive(String... namesAndTexts) throws IOException {
    Path file = folder.resolve("site.tgz");
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
      for (int i = 0; i < namesAndTexts.length; i += 2) {
        byte[] bytes = namesAndTexts[i + 1].getBytes(StandardCharsets.UTF_8);
        TarArchiveEntry entry = new TarArchiveEntry(namesAndTexts[i]);
        entry.setSize(bytes.length);
        tar.putArchiveEntry(entry);
        tar.write(bytes);
        tar.closeArchiveEntry();
      }
    }
    return file;
  }
}
