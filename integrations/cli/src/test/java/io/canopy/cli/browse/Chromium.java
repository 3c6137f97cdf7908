package io.canopy.cli.browse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.CommandInfo;
import org.openqa.selenium.remote.HttpCommandExecutor;
import org.openqa.selenium.remote.RemoteExecuteMethod;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.HttpClient;
import org.openqa.selenium.remote.http.HttpMethod;

/** The headless Chromium on the PATH, which can look up no host. */
final class Chromium implements AutoCloseable {
  private final ChromeDriverService service;
  private final RemoteWebDriver driver;

  /** Skips the tests if Chromium is missing, or fails them under {@code CANOPY_REQUIRE_TOOLS=1}. */
  Chromium(Path profile) throws IOException {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--window-size=1400,950",
                "--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium refuses root otherwise.
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.ALL);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    service =
        new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build();
    service.start();
    CommandInfo devTools = new CommandInfo("/session/:sessionId/goog/cdp/execute", HttpMethod.POST);
    HttpClient client = HttpClient.Factory.createDefault().createClient(service.getUrl());
    driver =
        new RemoteWebDriver(
            new HttpCommandExecutor(client, Map.of("devTools", devTools), service.getUrl()),
            options);
    driver.get("about:blank");
    requests();
  }

  private static File onPath(String program) {
    List<Path> found =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getenv("PATH"))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .toList();
    String missing = program + " is not on the PATH, so the page is not tested in a browser";
    if ("1".equals(System.getenv("CANOPY_REQUIRE_TOOLS"))) {
      assertThat(found).withFailMessage(missing).isNotEmpty();
    } else if (found.isEmpty()) {
      System.err.println("Skipped: " + missing);
    }
    assumeTrue(!found.isEmpty(), missing);
    return found.get(0).toFile();
  }

  void open(Path page) {
    driver.get(page.toUri().toString());
  }

  void resize(int width, int height) {
    driver.manage().window().setSize(new Dimension(width, height));
  }

  /** Goes to an empty page, and back. */
  void leaveAndReturn() {
    driver.get("about:blank");
    driver.navigate().back();
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Returns the text that a reader sees in an element, with each run of spaces as one. */
  String text(String selector) {
    return run("return arguments[0].innerText", find(selector)).toString().replaceAll("\\s+", " ");
  }

  int count(String selector) {
    return driver.findElements(By.cssSelector(selector)).size();
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void clickAt(int x, int y) {
    new Actions(driver).moveToLocation(x, y).click().perform();
  }

  void preferColours(String scheme) {
    Map<String, ?> feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    new RemoteExecuteMethod(driver)
        .execute(
            "devTools",
            Map.of(
                "cmd",
                "Emulation.setEmulatedMedia",
                "params",
                Map.of("features", List.of(feature))));
  }

  /** Returns what pages have written to the console since the last call. */
  List<String> console() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** Returns the addresses that pages have asked for since the last call. */
  List<String> requests() throws IOException {
    List<String> addresses = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
      JsonNode message = json.readTree(entry.getMessage()).path("message");
      if (message.path("method").asText().equals("Network.requestWillBeSent")) {
        addresses.add(message.at("/params/request/url").asText());
      }
    }
    return addresses;
  }

  @Override
  public void close() {
    try {
      driver.quit();
    } finally {
      service.stop(); // Closing the service leaves its process running.
    }
  }
}
