package io.canopy.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.internal.Internals;
import io.canopy.format.file.LiveSelection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;

class LeanAgainstWholeTest {
  private static final List<String> NAMES =
      List.of("a", "b", "c", "a.a", "a.b", "b.a", "b.c", "a.b.c", "a.a.b");
  private static final Set<String> MANY_NAMES =
      IntStream.rangeClosed(0, LiveSelection.MOST_NAMES).mapToObj(n -> "c" + n).collect(toSet());

  @Property(seed = "1", tries = 3000)
  void aLeanEventAnswersAsAWholeOneDoes(
      @ForAll("events") String text,
      @ForAll("selections") Set<String> selected,
      @ForAll("filters") Filter filter) {
    Notification whole = JsonEvents.all().read(text);
    JsonEvents events = JsonEvents.selecting(selected);
    for (Notification lean : List.of(events.read(text), events.read(text.getBytes(UTF_8)))) {
      assertThat(Internals.fieldsOf(lean).keys())
          .containsExactlyElementsOf(Internals.fieldsOf(whole).keys());
      assertThat(filter.matches(lean)).isEqualTo(filter.matches(whole));
      NAMES.forEach(name -> assertThat(lean.values(name)).isEqualTo(whole.values(name)));
      assertThat(lean).isEqualTo(whole);
    }
  }

  @Property(seed = "2", tries = 5000)
  void damagedTextIsRefusedAlikeByEveryReader(
      @ForAll("events") String text,
      @ForAll("selections") Set<String> selected,
      @ForAll @IntRange(max = 200) int place,
      @ForAll("damage") String damage) {
    int at = place % text.length();
    String damaged = text.substring(0, at) + damage + text.substring(at + 1);
    Object expected = outcome(() -> JsonEvents.all().read(damaged));
    assertThat(outcome(() -> JsonEvents.selecting(selected).read(damaged))).isEqualTo(expected);
    assertThat(outcome(() -> JsonEvents.selecting(selected).read(damaged.getBytes(UTF_8))))
        .isEqualTo(expected);
  }

  private static Object outcome(Supplier<Notification> read) {
    try {
      return read.get();
    } catch (EventException refused) {
      return "refused";
    }
  }

  @Provide
  Arbitrary<String> damage() {
    return Arbitraries.of(
        "", "\"", "\\", "\\u12", "\\ud800", "\t", "\0", "{", "}", "[", "]", ",", ":", "-", "0", ".",
        "e", "é");
  }

  @Provide
  Arbitrary<String> events() {
    return objects(3);
  }

  @Provide
  Arbitrary<Set<String>> selections() {
    return Arbitraries.frequencyOf(
        Tuple.of(4, Arbitraries.subsetOf(NAMES)), Tuple.of(1, Arbitraries.just(MANY_NAMES)));
  }

  @Provide
  Arbitrary<Filter> filters() {
    Arbitrary<String> condition =
        Combinators.combine(
                Arbitraries.of(NAMES), Arbitraries.of(" = 1", " = 2", " IS NULL", " IS NOT NULL"))
            .as(String::concat);
    return condition.list().ofSize(2).map(both -> Filter.parse(String.join(" AND ", both)));
  }

  private static Arbitrary<String> objects(int depth) {
    return Combinators.combine(Arbitraries.of("a", "b", "c", "a.b", "b.c"), values(depth - 1))
        .as((key, value) -> '"' + key + "\":" + value)
        .list()
        .ofMaxSize(3)
        .map(fields -> "{" + String.join(",", fields) + "}");
  }

  private static Arbitrary<String> values(int depth) {
    Arbitrary<String> scalars = Arbitraries.of("1", "2", "2.5e0", "null", "true", "\"é\\n\\\"\"");
    if (depth == 0) {
      return scalars;
    }
    Arbitrary<String> lists =
        values(depth - 1).list().ofMaxSize(3).map(all -> "[" + String.join(",", all) + "]");
    return Arbitraries.oneOf(scalars, objects(depth), lists);
  }
}
