package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Dimension;

/** The HTML report, in a real browser. */
class ReportTest {
  /** Each would set window.pwned if it were taken for markup or script. */
  private static final List<String> HOSTILE =
      List.of(
          "</script><script>pwned=1</script>",
          "<img src=x onerror=pwned=1>",
          "<!--<script>",
          "{{script}} $1 \\u003c '\u2028&amp;");

  @TempDir private static Path folder;
  private static Browser browser;

  @BeforeAll
  static void start() {
    browser = new Browser(folder.resolve("profile"));
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void thePageRanWithoutAnErrorOrARequest() {
    assertThat(browser.complaints()).isEmpty();
    assertThat(browser.evaluate("performance.getEntriesByType('resource').length")).isEqualTo(0L);
  }

  @Test
  void itShowsTiersSearchesAndListsANodesPorts() {
    open("run", Weft.example("first-fabric.yaml"));

    assertThat(browser.find("#counts").getText()).isEqualTo("4 switches, 16 end nodes, 32 links");
    assertThat(browser.texts("#modes button")).containsExactly("Rate", "Fault");
    assertThat(browser.find("#throughput").isDisplayed()).isFalse();

    Dimension map = browser.find("canvas").getSize();
    browser.clickMap(map.getWidth() / 4, 44 - map.getHeight() / 2);
    assertThat(browser.find("#side h2").getText()).isEqualTo("spine2");
    browser.clickMap(-map.getWidth() / 4, map.getHeight() / 2 - 116);
    assertThat(browser.find("#side h2").getText()).isEqualTo("leaf1");
    assertThat(browser.texts("#side tr")).hasSize(17).contains("3 node03/mlx5_0:1 4xHDR");

    browser.find("#search").sendKeys("NODE1");
    assertThat(browser.texts("#side .link")).hasSize(7);
    browser.find("#search").sendKeys("2");
    browser.find("#side .link").click();
    assertThat(browser.find("#side h2").getText()).isEqualTo("leaf2");
  }

  @Test
  void spinesStandAboveTheLeavesOfTheirPod() throws IOException {
    open("run", fabric("generate: {fat_tree: {radix: 4, levels: 3}}"));

    assertThat(
            browser.evaluate(
                """
                new Layout(new Fabric(JSON.parse(data.textContent))).tiers[0]
                    .map((leaf) => [...leaf.neighbours].map((spine) => 8 * spine.place - 0.5))
                    .map((places) => places.sort().join('+')).join(' ')"""))
        .isEqualTo("0+1 0+1 2+3 2+3 4+5 4+5 6+7 6+7");
  }

  @Test
  void aCableBetweenAdaptersIsDrawnThoughOneIsAlsoOnASwitch() throws IOException {
    open(
        "run",
        fabric(
            """
            switches: {s: {ports: 2}}
            hosts: {a: {}, dual: {hcas: {mlx5_0: {ports: 2}}}, lone: {}}
            links: [a -- s:1, dual/mlx5_0:1 -- s:2, dual/mlx5_0:2 -- lone]
            """));

    assertThat(pixelsOf(0x7A, 0x1F, 0xA2)).as("the colour of an inactive link").isPositive();
  }

  @Test
  void aLongListSaysHowMuchIsLeftOut() throws IOException {
    open("run", fabric("generate: {fat_tree: {radix: 8, levels: 3}}"));
    browser.find("#search").sendKeys("node");

    assertThat(browser.texts("#side .link")).hasSize(100);
    assertThat(browser.find("#side").getText()).startsWith("128 found").endsWith("and 28 more");
  }

  @Test
  void stepsThatAreCloseTogetherDoNotOverprint() throws IOException {
    String steps =
        IntStream.rangeClosed(3, 10)
            .mapToObj("  - {at: 20us, link_down: \"s:%d\"}\n"::formatted)
            .collect(Collectors.joining());
    open(
        "run",
        fabric(
            """
            switches: {s: {ports: 10}}
            hosts: {"h[1-10]": {}}
            links: ["h[1-10] -- s:[1-10]"]
            scenario:
              - traffic: {pattern: shift, hosts: "h[1-2]", size: 1MB}
            """
                + steps));

    assertThat(
            (List<?>)
                browser.evaluate(
                    """
                    [...document.querySelectorAll('#chart text:not([visibility])')]
                        .filter((text) => text.textContent.startsWith('link down'))
                        .map((text) => text.getAttribute('y'))"""))
        .hasSizeBetween(5, 6)
        .doesNotHaveDuplicates();
  }

  @Test
  void itShowsLoadThroughputAndTheTimeline() {
    open("run", Weft.example("first-fabric.yaml"), "--traffic", "incast", "--to", "node01");

    assertThat(browser.find("#modes [aria-pressed=true]").getText()).isEqualTo("Load");
    assertThat(pixelsOf(0xD1, 0x24, 0x2F))
        .as("the receiver's cell, in the colour of a full link")
        .isBetween(50L, 200L);
    assertThat(browser.find("#chart").getText()).contains("200 Gb/s", "traffic starts: incast");
    assertThat(browser.find("#timeline").getText())
        .contains("subnet up", "15 of 15 flows completed");

    browser.find("#modes button:nth-child(3)").click();
    assertThat(browser.find("#legend").getText()).isEqualTo("4xHDR (32)");
    assertThat(pixelsOf(0xD1, 0x24, 0x2F)).isZero();
  }

  @Test
  void aDeadlockIsAFindingWithItsPorts() {
    open("run", Weft.example("credit-loop.yaml"));

    assertThat(browser.find("#modes [aria-pressed=true]").getText()).isEqualTo("Fault");
    assertThat(browser.texts("#findings .error .link")).contains("ring1:3", "ring5:3");
    assertThat(pixelsOf(0xD1, 0x24, 0x2F)).isGreaterThan(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "check"})
  void aFindingNamesItsPortsAndMarksItsLink(String command) {
    open(command, Weft.example("storage-lab.yaml"));

    assertThat(browser.find("#findings").getText()).contains("warning slow_link", "1xSDR");
    assertThat(pixelsOf(0xE6, 0x95, 0x00)).as("the host's cell").isBetween(50L, 200L);
    browser.find("#findings .link").click();
    assertThat(browser.find("#side").getText()).contains("io1/mlx5_0", "1xSDR");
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
    assertThat(browser.texts("#findings .link")).contains("io1/mlx5_0:2");
  }

  @Test
  void duplicateGuidsLeaveOnlyTheFinding() throws IOException {
    open("check", fabric("hosts: {a: {guid: 0x1}, b: {guid: 0x1}}"));

    assertThat(browser.find("#findings").getText()).contains("error duplicate_guid");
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
      browser.find("#search").clear();
      browser.find("#search").sendKeys("h" + i + "/");
      assertThat(browser.evaluate("document.querySelector('#side p').textContent"))
          .isEqualTo(HOSTILE.get(i));
    }
    assertThat(browser.find("#title").getText()).isEqualTo(HOSTILE.get(0));
    assertThat(browser.find("#findings").getText()).contains(HOSTILE.get(1));
    assertThat(
            browser.evaluate(
                "[typeof pwned, document.images.length, document.scripts.length].join()"))
        .isEqualTo("undefined,0,2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hosts: {a: {}}",
        "hosts: {a: {}, b: {}}\nlinks: [a -- b]",
        "switches: {s: {ports: 2}}\nlinks: [\"s:1 -- s:2\"]"
      })
  void fabricsWithoutTiersAreDrawnToo(String yaml) throws IOException {
    open("run", fabric(yaml));

    assertThat(
            pixelsOf(0xFF, 0xFF, 0xFF)
                + pixelsOf(0x1D, 0x27, 0x33)
                + pixelsOf(0xE6, 0x95, 0x00)
                + pixelsOf(0xD1, 0x24, 0x2F))
        .isGreaterThan(50);
  }

  private static Path fabric(String yaml) throws IOException {
    return Files.writeString(folder.resolve("fabric.yaml"), yaml);
  }

  private static void open(Object... arguments) {
    Path page = folder.resolve("report.html");
    Weft run = Weft.run(Stream.concat(Stream.of(arguments), Stream.of("--report", page)).toArray());
    assertThat(run.status()).as(run.err()).isIn(0, 1);
    browser.open(page);
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\u2028", "\\L") + '"';
  }

  private static long pixelsOf(int red, int green, int blue) {
    return (Long)
        browser.evaluate(
            """
        new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer)
            .filter((pixel) => pixel === 0xff%02x%02x%02x).length"""
                .formatted(blue, green, red));
  }
}
