package io.canopy.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import io.canopy.filter.Notification;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The work of a lean reader does not grow with its names, though they change between events. */
class ManyNamesTest {
  private static final int EVENTS = 2000;

  /** A live view of numbered names, which counts those that it hands out. */
  private static final class SlidingNames extends AbstractSet<String> {
    private final int size;
    private int first;
    private long listed;

    SlidingNames(int size) {
      this.size = size;
    }

    @Override
    public Iterator<String> iterator() {
      return Iterators.transform(
          IntStream.range(first, first + size).iterator(),
          number -> {
            listed++;
            return "c" + number;
          });
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public int hashCode() {
      return first;
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 500, 10_000, 1_000_000})
  void jsonListsAboutOneNameForEachEvent(int size) {
    assertSteadyWork(
        size, names -> JsonEvents.selecting(names)::read, "{\"%s\":\"v\",\"a\":{\"b\":\"w\"}}");
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 500, 10_000, 1_000_000})
  void xmlListsAboutOneNameForEachEvent(int size) {
    assertSteadyWork(
        size, names -> XmlEvents.selecting(names)::read, "<e %s='v'><a><b>w</b></a></e>");
  }

  private static void assertSteadyWork(
      int size, Function<Set<String>, Function<String, Notification>> readerOf, String template) {
    SlidingNames names = new SlidingNames(size);
    Function<String, Notification> reader = readerOf.apply(names);
    for (; names.first < EVENTS; names.first++) {
      String newest = "c" + (names.first + size - 1);
      Notification event = reader.apply(template.formatted(newest));
      assertThat(event.values(newest)).map(Object::toString).containsExactly("v");
      assertThat(event.values("a.b")).map(Object::toString).containsExactly("w");
    }
    assertThat(names.listed).isLessThan(2L * EVENTS);
  }
}
