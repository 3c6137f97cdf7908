package io.canopy.kafka;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.ImmutableIntArray;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardLayoutTest {
  private static final ShardLayout LAYOUT = new ShardLayout("t", 100, 3);
  private static final Bytes NAME = Bytes.wrap(new byte[] {'n'});

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t = 5",
        "t = 0",
        "t = 0.5",
        "t = '5'",
        "t = 'a'",
        "t = TRUE",
        "t IN ('a', 'b')",
        "t = 5 OR t = 'a'",
        "t ILIKE 'a'",
        "t LIKE 'a'",
        "t = 'a' OR t IS NULL",
        "t = 'a' OR t IS MISSING",
        "NOT t <> 5",
        "t = 'a' OR x = 1",
        "t = DATE '2024-01-01'",
        "t <<= '10.0.0.1/32'",
        "t = 9007199254740993",
        "EXISTS (t = 'a')",
        "t LIKE TOPIC 'a'",
        "t IS NOT TRUE",
        "t BETWEEN 5 AND 5",
        "t IS NULL",
        "t <> FALSE"
      })
  void anEventGoesToAShardOfEachFilterThatWantsIt(String selector) {
    Filter filter = Filter.parse(selector);
    List<Object> values =
        new ArrayList<>(
            List.of(
                5,
                5.0,
                -0.0,
                0.5,
                true,
                false,
                9007199254740993L,
                List.of("z", "a"),
                Optional.empty()));
    for (String text :
        List.of(
            "5",
            "05",
            "5.0",
            "-0",
            ".5",
            "a",
            "A",
            " b",
            "True",
            "2024-01-01",
            "2024-01-01T00:00:00Z",
            "10.0.0.1")) {
      values.add(text);
      values.add(Notification.untyped(text));
    }
    ImmutableIntArray shards = LAYOUT.shardsOf(NAME, filter);

    assertThat(
            values.stream()
                .map(value -> Notification.of(Map.of("t", value)))
                .filter(filter::matches))
        .isNotEmpty()
        .allMatch(
            event ->
                shards.get(0) >= LAYOUT.keyed()
                    || LAYOUT.keyedShardsOf(event).stream().anyMatch(shards::contains));
  }

  @Test
  void storedFiltersStayWhereTheyAre() {
    assertThat(
            Stream.of("t = 'a'", "t = 5", "t = TRUE", "t > 5")
                .map(text -> LAYOUT.shardsOf(NAME, Filter.parse(text)).get(0)))
        .containsExactly(50, 91, 70, 100);
  }

  @Test
  void aFilterWithManyValuesIsSpreadIfItCanBe() {
    Filter many =
        Filter.parse(IntStream.range(0, 30).mapToObj(i -> "t = " + i).collect(joining(" OR ")));
    ShardLayout keyedOnly = new ShardLayout("t", 100, 0);

    assertThat(LAYOUT.shardsOf(NAME, many).asList()).singleElement().matches(shard -> shard >= 100);
    assertThat(keyedOnly.shardsOf(NAME, many).length()).isGreaterThan(8);
    assertThatThrownBy(() -> keyedOnly.shardsOf(NAME, Filter.parse("t > 5")))
        .hasMessageContaining("require values of t");
  }
}
