package io.canopy.filter;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.canopy.filter.internal.OlderReaders;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** RE2J is the oracle. */
class RegexpTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 1500);
  private static final List<String> LETTERS =
      List.of(
          "a", "a", "b", "b", "c", "A", "k", "\u212A", "ß", "ſ", "σ", "ς", "1", " ", "\n", "_",
          "🌲");
  private static final List<String> ATOMS =
      List.of(
          ".",
          "\\d",
          "\\w",
          "\\W",
          "\\s",
          "[ab]",
          "[^a]",
          "[a-c1]",
          "[^\\d\\s]",
          "[[:upper:]]",
          "\\pL",
          "\\p{Greek}",
          "\\x41",
          "\\Qa.\\E",
          "^",
          "$",
          "\\b",
          "\\B",
          "\\A",
          "\\z",
          "abc",
          "abab");
  private static final List<String> REPEATS =
      List.of("*", "+", "?", "*?", "{2}", "{1,3}", "{2,}", "{0,14}", "{0}");

  private final Random random = new Random(1);

  private String oneOf(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }

  private String some(int most, Supplier<String> part) {
    return Stream.generate(part).limit(random.nextInt(most + 1)).collect(joining());
  }

  private String pattern(int depth) {
    return switch (depth == 0 ? random.nextInt(2) : random.nextInt(8)) {
      case 0 -> oneOf(LETTERS);
      case 1 -> oneOf(ATOMS);
      case 2 -> "(" + pattern(depth - 1) + "|" + pattern(depth - 1) + ")";
      case 3 -> "(?:" + pattern(depth - 1) + ")" + oneOf(REPEATS);
      case 4 -> oneOf(List.of("(?i:", "(?s:", "(?m:", "(?-i:")) + pattern(depth - 1) + ")";
      default -> some(3, () -> pattern(depth - 1));
    };
  }

  private static Filter filter(String pattern) {
    return Condition.attribute("x").regexp(pattern).toFilter();
  }

  private static Notification event(String text) {
    return Notification.of(Map.of("x", text));
  }

  @Test
  void aPatternIsFoundWhereRe2FindsItAndAllThatIsSaidToFollowFromItDoes() {
    int found = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String pattern =
          oneOf(List.of("", "", "^", "(?i)")) + pattern(3) + oneOf(List.of("", "", "$"));
      Pattern oracle = Pattern.compile(pattern);
      Regexp regexp = Regexp.parse(pattern);
      Filter filter = filter(pattern);
      Filter widened = OlderReaders.widened(filter);
      List<String> texts = new ArrayList<>(regexp.examples());
      texts.removeIf(text -> !CharMatcher.ascii().matchesAllOf(text)); // RE2J's Unicode is older.
      for (int i = 0; i < 12; i++) {
        texts.add(some(i < 10 ? 5 : 40, () -> oneOf(LETTERS)));
      }
      for (String text : texts) {
        boolean expected = oracle.matcher(text).find();
        assertThat(List.of(regexp.fits(text), filter.matches(event(text))))
            .as("%s in %s", pattern, text)
            .containsOnly(expected);
        if (expected) {
          found++;
          assertThat(widened.matches(event(text)))
              .as("%s as %s in %s", pattern, widened, text)
              .isTrue();
          assertThat(regexp.words())
              .as("%s in %s", pattern, text)
              .allMatch(words -> words.stream().anyMatch(Texts.fold(text)::contains));
        }
      }
    }
    assertThat(found).isBetween(5 * ROUNDS, 15 * ROUNDS);
  }

  @Test
  void anyTextIsAPatternJustIfItIsOneToRe2() {
    List<String> pieces =
        Splitter.on(' ')
            .splitToList(
                "a b 1 ( ) ) (? (?: (?i) [ ] [^ - ^ $ | * + ? { } {2} {1, \\ \\d \\x \\p \\b : [:alpha:] . ,");
    int patterns = 0;
    for (int round = 0; round < 10 * ROUNDS; round++) {
      // Unlike RE2, RE2J takes a plain { before a repeat for a repeat, and [:] for a class's name.
      String text = some(6, () -> oneOf(pieces)).replaceAll("\\{(?=[*+?{])|\\[:]", "a");
      FilterException refusal = catchThrowableOfType(FilterException.class, () -> filter(text));
      PatternSyntaxException theirs =
          catchThrowableOfType(PatternSyntaxException.class, () -> Pattern.compile(text));

      assertThat(refusal == null).as("%s: %s, %s", text, refusal, theirs).isEqualTo(theirs == null);
      if (refusal == null) {
        patterns++;
        String tried = some(4, () -> oneOf(List.of("a", "b", "1", "-", "]", "{", ":")));
        assertThat(filter(text).matches(event(tried)))
            .as("%s in %s", text, tried)
            .isEqualTo(Pattern.compile(text).matcher(tried).find());
      }
    }
    assertThat(patterns).isGreaterThan(2 * ROUNDS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          ^abc$          ~ x = 'abc'
          ^(GET|PUT)$    ~ x IN ('GET', 'PUT')
          ^/api/.*       ~ x LIKE '/api/%'
          ^a|^b          ~ x LIKE 'a%' OR x LIKE 'b%'
          \\.png$        ~ x LIKE '%.png'
          refused        ~ x LIKE '%refused%'
          a|             ~ x LIKE '%'
          """)
  void aPatternThatIsASetOfValuesBecomesThatSet(String pattern, String selector) {
    assertThat(filter(pattern)).isEqualTo(Filter.parse(selector));
  }

  @Test
  void patternsThatExplodeInOtherEnginesFinishOnAMegabyte() {
    String noise =
        Stream.generate(() -> oneOf(List.of("a", "b"))).limit(1 << 20).collect(joining());

    assertThat(filter("(a+)+$").matches(event("a".repeat(1 << 20) + "!"))).isFalse();
    assertThat(filter("a[ab]{20}c").matches(event(noise + "a" + "b".repeat(20) + "c"))).isTrue();
  }

  @Test
  void nestingIsLimitedByName() {
    assertThatThrownBy(() -> filter("(".repeat(100_000)))
        .hasMessageContaining("limit of 200 levels");
  }
}
