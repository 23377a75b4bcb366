package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** What the tests of the HTML report share: a real browser, which must never complain. */
abstract class ReportFixture {
  static final Path GPU_CLUSTER = Weft.example("gpu-cluster.yaml");

  @TempDir static Path folder;
  static Browser browser;
  private static final Map<List<Object>, Path> PAGES = new HashMap<>();

  @BeforeAll
  static void start() {
    PAGES.clear();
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

  static Path fabric(String yaml) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "fabric", ".yaml"), yaml);
  }

  /** Opens the report of a command, which is run only once. */
  static void open(Object... arguments) {
    Path page = folder.resolve(PAGES.size() + ".html");
    if (PAGES.putIfAbsent(List.of(arguments), page) == null) {
      Weft run =
          Weft.run(Stream.concat(Stream.of(arguments), Stream.of("--report", page)).toArray());
      assertThat(run.status()).as(run.err()).isIn(0, 1);
    }
    browser.open(PAGES.get(List.of(arguments)));
  }

  static void search(String text) {
    browser.find("#search").sendKeys(text, Keys.ENTER);
  }

  static String heading() {
    return browser.find("#side h2").getText();
  }

  /** The names of the drawing's boxes that have a class, from the top row down. */
  @SuppressWarnings("unchecked")
  static List<String> boxes(String selector) {
    return (List<String>)
        browser.evaluate(
            "[...drawing.querySelectorAll('" + selector + "')].map((box) => box.ariaLabel)");
  }

  static WebElement box(String name) {
    return browser.find("#drawing [aria-label='" + name + "']");
  }
}
