package io.canopy.routing.index.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.canopy.routing.index.clue.Keys;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GuideTest {
  private static int entriesFor(long[] guide, long key) {
    return Guide.entriesFor(guide, new long[] {key});
  }

  @Property(seed = "3", tries = 300)
  void keepsEachEntryWhoseRangeHoldsTheKey(@ForAll long seed) {
    Random random = new Random(seed);
    int narrowing = random.nextBoolean() ? 0 : random.nextInt(62);
    long[] ends = new long[2 * random.nextInt(Guide.FEWEST_ENTRIES, 33)];
    for (int at = 0; at < ends.length; at += 2) {
      long low = random.nextLong(Keys.FIRST, Keys.LAST - (1L << 60)) >> narrowing;
      ends[at] = random.nextInt(20) == 0 ? Keys.MISSING + random.nextInt(4) : low;
      ends[at + 1] =
          random.nextInt(20) == 0 ? Keys.LAST : low + (random.nextLong(1L << 60) >> narrowing);
    }
    long[] guide = Guide.of(0, ends);
    Assume.that(guide != null);

    for (int at = 0; at < ends.length; at += 2) {
      long inside = random.nextLong(ends[at] - 1, ends[at + 1]) + 1;
      for (long key : new long[] {ends[at], inside, ends[at + 1], Keys.UNREAD, Keys.SEVERAL}) {
        assertThat(entriesFor(guide, key) & (1 << (at / 2))).as("key %d", key).isNotZero();
      }
    }
  }

  @Test
  void skipsMostOfRangesThatLieApart() {
    long[] guide = Guide.of(0, LongStream.range(0, 64).map(i -> 1000 * i).toArray());

    assertThat(Integer.bitCount(entriesFor(guide, 20_500))).isBetween(1, 2);
  }

  @Test
  void isNotMadeForRangesThatAreAlike() {
    assertThat(Guide.of(0, LongStream.range(0, 64).map(i -> i % 2 * 1000 + i).toArray())).isNull();
  }
}
