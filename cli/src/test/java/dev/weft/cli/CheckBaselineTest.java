package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags with which {@code check} gates a pipeline. */
class CheckBaselineTest {
  private static final String SLOW = "{at: 1s, cable_rate: {port: 'leaf3:6', rate: 4xEDR}}";
  private static final String ERRORS = "{at: 1s, symbol_errors: {port: 'leaf1:2', count: %d}}";

  @TempDir private Path folder;

  private Path baseline(Object... arguments) throws IOException {
    return Files.writeString(
        folder.resolve("baseline.json"), Checked.of(arguments).report().toString());
  }

  private Checked since(Path baseline, String changes) throws IOException {
    return Checked.of(
        SmallTree.with(changes, folder), "--baseline", baseline, "--fail-on", "warning");
  }

  private void assertRefused(Path baseline, String cause) throws IOException {
    Weft run = Weft.run("check", SmallTree.with("", folder), "--baseline", baseline);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(baseline.toString(), cause);
  }

  @Test
  void warningsFailOnlyIfAsked() throws IOException {
    Path file = SmallTree.with(SLOW, folder);
    assertThat(Checked.of(file).status()).isZero();
    assertThat(Checked.of(file, "--fail-on", "warning").status()).isOne();
    assertThat(Weft.run("check", file, "--fail-on", "all").err())
        .contains("give error, warning or info");
  }

  @Test
  void onlyWhatIsNewOrWorseCounts() throws IOException {
    Path before = baseline(SmallTree.with(SLOW + "&" + ERRORS.formatted(3), folder));
    Checked same = since(before, ERRORS.formatted(3));
    assertThat(same.status()).isZero();
    assertThat(same.report().get("baseline")).hasToString("{\"known\":1,\"gone\":1}");
    Checked risen = since(before, SLOW + "&" + ERRORS.formatted(4));
    assertThat(risen.status()).isOne();
    assertThat(risen.causes()).singleElement().asString().contains("Counter 4", "was 3");
    assertThat(since(before, SLOW.replace("4xEDR", "1xEDR")).kinds())
        .containsExactly("warning slow_link");
    assertThat(since(before, SLOW + "& {at: 1s, power_off: leaf2}").kinds())
        .containsExactly("error missing_node");
  }

  @Test
  void theViewpointDoesNotMatter() throws IOException {
    Path file = SmallTree.with(SLOW + "&" + ERRORS.formatted(3), folder);
    assertThat(Weft.ok("check", file, "--on", "c1", "--baseline", baseline(file)))
        .isEqualTo("small: no findings since the baseline (2 known, 0 gone)\n");
  }

  @Test
  void aReportWithoutTheNewerKeysWillDo() throws IOException {
    Path before = baseline(SmallTree.with(ERRORS.formatted(3), folder));
    Files.writeString(
        before,
        Files.readString(before).replaceAll(",\"measures\":\\{.*?}|,\"sample_guids\":\\[.*?]", ""));
    assertThat(since(before, ERRORS.formatted(3)).status()).isZero();
    assertThat(since(before, ERRORS.formatted(5)).status()).isOne();
  }

  @Test
  void aBaselineMustHoldEveryFinding() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("noisy.yaml"),
            """
        generate: {fat_tree: {radix: 12, levels: 2}}
        scenario: [{at: 1s, symbol_errors: {port: "leaf[01-12]", count: 5}}]
        """);
    assertRefused(baseline(file), "lists 100 of its 144 findings");
    assertThat(Weft.ok("check", file, "--all").lines().filter(line -> line.contains("SymbolError")))
        .hasSize(144);
    Path whole = baseline(file, "--all");
    assertRefused(whole, "of another fabric");
    assertThat(Checked.of(file, "--baseline", whole).kinds()).isEmpty();
    assertRefused(baseline(file, "--baseline", whole), "made with --baseline");
  }

  @Test
  void aDamagedBaselineIsRefused() throws IOException {
    Path file = baseline(SmallTree.with(SLOW, folder));
    String text = Files.readString(file);
    for (int length = 1; length < text.length(); length += 37) {
      assertRefused(Files.writeString(file, text.substring(0, length)), "cut short");
    }
    assertRefused(Files.writeString(file, text + text), "more here than one report");
    assertRefused(Files.writeString(file, "{\"name\": \"small\"}"), "not a report of check");
  }
}
