package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What weft fills in for a capture is never reported as a fact. */
class AssumptionsTest {
  private static final String TOPO =
      """
      Switch 4 "S-0000000000000a00" # "top" base port 0 lid 1 lmc 0
      [1] "S-0000000000000b00"[1] # "low" lid 2 4xEDR
      [2] "S-0000000000000b00"[2] # "low" lid 2 4xEDR
      [3] "H-0000000000000c05"[1](c05) # "ash HCA-2" lid 3 4xEDR
      Switch 2 "S-0000000000000b00" # "low" base port 0 lid 2 lmc 0
      [1] "S-0000000000000a00"[1] # "top" lid 1 4xEDR
      [2] "S-0000000000000a00"[2] # "top" lid 1 4xEDR
      Ca 1 "H-0000000000000c05" # "ash HCA-2"
      [1](c05) "S-0000000000000a00"[3] # lid 3 lmc 0 "top" lid 1 4xEDR
      """;

  /** The adapter's node GUID is its port's, which is odd as that of an older adapter's port is. */
  private static final String LINK_INFO =
      """
      Switch: 0x0000000000000a00 top:
        1 1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 2 1[  ] "low" ( )
        1 2[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 2 2[  ] "low" ( )
        1 3[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 3 1[  ] "ash HCA-2" ( )
      Switch: 0x0000000000000b00 low:
        2 1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 1 1[  ] "top" ( )
        2 2[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 1 2[  ] "top" ( )
      CA: ash HCA-2:
        0x0000000000000c05 3 1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==> 1 3[  ] "top" ( )
      """;

  private static final String ONE_RATE_LOST = TOPO.replaceAll("(?m)^(\\[2].*) 4xEDR", "$1");

  @TempDir private Path folder;
  private int files;

  @Test
  void aGuessedNodeGuidIsNoDifference() throws IOException {
    assertSame(file(TOPO), file(LINK_INFO));
    assertSame(
        file(TOPO.replace("ash HCA-2", "some adapter")),
        file(LINK_INFO.replace("ash HCA-2", "some adapter")));
    assertSame(file(TOPO.replace("(c05)", "")), file(LINK_INFO));
    assertSame(file(TOPO), file(LINK_INFO.substring(0, LINK_INFO.indexOf("CA:"))));
  }

  @Test
  void aReplacedAdapterShowsByItsPort() throws IOException {
    Path after = file(LINK_INFO.replace("c05", "d05"));

    assertThat(Weft.run("diff", file(TOPO), after).out())
        .contains(
            "replaced  ca      ash/HCA-2 (0x0000000000000c05) => ash/HCA-2 (port 0x0000000000000d05)");
    JsonNode side =
        Weft.json(Weft.run("diff", file(LINK_INFO), after, "--json").out()).at("/nodes/0/after");
    assertThat(side.get("guid").isNull()).isTrue();
    assertThat(side.get("port_guid").asText()).isEqualTo("0x0000000000000d05");
  }

  @Test
  void theGuidsThatIbsimCountsOutPairNoNodes() throws IOException {
    String net = "Switch 2 \"s\"\n[1] \"a\"[1]\n[2] \"b\"[1]\n";
    String a = "Hca 1 \"a\"\n[1] \"s\"[1]\n";
    String b = "Hca 1 \"b\"\n[1] \"s\"[2]\n";
    assertSame(file(net + a + b), file(net + b + a));
  }

  @Test
  void aCaptureWithoutRatesWarnsAndDiffersInNone() throws IOException {
    Path bare = file(TOPO.replace(" 4xEDR", ""));

    assertThat(Weft.run("run", bare).err())
        .contains(
            ":2: the capture gives no rate for this link, so 4xSDR is assumed; likewise for 2 more links");
    assertThat(Weft.run("run", file(ONE_RATE_LOST)).out())
        .contains("(2 at 4xEDR, 1 at an assumed 4xSDR)");
    assertSame(file(TOPO), bare);
    assertThat(Weft.run("diff", bare, file(TOPO.replaceAll("(?m)^\\[2].*\n", ""))).out())
        .startsWith("removed   cable   top:2 -- low:2\n");
  }

  @Test
  void anAssumedRateIsNotSlowButUnchecked() throws IOException {
    JsonNode assumed = Weft.json(Weft.run("check", file(ONE_RATE_LOST), "--json").out());
    Path seen = file(TOPO.replaceAll("(?m)^(\\[2].*) 4xEDR", "$1 4xSDR"));

    assertThat(assumed.get("findings")).isEmpty();
    assertThat(assumed.get("unchecked"))
        .map(JsonNode::asText)
        .startsWith("the rate of 1 link, which is only assumed")
        .hasSize(2);
    assertThat(Weft.run("check", seen).out()).contains("slow_link");
  }

  @ParameterizedTest
  @ValueSource(strings = {"yaml", "ibnetdiscover"})
  void anExportSaysWhatWasAssumedAndSoDoesItsReader(String format) throws IOException {
    for (String capture : List.of(LINK_INFO, ONE_RATE_LOST)) {
      var export = Weft.run("export", file(capture), "--to", format);

      assertThat(List.of(export.out(), export.err())).allMatch(text -> text.contains("assumed"));
      assertSame(file(TOPO), file(export.out()));
    }
    assertThat(Weft.run("export", file(TOPO), "--to", format).out()).doesNotContain("assumed");
  }

  @Test
  void anImportingFileCanStateWhatWasAssumed() throws IOException {
    String rates =
        "import: %s\nswitches: {'top,low': {rate: 4xEDR}}".formatted(file(ONE_RATE_LOST));
    String guid = "import: %s\nhosts: {ash: {guid: 0xc05}}".formatted(file(LINK_INFO));

    for (String yaml : List.of(rates, guid)) {
      String exported = Weft.run("export", file(yaml), "--to", "ibnetdiscover").out();
      assertThat(exported)
          .contains("\"H-0000000000000c05\"[1](c05)")
          .doesNotContain("assumed", "SDR");
    }
  }

  @Test
  void withoutANamedPortTheManagerIsOnTheFirstNode() throws IOException {
    JsonNode report = Weft.json(Weft.ok("run", file(TOPO), "--json"));

    assertThat(report.at("/managers/0/port").asText()).isEqualTo("top:0");
    assertThat(report.get("active_links").asInt()).isEqualTo(3);
  }

  private void assertSame(Path one, Path other) {
    assertThat(Weft.run("diff", one, other).out()).isEqualTo("No differences\n");
    assertThat(Weft.run("diff", other, one).out()).isEqualTo("No differences\n");
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("file" + ++files), text);
  }
}
