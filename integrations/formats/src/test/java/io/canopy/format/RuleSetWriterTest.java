package io.canopy.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.event.ruler.MachineComplexityEvaluator;

class RuleSetWriterTest {
  private static final RuleSetWriter BUS = RuleSetWriter.to(Target.PATTERN);

  private static int complexity(String pattern) throws IOException {
    return Engines.ruler(pattern).evaluateComplexity(new MachineComplexityEvaluator(100));
  }

  @Test
  void wildcardsFitJustWhereEventRulerCountsAtMostNine() throws IOException {
    Random random = new Random(Long.getLong("seed", 1));
    int fitting = 0;
    int needlesslyRefused = 0;
    for (int round = 0; round < 500; round++) {
      List<String> wildcards = new ArrayList<>();
      for (int i = random.nextInt(4); i >= 0; i--) {
        wildcards.add(wildcard(random));
      }
      String asked =
          wildcards.stream()
              .distinct()
              .map(text -> "{\"wildcard\":\"" + text + "\"}")
              .collect(joining(",", "{\"x\":[", "]}"));
      Filter filter = Dialect.PATTERN.parse(asked);
      Translation written = BUS.write(filter);

      assertThat(complexity(written.text())).as(written.text()).isLessThanOrEqualTo(9);
      fitting += written.widenings().isEmpty() ? 1 : 0;
      needlesslyRefused += !written.widenings().isEmpty() && complexity(asked) <= 9 ? 1 : 0;
    }
    assertThat(fitting).isBetween(100, 450);
    assertThat(needlesslyRefused).isZero();
  }

  private static String wildcard(Random random) {
    StringBuilder text = new StringBuilder(random.nextBoolean() ? "*" : "");
    for (int stars = random.nextInt(3); stars >= 0; stars--) {
      random.ints(1 + random.nextInt(3), 0, 4).forEach(i -> text.append("abéè".charAt(i)));
      text.append('*');
    }
    return text.append(random.nextBoolean() ? "a" : "b*").toString();
  }

  @Test
  void threeSitesFitOneRuleAndFourDoNot() throws IOException {
    List<Filter> sites =
        Stream.of("Alpha", "Beta", "Gamma", "Delta")
            .map(site -> Filter.parse("t LIKE '%:site/" + site + "/%'"))
            .toList();

    assertThat(complexity(BUS.write(Filter.anyOf(sites.subList(0, 3))).text())).isEqualTo(9);
    assertThat(BUS.length(Filter.anyOf(sites))).isEqualTo(Integer.MAX_VALUE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"10.0.16.0/20", "10.0.0.0/8", "2001:db8::/32"})
  void theCidrOfAPatternStaysAsItWas(String network) {
    String pattern = "{\"ip\":[{\"cidr\":\"" + network + "\"}]}";
    Translation written = BUS.ofPatterns().write(Dialect.PATTERN.parse(pattern));

    assertThat(written.text()).isEqualTo(pattern);
    assertThat(written.widenings()).isEmpty();
  }

  @Test
  void aSelectorKeepsItsNetworksWithoutAWildcard() throws Exception {
    Filter filter = Filter.parse("ip <<= '10.0.16.0/20'");

    assertThat(BUS.isWildcardRule(filter)).isFalse();
    assertThat(
            Engines.matches(Engines.ruler(BUS.write(filter).text()), "{\"ip\":\"10.0.17.0/24\"}"))
        .isTrue();
  }

  @Test
  void namesOutsideTheEnvelopeAreWarnedOfUntilTheyArePutUnderDetail() {
    Filter filter = Filter.parse("a = 'x' OR b.c = 'y'");
    RuleSetWriter under = BUS.under("detail");
    Translation written = under.write(filter);

    assertThat(BUS.warnings(List.of(BUS.write(filter))))
        .singleElement()
        .asString()
        .contains("has a, b at", "under(\"detail\")");
    assertThat(Dialect.PATTERN.parse(written.text()))
        .isEqualTo(Filter.parse("detail.a = 'x' OR detail.b.c = 'y'"));
    assertThat(written.filter()).isEqualTo(filter);
    assertThat(under.warnings(List.of(written))).isEmpty();
    assertThat(under.meaningOf(filter)).isEqualTo(Filter.parse("FALSE"));
  }

  @Test
  void tooManyWildcardRulesOrPoliciesAreWarnedOf() {
    Translation wild = BUS.write(Filter.parse("source LIKE 'a%b'"));
    RuleSetWriter topic = RuleSetWriter.to(Target.SNS);

    assertThat(BUS.warnings(Collections.nCopies(30, wild))).isEmpty();
    assertThat(BUS.warnings(Collections.nCopies(31, wild)))
        .singleElement()
        .asString()
        .contains("31 rules");
    assertThat(topic.warnings(Collections.nCopies(200, wild))).isEmpty();
    assertThat(topic.warnings(Collections.nCopies(201, wild)))
        .singleElement()
        .asString()
        .contains("201 policies");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SNS     | x > 0              | {"x":[{"numeric":[">",0]}]}
          SNS     | x <> 200           | {"x":[{"numeric":["<",200]},{"numeric":[">",200]}]}
          SNS     | x IS NOT NULL AND x IS DISTINCT FROM 200 | {"x":[{"anything-but":200}]}
          SNS     | x > 1000000000     | {"x":[{"exists":true},null,""]}
          SNS     | x LIKE 'a%b%c%d%e' | {"x":[{"prefix":"a"}]}
          PATTERN | x < -5000000000    | {"x":[{"exists":true}]}
          PATTERN | x = 5000000000     | {"x":[{"numeric":["=",5000000000]}]}
          """)
  void aConditionIsAsNarrowAsTheServiceAllows(Target target, String selector, String expected) {
    assertThat(target.write(Filter.parse(selector)).text()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "m = 'PERSISTENT'",
        "m <> 'NON_PERSISTENT'",
        "m IN ('PERSISTENT', 'NON_PERSISTENT', 'a')",
        "m NOT IN ('PERSISTENT', 'a')",
        "m LIKE 'a ''PERSISTENT''%'",
        "m LIKE '%''PERSISTENT'",
        "m NOT LIKE '_ ''PERSISTENT''%'"
      })
  void theWordsThatArtemisRewritesAreHiddenFromIt(String selector) throws Exception {
    Filter filter = Filter.parse(selector);
    String text = Target.JMS.write(filter).text();

    assertThat(text).doesNotContain("'PERSISTENT'", "'NON_PERSISTENT'");
    for (String value :
        List.of(
            "PERSISTENT",
            "NON_PERSISTENT",
            "NONxPERSISTENT",
            "DURABLE",
            "a",
            "a 'PERSISTENT'!",
            "a 'PERSISTENT")) {
      Map<String, Object> event = Map.of("m", value);
      assertThat(Engines.matches(Engines.artemis(text), event))
          .as("%s on %s", text, value)
          .isEqualTo(filter.matches(Notification.of(event)));
    }
  }

  @Test
  void theDeliveryModeKeepsTheWordsThatArtemisRewritesForIt() {
    String selector = "JMSDeliveryMode = 'PERSISTENT'";
    assertThat(Target.JMS.write(Filter.parse(selector)).text()).isEqualTo(selector);
  }
}
