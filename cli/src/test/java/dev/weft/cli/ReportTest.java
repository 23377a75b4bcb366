package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** Finding one's way in the HTML report. */
class ReportTest extends ReportFixture {
  /** Each would set window.pwned if it were taken for markup or script. */
  private static final List<String> HOSTILE =
      List.of(
          "</script><script>pwned=1</script>",
          "<img src=x onerror=pwned=1>",
          "<!--<script>",
          "{{script}} $1 \\u003c '\u2028&amp;");

  @Test
  void theSelectionTheColouringAndTheZoomSurviveAReloadAndBackWorks() {
    open("run", GPU_CLUSTER);
    box("rail4").click();
    browser.link("#modes", "Stall").click();
    browser.find("#closer").click();
    String zoom = browser.find("#drawing > g").getDomAttribute("transform");
    assertThat(zoom).contains("scale(1.5)");
    assertThat(browser.address()).contains("node=rail4", "colour=Stall", "zoom=1.5");

    browser.reload();
    assertThat(heading()).isEqualTo("rail4");
    assertThat(browser.find("#modes [aria-current=true]").getText()).isEqualTo("Stall");
    assertThat(browser.find("#drawing > g").getDomAttribute("transform")).contains("scale(1.5)");

    browser.link("#ports", "spine3").click();
    assertThat(browser.find("#drawing > g").getDomAttribute("transform")).contains("scale(1)");
    browser.back();
    assertThat(heading()).isEqualTo("rail4");
    browser.back();
    browser.back();
    assertThat(browser.find("#path").getText()).isEqualTo("Whole fabric");
    assertThat(browser.find("#modes [aria-current=true]").getText()).isEqualTo("Fault");
  }

  @Test
  void anAddressThatNamesNothingShowsTheWhole() {
    open("run", GPU_CLUSTER);
    browser.evaluate(
        "location.hash = 'node=gone&finding=99&zoom=x,1&colour=Pink&time=soon&span=1'");
    assertThat(boxes(".box")).hasSize(18);
  }

  @Test
  void aFindingAppearsOnceAndLeadsToTheFaultyCableAndBack() {
    open("run", GPU_CLUSTER);
    assertThat(browser.find("body").getText()).containsOnlyOnce("runs at 1xNDR");
    assertThat(browser.texts(".cell [fill='#e69500']")).hasSize(1);
    assertThat(boxes(".warning")).isEmpty();

    browser.link("#side", "runs at 1xNDR").click();
    assertThat(browser.find("#side").getText()).contains("warning slow_link", "Remedy");
    assertThat(boxes(".box.chosen")).containsExactly("rail4", "gpu07/mlx5_3");
    assertThat(boxes(".box")).hasSize(41).contains("spine8", "gpu32/mlx5_3");
    assertThat(browser.find(".wire.chosen .line").getDomAttribute("stroke")).isEqualTo("#e69500");

    browser.link("#path", "Whole fabric").click();
    assertThat(boxes(".box")).hasSize(18);
  }

  @Test
  void theRankingLeadsToATableWithBothDirectionsAndEmptyPorts() {
    open("run", Weft.example("first-fabric.yaml"), "--traffic", "incast", "--to", "node01");
    assertThat(browser.texts("#ranking tr").get(0)).matches("\\d+% leaf1:1 → node01/mlx5_0:1");
    browser.link("#modes", "Stall").click();
    String[] worst = browser.texts("#ranking tr").get(0).split(" ");
    assertThat(worst[0]).matches("[89]\\d%");

    browser.find("#ranking a").click();
    assertThat(heading()).isEqualTo(worst[1]);
    assertThat(browser.find("#ports .chosen").getText()).endsWith(worst[0] + " / 0%");
    browser.find("#ports .chosen a").click();
    assertThat(browser.find("#ports .chosen").getText()).endsWith("0% / " + worst[0]);

    open("run", GPU_CLUSTER);
    search("store1");
    assertThat(browser.texts("#ports tr")).hasSize(65).contains("3 empty");
  }

  @Test
  void aLinkCanBePointedAt() {
    open("run", GPU_CLUSTER);
    search("gpu07/mlx5_3");
    browser.pointAt(browser.find(".wire .reach"), 0).perform();
    assertThat(browser.find("#tip").getText()).contains("rail4:7", "1xNDR", "From rail4: load 93%");
    browser.pointAt(browser.find(".wire .reach"), 0).click().perform();
    assertThat(heading()).isEqualTo("rail4:7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      rail4:7                               | rail4:7
      RAIL4[7]                              | rail4:7
      rail4 port 7                          | rail4:7
      rail4/P7                              | rail4:7
      rail4                                 | rail4
      "gpu07 mlx5_0"                        | gpu07/mlx5_0
      gpu07:1                               | gpu07/mlx5_0:1
      1                                     | gpu07/mlx5_0:1
      lid 0x1                               | gpu07/mlx5_0:1
      0x0002c90300a1b2c0                    | rail4
      0x2C90300A1B2C0                       | rail4
      S-0002c90300a1b2c0                    | rail4
      0002:c903:00a1:b2c0                   | rail4
      00:02:c9:03:00:a1:b2:c0               | rail4
      a1b2c0                                | rail4
      0002c90300000011                      | gpu07/mlx5_0:1
      fe80::2:c903:0:11                     | gpu07/mlx5_0:1
      0xfe800000000000000002c90300000011    | gpu07/mlx5_0:1
      rail4 7                               | rail4:7
      gpu07:mlx5_0                          | gpu07/mlx5_0
      gpu07.example.org                     | gpu07/mlx5_0
      switchguid=0x2c90300a1b2c0            | rail4
      [1](2c90300000011)                    | gpu07/mlx5_0:1
      Base lid: 1                           | gpu07/mlx5_0:1
      1 link lost: rail4:7 -- gpu07:1       | rail4:7
      no node has port 1                    | 0 found
      """)
  void searchTakesWhatAnAdministratorPastes(String text, String found) throws IOException {
    Path file = folder.resolve("search.yaml");
    Files.writeString(
        file,
        """
        switches: {rail4: {ports: 8, guid: 0x0002c90300a1b2c0}, rail40: {ports: 2}}
        hosts: {gpu07: {guid: 0x0002c90300000010}}
        links: ["gpu07 -- rail4:7", "rail4:1 -- rail40:1"]
        """);
    open("run", file);
    search(text);
    assertThat(heading()).isEqualTo(found);
  }

  @Test
  void aLongListSaysHowMuchIsLeftOut() {
    open("run", GPU_CLUSTER);
    browser.find("#search").sendKeys("gpu");
    assertThat(browser.texts("#side a")).hasSize(100);
    assertThat(browser.find("#side").getText()).startsWith("256 found").endsWith("and 156 more");
  }

  @Test
  void theKeyboardAloneLeadsToAFindingAndBack() {
    open("run", GPU_CLUSTER);
    browser.type("/", Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER);
    assertThat(heading()).isEqualTo("warning slow_link");
    browser.type(Keys.TAB, Keys.ENTER);
    assertThat(heading()).isEqualTo("rail4:7");
    browser.find("#drawing").sendKeys("+", Keys.ARROW_RIGHT);
    assertThat(browser.address()).contains("zoom=1.5");
    browser.type(Keys.ESCAPE);
    assertThat(boxes(".box")).hasSize(18);
  }

  @Test
  void aDeadlockIsAFindingWithItsPorts() {
    open("run", Weft.example("credit-loop.yaml"));
    assertThat(browser.texts(".wire [stroke='#d1242f']")).hasSize(5);
    browser.link("#side", "deadlocked").click();
    assertThat(browser.texts("#side a")).contains("ring1:3", "ring5:3");
  }

  @Test
  void hardwareIsDrawnUnderThePlansNames() throws IOException {
    Path page = folder.resolve("hardware.html");
    Path plan = Weft.example("storage-lab.yaml");
    Command.of(
            Weft.process(
                    Stream.concat(
                            Stream.of("exec", plan, "--"),
                            Weft.process("check", plan, "--hardware", "--report", page).stream())
                        .toArray())
                .toArray())
        .run()
        .outOrFail();
    browser.open(page);

    assertThat(browser.find("#counts").getText()).isEqualTo("3 switches, 9 end nodes, 12 links");
    assertThat(browser.find("#side").getText()).contains("io1/mlx5_0:2");
  }

  @Test
  void duplicateGuidsLeaveOnlyTheFinding() throws IOException {
    open("check", fabric("hosts: {a: {guid: 0x1}, b: {guid: 0x1}}"));
    browser.find("#side .error").click();
    assertThat(heading()).isEqualTo("error duplicate_guid");
  }

  @Test
  void hostileTextStaysText() throws IOException {
    StringBuilder yaml =
        new StringBuilder(
            "name: " + quoted(HOSTILE.get(0)) + "\nswitches: {s: {ports: 8}}\nhosts:\n");
    for (int i = 0; i < HOSTILE.size(); i++) {
      yaml.append("  h%d: {description: %s}\n".formatted(i, quoted(HOSTILE.get(i))));
    }
    yaml.append(
        "links: [\"h[0-3] -- s:[1-4]\"]\nscenario: {expect: {logged: "
            + quoted(HOSTILE.get(1) + "!")
            + "}}\n");
    open("run", fabric(yaml.toString()));

    for (int i = 0; i < HOSTILE.size(); i++) {
      search("h" + i);
      assertThat(browser.evaluate("document.querySelector('#side p').textContent"))
          .isEqualTo(HOSTILE.get(i));
    }
    browser.type(Keys.ESCAPE);
    assertThat(browser.find("#title").getText()).isEqualTo(HOSTILE.get(0));
    assertThat(browser.find("#side").getText()).contains(HOSTILE.get(1));
    assertThat(
            browser.evaluate(
                "[typeof pwned, document.images.length, document.scripts.length].join()"))
        .isEqualTo("undefined,0,2");
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\u2028", "\\L") + '"';
  }
}
