package io.canopy.cli.browse;

import static io.canopy.cli.browse.Scenarios.named;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import com.google.common.collect.Streams;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.NamedFilter;
import io.canopy.routing.Budget;
import io.canopy.routing.Merging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

class PageInChromiumTest {
  private static final List<NamedFilter> FILTERS =
      named(
          """
          east/alice: x BETWEEN 0 AND 10 AND y BETWEEN 0 AND 10
          east/amir: x BETWEEN 1 AND 4 AND y BETWEEN 1 AND 4
          west/bea: x BETWEEN 2 AND 3 AND y BETWEEN 2 AND 3
          west/bob: x BETWEEN 10 AND 20 AND y BETWEEN 0 AND 10
          carol: x BETWEEN 8 AND 12 AND y BETWEEN 4 AND 6
          dan: x BETWEEN 100 AND 110 AND y BETWEEN 100 AND 110
          dora: x BETWEEN 105 AND 115 AND y BETWEEN 101 AND 111
          """);

  @TempDir static Path folder;
  private static Chromium browser;
  private Path page;

  /** Here and not before all, so that the report counts each test as skipped. */
  @BeforeEach
  void startBrowser() throws IOException {
    if (browser == null) {
      browser = new Chromium(folder.resolve("profile"));
    }
  }

  @AfterEach
  void thePageLoggedNothingAndAskedForNothingButItself() throws IOException {
    if (page != null) {
      assertThat(browser.console()).isEmpty();
      assertThat(browser.requests()).containsOnly(page.toUri().toString());
    }
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  private void open(PageScenario scenario) throws IOException {
    open(scenario, Detail.of(scenario));
  }

  private void open(PageScenario scenario, Detail detail) throws IOException {
    page = Files.createTempFile(folder, "page", ".html");
    Files.writeString(page, Page.of(scenario, detail, done -> {}).html());
    browser.open(page);
  }

  private static void choose(String radioValue) {
    browser.find("label:has([value='" + radioValue + "'])").click();
  }

  /** Returns the first line of each node that a structure's canvas has. */
  @SuppressWarnings("unchecked")
  private static List<String> drawn(String structure) {
    return (List<String>)
        browser.run(
            "return panels.find(panel => panel.key === arguments[0]).cy.nodes()"
                + ".map(node => node.data('label').split('\\n')[0])",
            structure);
  }

  private static void clickNode(String structure, String name) {
    List<?> place =
        (List<?>)
            browser.run(
                """
                const {cy, canvas} = panels.find(panel => panel.key === arguments[0]);
                const {x, y} = cy.nodes().filter(node => node.data('label').includes(arguments[1]))
                  .renderedPosition();
                const {left, top} = canvas.getBoundingClientRect();
                return [left + x, top + y];
                """,
                structure,
                name);
    browser.clickAt(((Number) place.get(0)).intValue(), ((Number) place.get(1)).intValue());
  }

  @Test
  void theStructuresShowTheirRootsAndAClickExplainsANode() throws IOException {
    open(Scenarios.of(FILTERS));
    assertThat(drawn("POSET"))
        .containsExactlyInAnyOrder(
            "▲ east/alice", "west/bea", "▲ west/bob", "▲ carol", "▲ dan", "▲ dora");

    choose("FOREST");
    assertThat(browser.count(".panel:not([hidden])")).isOne();
    clickNode("FOREST", "west/bea");
    assertThat(browser.text("#details"))
        .startsWith(
            "west/bea x BETWEEN 2 AND 3 AND y BETWEEN 2 AND 3 Subscribers west Forwards east")
        .containsSubsequence(
            "upstream under a merger", "east holds it west not sent: it came from there")
        .containsSubsequence("Covered by", "east/amir edge", "east/alice", "Covers Nothing.");

    choose("ALL");
    assertThat(browser.count(".panel:not([hidden])")).isEqualTo(4);
    assertThat(drawn("NON_REDUNDANT_FOREST")).hasSize(6).doesNotContain("east/amir");
    clickNode("BALANCED_FOREST", "east/amir");
    choose("POSET");
    assertThat(browser.text("#details")).startsWith("east/amir").contains("poset leaves it out");
  }

  @Test
  void theSliderAddsAndThenDeletesAndShowsEachUpdate() throws IOException {
    open(Scenarios.of(FILTERS));
    browser.find("#step").sendKeys(Keys.HOME);
    assertThat(browser.text("#POSET")).contains("No filters at this step.");

    browser.press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT);
    assertThat(browser.text("#caption")).isEqualTo("Added west/bob 4 of 7 filters in the table");
    assertThat(browser.text("#update"))
        .containsSubsequence("To upstream", "+merger x BETWEEN 0 AND 20", "−east/alice")
        .containsSubsequence("To east", "+west/bob")
        .doesNotContain("To west");

    browser.press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT);
    browser.find("#forward").click();
    assertThat(browser.text("#caption")).startsWith("Deleted east/alice 6 of 7");
    assertThat(drawn("POSET")).contains("▲ east/amir").doesNotContain("▲ east/alice");

    browser.find("#step").sendKeys(Keys.END);
    assertThat(drawn("POSET")).isEmpty();
  }

  @Test
  void mergersShowTheirPartsTheirTrafficAndTheirBoxes() throws IOException {
    List<Notification> sample =
        List.of(point(5, 5), point(15, 5), point(50, 50), point(106, 105), point(114, 100));
    open(Scenarios.of(FILTERS, Merging.imperfect(Budget.ofFilters(2)).withSample(sample), sample));
    choose("MERGERS");
    assertThat(browser.text(".card.perfect"))
        .contains("= perfect", "2 events · 0 false positives", "east/alice 1 event", "west/bob")
        .contains("Components (2)", "Also covers (1) carol 0 events");
    assertThat(browser.text(".card.imperfect"))
        .contains("≈ imperfect", "2 events · 1 false positive (50%)", "dan", "dora");

    choose("BOXES");
    assertThat(List.of(".box", ".merger.perfect", ".merger.imperfect", "circle"))
        .map(selector -> browser.count("#boxes " + selector))
        .containsExactly(7, 1, 1, 5);
    browser.find("#boxes svg").sendKeys(Keys.LEFT, Keys.LEFT);
    assertThat(browser.count("#boxes .chosen")).isOne();
    choose("1");
    assertThat(browser.text("#boxes h2")).startsWith("Asked of east").contains("5 filters");

    browser.find("#search").sendKeys("dora", Keys.ENTER);
    int narrow = browser.find("#boxes .box.chosen").getRect().getWidth();
    browser.find("#close-up").click();
    assertThat(browser.find("#boxes .box.chosen").getRect().getWidth()).isGreaterThan(2 * narrow);
  }

  @Test
  void longNumbersAreNeitherCutNorOverlaid() throws IOException {
    String sizes =
        LongStream.range(100_000_000, 100_000_020).mapToObj(Long::toString).collect(joining(", "));
    open(
        Scenarios.of(
            named(
                "a: at BETWEEN 1700000000000 AND 1700000014000 AND size BETWEEN 0 AND 20000000000\n"
                    + "b: id IN ("
                    + sizes
                    + ")")));
    assertThat(browser.text("#details")).containsPattern(" \\d{9}, … \\d{9},");

    choose("BOXES");
    String clashes =
        """
        const frame = document.querySelector('#boxes svg').getBoundingClientRect();
        const labels = [...document.querySelectorAll('.axes text')].map(each => each.getBoundingClientRect());
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return labels.map(a => a.left < frame.left || a.right > frame.right || labels.some(b => a !== b && meet(a, b)));
        """;
    assertThat(browser.run(clashes)).asInstanceOf(LIST).hasSizeGreaterThan(6).containsOnly(false);
  }

  @Test
  void theCountsOfANarrowPanelTakeNoRoomFromItsGraph() throws IOException {
    open(Scenarios.of(FILTERS));
    browser.run("document.querySelector('main').style.width = '400px'");
    choose("ALL");
    assertThat(browser.run("return panels.map(({canvas}) => canvas.offsetTop)"))
        .asInstanceOf(LIST)
        .containsOnly(30L);
  }

  private static Notification point(int x, int y) {
    return Notification.of(Map.of("x", x, "y", y));
  }

  @Test
  void theKeyboardAloneSearchesSwitchesAndWalksTheGraphInEitherScheme() throws IOException {
    open(Scenarios.of(FILTERS));
    browser.press("/", "101 and");
    assertThat(browser.text("#results")).startsWith("1 filter found dora");
    browser.press(Keys.ESCAPE, "ALICE", Keys.ENTER);
    assertThat(browser.text("#details")).startsWith("east/alice");

    browser.press(Keys.ESCAPE, Keys.TAB, Keys.RIGHT);
    assertThat(browser.find("#FOREST").isDisplayed()).isTrue();
    browser.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.RIGHT);
    assertThat(browser.text("#details")).startsWith("east/amir");
    browser.press(Keys.ESCAPE);
    assertThat(browser.text("#details")).startsWith("Root set");

    String ink =
        "return new Promise(requestAnimationFrame).then(() => panels[1].cy.nodes().style('color'))";
    browser.preferColours("dark");
    assertThat(browser.run(ink)).isEqualTo("rgb(228,234,229)");
    browser.preferColours("light");
    assertThat(browser.run(ink)).isEqualTo("rgb(27,37,32)");
  }

  @Test
  void aFilterIsFoundAsItWasWrittenAndAnExactMatchComesFirst() throws IOException {
    List<String> written = List.of("y<20 and x>1", "y<2 and x>1 and z=1", "y<2 and x>1");
    List<NamedFilter> filters =
        Streams.mapWithIndex(
                written.stream(), (text, i) -> new NamedFilter("f" + i, Filter.parse(text)))
            .toList();
    open(
        new PageScenario(
            "",
            filters,
            written,
            Schema.NONE,
            Merging.none(),
            "",
            List.of(),
            null,
            Duration.ofHours(1)));

    browser.press("/", "Y < 2 AND x>1");
    assertThat(browser.text("#results")).startsWith("2 filters found f2");
    browser.press(Keys.ESCAPE, "f0: y<20 and x>1");
    assertThat(browser.text("#results")).startsWith("1 filter found f0");
  }

  @Test
  void aMergerIsNeverNamedAfterAFilterOfItsText() throws IOException {
    open(
        Scenarios.of(
            named(
                "west/a: q BETWEEN 0 AND 10\nwest/b: q BETWEEN 10 AND 20\neast/big: q BETWEEN 0 AND 20")));
    choose("MERGERS");
    choose("2");
    browser.find(".card .link").click();
    assertThat(browser.text("#details")).startsWith("merger").contains("Sent to east");

    browser.find("#back").click();
    assertThat(browser.text("#update")).contains("+merger").doesNotContain("east/big");
  }

  @Test
  void theAddressKeepsThePlace() throws IOException {
    open(Scenarios.of(FILTERS));
    choose("FOREST");
    browser.find("#back").click();
    clickNode("FOREST", "west/bea");
    browser.run("return new Promise(done => setTimeout(done, 3 * ADDRESS_PAUSE))");
    browser.leaveAndReturn();

    assertThat(browser.find("#FOREST").isDisplayed()).isTrue();
    assertThat(browser.text("#caption")).contains("6 of 7");
    assertThat(browser.text("#details")).startsWith("west/bea");
    browser.run(
        "location.hash = 'view=constructor&step=2&chosen=f999'; return new Promise(done => addEventListener('hashchange', () => done()))");
    assertThat(browser.text("#views label:has(:checked)")).isEqualTo("Forest");
    assertThat(browser.find("#step").getDomProperty("value")).isEqualTo("2");
  }

  @Test
  void aCoveredBoxIsDrawnWithItsMergerEvenIfThatIsEverything() throws IOException {
    List<NamedFilter> filters = new ArrayList<>(FILTERS);
    filters.addAll(named("other: z = 1"));
    open(Scenarios.of(filters, Merging.imperfect(Budget.ofFilters(1)), List.of()));
    choose("BOXES");
    browser.press("/", "dora", Keys.ENTER);
    browser.find("#close-up").click();
    browser.press("/", Keys.ESCAPE, "west/bea");

    assertThat(List.of(".box", ".merger"))
        .map(kind -> browser.count("#boxes " + kind))
        .containsExactly(1, 1);
    browser.press(Keys.ENTER);
    assertThat(browser.text("#details")).contains("upstream under a merger ≈ imperfect TRUE");
  }

  @Test
  void aNarrowScreenShowsTheResultsAndThenTheSelection() throws IOException {
    String isInView =
        "const {top} = byId(arguments[0]).getBoundingClientRect(); return top >= 0 && top < innerHeight - 40";
    browser.resize(500, 800);
    try {
      open(Scenarios.of(FILTERS));
      browser.press("/", "carol");
      assertThat(browser.run(isInView, "results")).isEqualTo(true);
      browser.press(Keys.ENTER);
      assertThat(browser.run(isInView, "details")).isEqualTo(true);
    } finally {
      browser.resize(1400, 950);
    }
  }

  @Test
  void aPanelSaysWhyItLacksTheSelection() throws IOException {
    open(Scenarios.of(FILTERS));
    choose("ALL");
    clickNode("FOREST", "east/amir");

    assertThat(browser.text("#POSET")).contains("east/amir: The filters poset leaves it out");
    assertThat(browser.text("#FOREST")).doesNotContain("leaves it out");
  }

  @Test
  void downMeetsEveryNodeOfAPartlyDrawnGraphAndLongNamesKeepTheirEnds() throws IOException {
    open(
        Scenarios.of(
            named(
                IntStream.range(0, 30)
                    .mapToObj(i -> "a-long-name-that-all-share-" + i + ": x = " + i)
                    .collect(joining("\n")))));
    browser.run(
        "document.querySelector('#graphs').style.cssText = 'flex: none; width: 300px; height: 200px'; show({})");
    assertThat(drawn("POSET")).hasSizeLessThan(30).doesNotHaveDuplicates();

    Set<Object> met = new HashSet<>();
    for (int i = 0; i < 30; i++) {
      met.add(
          browser.run(
              "panels[0].press(new KeyboardEvent('keydown', {key: 'ArrowDown'})); return state.selection.filter"));
    }
    assertThat(met).hasSize(30);
  }

  @Test
  void namesAndSelectorsStayText() throws IOException {
    String markup = "</script><!--<script><b id=bold>{{data}}$1\\&amp;";
    Filter filter = Filter.parse("note = '" + markup + "'");
    open(
        Scenarios.of(
            List.of(
                new NamedFilter("<i id=bold>/" + markup, filter),
                new NamedFilter("never", Filter.parse("x > 1 AND x < 0")))));
    browser.find("#details .link").click();
    assertThat(browser.text("#details h2")).startsWith("<i id=bold>/" + markup);
    assertThat(browser.text("#details .text")).isEqualTo(filter.toString());
    choose("MERGERS");
    assertThat(browser.text("#neighbours")).contains("<i id=bold>");
    assertThat(browser.count("#bold, [value=BOXES]")).isZero();

    browser.find("#search").sendKeys("never", Keys.ENTER);
    assertThat(browser.text("#details")).contains("No event can match it");
  }

  @Test
  void aLargePageSaysWhatItLeavesOutAndDrawsWhatIsSearchedFor() throws IOException {
    open(Scenarios.of(GeneratedFilters.of(600, 1)), Detail.excerpt(2));
    assertThat(browser.text("#notes")).contains("largest roots", "leaves out", "batch of");
    assertThat(browser.text("#POSET h2")).containsPattern("\\d+ of \\d+ nodes drawn");

    String smallest =
        (String) browser.run("return nameOf(rootsIn(structureNow('POSET').rows).at(-1).filter)");
    assertThat(drawn("POSET")).noneMatch(label -> (label + " ").contains(smallest + " "));
    browser.find("#search").sendKeys(smallest, Keys.ENTER);
    assertThat(drawn("POSET")).anyMatch(label -> (label + " ").contains(smallest + " "));
  }
}
