package io.canopy.routing.index.node;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.routing.index.clue.Columns;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.visit.Probe;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What an entry's code decides without the evaluator, against the evaluator. */
class EntryCodeTest {
  private enum Verdict {
    FAILS,
    UNSURE,
    MATCHES
  }

  private static Verdict judge(String selector, Map<String, ?> values) {
    Conjunction conjunction = Filter.parse(selector).conjunctions().get(0);
    Notification event = Notification.of(values);
    Entry entry = new Entry(conjunction, 0, 0);
    Columns columns = new Columns();
    columns.count(entry.parts(), 1);
    LongArrayList written = new LongArrayList();
    long header = EntryCode.write(Item.of(entry, columns), written);
    long[] code = written.toLongArray();
    assertThat(code).hasSize(EntryCode.length(header));
    try (Probe probe = Probe.open()) {
      probe.start(event, columns.bySlot(), columns.byBit());
      Verdict verdict =
          !EntryCode.passes(header, code, 0, probe)
              ? Verdict.FAILS
              : EntryCode.isSure(header, code, 0, probe) ? Verdict.MATCHES : Verdict.UNSURE;
      assertThat(verdict)
          .as("%s on %s", selector, event)
          .isNotEqualTo(conjunction.matches(event) ? Verdict.FAILS : Verdict.MATCHES);
      return verdict;
    }
  }

  private static String letters(Random random, int length) {
    return random.ints(length, 'a', 'z').mapToObj(Character::toString).collect(joining());
  }

  @Property(seed = "1", tries = 12)
  void trigramsRuleOutNoTextThatFitsAndMostThatDoNot(@ForAll long seed) {
    Random random = new Random(seed);
    for (String form : List.of("x LIKE '%%%s%%%s%%'", "x ILIKE '%s_%s%%'", "x REGEXP '%s.+%s'")) {
      String first = letters(random, 1 + random.nextInt(30));
      String second = letters(random, 6) + "é";
      String selector = form.formatted(first, second);
      for (int padding : List.of(0, 40, 600)) {
        String text = first + "-" + second + letters(random, padding);
        assertThat(judge(selector, Map.of("x", text))).isEqualTo(Verdict.UNSURE);
        assertThat(judge(selector, Map.of("x", List.of("a", text)))).isEqualTo(Verdict.UNSURE);
      }
      assertThat(IntStream.range(0, 10).mapToObj(i -> letters(random, 40)))
          .filteredOn(text -> judge(selector, Map.of("x", text)) == Verdict.FAILS)
          .hasSizeGreaterThan(8);
      assertThat(judge(selector, Map.of("x", 1))).isEqualTo(Verdict.FAILS);
    }
  }

  private static String evens(String name, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "'v" + 2 * i + "'")
        .collect(joining(", ", name + " IN (", ")"));
  }

  @Test
  void aListOfAHundredIsDecidedAndALongerOneLeftToTheEvaluator() {
    for (int n = 0; n < 200; n++) {
      Map<String, String> event = Map.of("x", "v" + n);
      assertThat(judge(evens("x", 100), event)).isNotEqualTo(Verdict.UNSURE);
      assertThat(judge("NOT (" + evens("x", 100) + ")", event)).isNotEqualTo(Verdict.UNSURE);
    }
    assertThat(judge(evens("x", 1000), Map.of("x", "v3"))).isEqualTo(Verdict.UNSURE);
  }

  @Test
  void manyLongListsStillFitAHeader() {
    String selector =
        IntStream.range(0, 60)
            .mapToObj(i -> evens("x" + i, i == 0 ? 128 : 12 + i % 2))
            .collect(joining(" AND "));

    assertThat(judge(selector, Map.of("x0", "v0"))).isEqualTo(Verdict.FAILS);
  }
}
