package io.canopy.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.filter.internal.Internals;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonEventsTest {
  private static final List<JsonEvents> READERS =
      List.of(
          JsonEvents.all(),
          JsonEvents.selecting(Set.of("a")),
          JsonEvents.selecting(IntStream.range(0, 1000).mapToObj(n -> "c" + n).collect(toSet())));

  @Test
  void anEventFromTextEqualsTheSameEventFromJava() {
    assertThat(JsonEvents.all().read("{\"a\":{\"b\":[1,\"é\"]},\"c\":true,\"d\":[]}"))
        .isEqualTo(Notification.of(Map.of("a.b", List.of(1, "é"), "c", true)));
  }

  @Test
  void numbersHaveOneExactForm() {
    String text =
        "{\"a\":[3e1,-0.0,9007199254740993,-9223372036854775808,9223372036854775808,0.1]}";
    assertThat(JsonEvents.all().read(text).values("a"))
        .containsExactly(30L, 0L, 9007199254740993L, Long.MIN_VALUE, 0x1p63, 0.1);
  }

  @Test
  void aRepeatedKeyIsAList() {
    Notification event =
        JsonEvents.selecting(Set.of("a.x"))
            .read("{\"a\":{\"x\":1,\"y\":1},\"a\":{\"x\":2,\"y\":2}}");
    assertThat(event.values("a.x")).containsExactly(1L, 2L);
    assertThat(Filter.parse("a.x = 1 AND a.y = 2").matches(event)).isFalse();
  }

  @Test
  void aLeanEventOutlivesTheCallersBuffer() {
    byte[] buffer = "{\"a\":1,\"b\":2}".getBytes(UTF_8);
    Notification event = JsonEvents.selecting(Set.of("a")).read(buffer);
    Arrays.fill(buffer, (byte) 'x');
    assertThat(event.values("b")).containsExactly(2L);
  }

  @Test
  void aSkippedListHasOneIdentityInAllThreads() {
    Fields event = Internals.fieldsOf(JsonEvents.selecting(Set.of("a")).read("{\"b\":[1,2]}"));
    assertThat(IntStream.range(0, 64).parallel().mapToObj(i -> event.apply("b")).distinct())
        .hasSize(1);
  }

  @Test
  void theSelectionFollowsALiveView() {
    Set<String> view = new HashSet<>(Set.of("a"));
    JsonEvents lean = JsonEvents.selecting(view);
    // Only a repeat of a selected key makes the reader give up being lean.
    String text = "{\"b\":1,\"b\":2}";
    assertThat(Internals.fieldsOf(lean.read(text))).matches(JsonEventsTest::isLean);
    view.remove("a");
    view.add("b");
    assertThat(Internals.fieldsOf(lean.read(text))).matches(fields -> !isLean(fields));
  }

  @Test
  void listingKeysAndAskingForAMissingOneNeedNoSecondParse() {
    JsonEvents lean = JsonEvents.selecting(Set.of("a.x"));
    String text = "{\"b\":[1],\"a\":{\"y\":1,\"x\":2},\"none\":[[]],\"b\":3}";
    Fields event = Internals.fieldsOf(lean.read(text));

    assertThat(event.keys()).containsExactly("b", "a");
    assertThat(((Fields) event.apply("a")).keys()).containsExactly("y", "x");
    assertThat(event.apply("c")).isNull();
    // A second parse would have made the reader take the next events whole.
    assertThat(Internals.fieldsOf(lean.read(text))).matches(JsonEventsTest::isLean);
  }

  @Test
  void eventsAreReadWholeWhileWhatWasSkippedIsNeeded() {
    JsonEvents events = JsonEvents.selecting(Set.of("a"));
    int parsedTwice = 0;
    for (int i = 0; i < 1000; i++) {
      Notification event = events.read("{\"a\":1,\"b\":2}");
      assertThat(event.names()).containsExactly("a", "b");
      parsedTwice += isLean(Internals.fieldsOf(event)) ? 1 : 0;
    }
    assertThat(parsedTwice).isBetween(2, 50);
  }

  @Test
  void aNameWithHundredsOfDotsIsSelectedQuickly() {
    String name = "a" + ".a".repeat(300);
    assertThat(JsonEvents.selecting(Set.of(name)).read("{\"" + name + "\":1}").values(name))
        .containsExactly(1L);
  }

  @Test
  void longNamesNumbersAndStringsAreNotRefused() {
    String key = "k".repeat(60_000);
    String text =
        "{\"%s\":1,\"a\":1%s,\"s\":\"%s\"}"
            .formatted(key, "0".repeat(1_000_000), "s".repeat(20_000_001));
    for (JsonEvents events : READERS) {
      Notification event = events.withLimits(Limits.DEFAULT.withMaxEventSize(1 << 25)).read(text);
      assertThat(event.values("a")).containsExactly(Double.POSITIVE_INFINITY);
      assertThat(event.values(key)).containsExactly(1L);
    }
  }

  @Test
  void nestingIsAllowedUpToTheLimitAndRefusedByNamePastIt() {
    for (JsonEvents events : READERS) {
      assertThat(events.read(nested(500)).values("z")).containsExactly(1L);
      assertThatThrownBy(() -> events.read(nested(501)))
          .hasMessageContaining("limit of 500 levels");
      assertThat(
              events.withLimits(Limits.DEFAULT.withMaxDepth(1100)).read(nested(1100)).values("z"))
          .containsExactly(1L);
    }
  }

  @Test
  void theSizeLimitCountsBytesAlsoInAString() {
    JsonEvents events = JsonEvents.all().withLimits(Limits.DEFAULT.withMaxEventSize(10));
    assertThat(events.read("{\"a\":\"é\"}").values("a")).containsExactly("é");
    assertThatThrownBy(() -> events.read("{\"a\":\"€\"}"))
        .hasMessageContaining("limit of 10 bytes");
    assertThatThrownBy(() -> events.read("{\"a\":\"€\"}".getBytes(UTF_8)))
        .hasMessageContaining("limit of 10 bytes");
  }

  @Test
  void illFormedBytesAreRefusedEvenInASkippedString() {
    byte[] overlong = "{\"b\":\"\u00C0\u00AF\"}".getBytes(ISO_8859_1);
    for (JsonEvents events : READERS) {
      assertThatThrownBy(() -> events.read(overlong)).hasMessageContaining("not UTF-8");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [1]           | column 1: malformed JSON: an event must be an object
          {"a":1} {}    | column 9: malformed JSON: more text follows
          {"a":[1,      | cut short
          {"a":NaN}     | NaN
          {"a":[1}      | expected ']'
          {"é":“x”}     | column 6: malformed JSON: Unexpected character ('“'
          """)
  void malformedTextIsExplainedWithoutJacksonsSettings(String text, String expected) {
    assertThatThrownBy(() -> JsonEvents.all().read(text.getBytes(UTF_8)))
        .isInstanceOf(EventException.class)
        .hasMessageContaining(expected)
        .hasMessageNotContaining("Feature");
  }

  private static String nested(int levels) {
    return "{\"z\":" + "[".repeat(levels - 1) + "1" + "]".repeat(levels - 1) + "}";
  }

  private static boolean isLean(Object fields) {
    return fields.getClass().getSimpleName().equals("LeanObject");
  }
}
