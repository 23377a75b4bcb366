package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The HTML report's charts and timeline. */
class ReportTimeTest extends ReportFixture {
  private static final Path FAILOVER = Weft.example("srp-failover.yaml");

  @Test
  void storageHasAChartWithItsFaultsRepairsAndPausesAndLoadsItsLinks() {
    open("run", FAILOVER);
    assertThat(browser.find("#plots").getText())
        .contains("I/O mixed", "link down: client/mlx5_0:1", "power on: leaf1");
    assertThat(browser.texts("#plots .fault")).hasSize(3);
    assertThat(browser.texts("#plots .pause")).hasSize(3);
    browser.pointAt(browser.find("#plots svg"), 0).perform();
    assertThat(browser.find("#tip").getText()).matches("9\\.\\d{6} s\nI/O mixed: 1\\d\\d Mb/s");
    browser.pointAt(browser.find("#plots .pause"), 0).perform();
    assertThat(browser.find("#tip").getText()).contains("client paused for 1.2");

    open("run", GPU_CLUSTER);
    browser.link("#modes", "Load").click();
    search("array1/mlx5_0");
    assertThat(browser.find("#ports").getText()).containsPattern("4xNDR 9\\d% / 9\\d%");
  }

  @Test
  void aJobHasAChartAndLoadsItsLinks() {
    open("run", Weft.example("first-fabric.yaml"), "--job", "allreduce", "--size", "16MB");
    assertThat(browser.find("#plots").getText()).contains("job allreduce", "Tb/s");
    assertThat(browser.texts("#ranking tr")).hasSize(10);
  }

  @Test
  void aSlowRankLeadsToItsAdapter() throws IOException {
    open(
        "run",
        fabric("generate: {fat_tree: {radix: 8}}\nhosts: {node0007: {rate: 1xHDR}}"),
        "--job",
        "send-receive",
        "--size",
        "1MB");
    browser.link("#side", "waited for a slow rank").click();
    assertThat(boxes(".box.chosen")).containsExactly("node0007/mlx5_0");
  }

  @Test
  void theChartAndTheTimelineLeadToEachOther() {
    open("run", FAILOVER);
    browser.pointAt(browser.find("#plots .fault path"), -1).click().perform();
    assertThat(browser.texts("#lines .chosen"))
        .singleElement()
        .asString()
        .startsWith("1.000000 s")
        .contains("link down");

    browser.evaluate(
        "[...document.querySelectorAll('#lines .fault a')].find((a) => a.text === '7.000000 s').click()");
    browser.reload();
    assertThat(browser.find("#lines .chosen").getText()).contains("power off: leaf1");
    assertThat(browser.find("#plots .cursor").getDomAttribute("d").split(",")[0])
        .isEqualTo(
            browser.find("#plots .fault:nth-of-type(2) path").getDomAttribute("d").split(",")[0]);
    browser.link("#lines .chosen", "leaf1").click();
    assertThat(heading()).isEqualTo("leaf1");
  }

  @Test
  void aSwitchThatDiedAndCameBackShowsWithoutTheTimeline() {
    open("run", GPU_CLUSTER);
    assertThat(boxes(".was-down")).containsExactly("spine2");
    assertThat(browser.find("#side").getText())
        .contains("spine2 had no power from 4.000000 s to 6.000000 s");
    assertThat(browser.find("#strip").getText()).contains("spine2 down");
  }

  @Test
  void aStormOfTrapsIsOneLineAndStepsAndFailuresStandOut() throws IOException {
    open(
        "run",
        fabric(
            """
        generate: {fat_tree: {radix: 12}}
        scenario:
          - {at: 1s, power_off: spine06}
          - {at: 2s, expect: {port: "leaf01:12", state: active}}
        """));
    assertThat(browser.texts("#lines tr"))
        .filteredOn(line -> line.contains("trap 128"))
        .singleElement()
        .asString()
        .containsPattern("\\d\\d traps");
    assertThat(browser.texts("#lines .fault")).singleElement().asString().contains("power off");
    assertThat(browser.find("#lines .failure").getCssValue("font-weight")).isEqualTo("600");
  }

  @Test
  void captionsThatAreCloseTogetherDoNotOverprint() throws IOException {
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
                + IntStream.rangeClosed(3, 10)
                    .mapToObj("  - {at: 20us, link_down: \"s:%d\"}\n"::formatted)
                    .collect(Collectors.joining())));
    assertThat(
            (List<?>)
                browser.evaluate(
                    "[...plots.querySelectorAll('.fault text')].map((text) => text.getAttribute('y'))"))
        .hasSize(3)
        .doesNotHaveDuplicates();
  }
}
