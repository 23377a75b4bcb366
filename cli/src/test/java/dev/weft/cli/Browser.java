package dev.weft.cli;

import dev.weft.testing.Peers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, which looks at local files only. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser(Path profile) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Peers.tool("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1440,1000",
                "--user-data-dir=" + profile);
    // Chromium refuses to start as root with its sandbox on.
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Peers.tool("chromedriver").toFile())
                .build(),
            options);
  }

  void open(Path page) {
    driver.get("about:blank");
    driver.get(page.toUri().toString());
    awaitFrame();
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  List<String> texts(String selector) {
    return driver.findElements(By.cssSelector(selector)).stream().map(WebElement::getText).toList();
  }

  /** The link with this text, within what the selector finds. */
  WebElement link(String within, String text) {
    return find(within).findElements(By.cssSelector("a")).stream()
        .filter(link -> link.getText().contains(text))
        .findFirst()
        .orElseThrow(
            () -> new AssertionError("no link '" + text + "' in " + find(within).getText()));
  }

  /** Moves the pointer to an element, and so far to the right of its middle. */
  Actions pointAt(WebElement element, int right) {
    driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
    return new Actions(driver).moveToElement(element, right, 0);
  }

  /** Types wherever the focus is. */
  void type(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  String address() {
    return driver.getCurrentUrl();
  }

  void reload() {
    driver.navigate().refresh();
    awaitFrame();
  }

  void back() {
    driver.navigate().back();
    awaitFrame();
  }

  /** Makes it a phone, until the returned action has been run. */
  Runnable asPhone() {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", true));
    return () -> driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
  }

  Object evaluate(String expression) {
    awaitFrame();
    return driver.executeScript("return " + expression);
  }

  /** Errors of the page, and what it was kept from loading. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private void awaitFrame() {
    driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
  }
}
