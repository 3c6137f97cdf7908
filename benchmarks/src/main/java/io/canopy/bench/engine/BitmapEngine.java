package io.canopy.bench.engine;

import io.canopy.bench.workload.Dense;
import io.canopy.bench.workload.Subscription;
import io.canopy.filter.Notification;
import io.canopy.format.JsonEvents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A yardstick that knows only the {@link Dense} workload. Each attribute's values are cut into
 * equal buckets, and a bucket has a bit for each filter that may pass a value in it. A match
 * intersects one bucket of each attribute, and checks the few filters that are left.
 */
final class BitmapEngine implements Engine {
  private static final int ATTRIBUTES = Dense.ATTRIBUTES.size();
  private static final int BUCKETS = 32;
  private static final int BUCKET_WIDTH = Dense.VALUES / BUCKETS;

  /** A block's intersection stays in the processor's nearest cache. */
  private static final int WORDS_IN_A_BLOCK = 256;

  private static final int FILTERS_IN_A_BLOCK = WORDS_IN_A_BLOCK * Long.SIZE;
  private static final Pattern RANGE =
      Pattern.compile("(\\w+) BETWEEN (\\d{1,6}) AND (\\d{1,6})(?: AND |$)");

  private final List<Block> blocks = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final long[] candidates = new long[WORDS_IN_A_BLOCK];

  /** The bitmaps of some filters, and their ranges. */
  private static final class Block {
    private static final int ATTRIBUTE_BITS = 5;
    private static final int ATTRIBUTE_MASK = (1 << ATTRIBUTE_BITS) - 1;

    final long[][][] bitmaps = new long[ATTRIBUTES][BUCKETS][WORDS_IN_A_BLOCK];

    /** Each is a lower bound above an attribute, so a filter's ranges take one read of memory. */
    private final int[] ranges = new int[FILTERS_IN_A_BLOCK * Dense.RANGES];

    void setRange(int place, int number, int attribute, int low) {
      ranges[place * Dense.RANGES + number] = low << ATTRIBUTE_BITS | attribute;
      mark(place, attribute, low, low + Dense.WIDTH);
    }

    void mark(int place, int attribute, int low, int high) {
      for (int bucket = 0; bucket < BUCKETS; bucket++) {
        long[] bitmap = bitmaps[attribute][bucket];
        bitmap[place / Long.SIZE] &= ~(1L << place);
        if (low < (bucket + 1) * BUCKET_WIDTH && high >= bucket * BUCKET_WIDTH) {
          bitmap[place / Long.SIZE] |= 1L << place;
        }
      }
    }

    boolean passes(int place, int[] values) {
      for (int at = place * Dense.RANGES; at < (place + 1) * Dense.RANGES; at++) {
        int aboveLow = values[ranges[at] & ATTRIBUTE_MASK] - (ranges[at] >>> ATTRIBUTE_BITS);
        if (Integer.compareUnsigned(aboveLow, Dense.WIDTH) > 0) {
          return false;
        }
      }
      return true;
    }
  }

  @Override
  public void add(Subscription subscription) {
    if (names.size() == blocks.size() * FILTERS_IN_A_BLOCK) {
      blocks.add(new Block());
    }
    Block block = blocks.get(blocks.size() - 1);
    int place = names.size() % FILTERS_IN_A_BLOCK;
    for (int attribute = 0; attribute < ATTRIBUTES; attribute++) {
      block.mark(place, attribute, 0, Dense.VALUES);
    }
    Matcher range = RANGE.matcher(subscription.selector());
    for (int number = 0; number < Dense.RANGES; number++) {
      if (!range.find()
          || !Dense.ATTRIBUTES.contains(range.group(1))
          || Integer.parseInt(range.group(3)) != Integer.parseInt(range.group(2)) + Dense.WIDTH) {
        throw new LeftOutException("knows only the dense workload");
      }
      block.setRange(
          place,
          number,
          Dense.ATTRIBUTES.indexOf(range.group(1)),
          Integer.parseInt(range.group(2)));
    }
    names.add(subscription.name());
  }

  @Override
  public void remove(Subscription subscription) {
    int number = names.indexOf(subscription.name());
    // No bucket holds this range, and one attribute that passes nothing is enough.
    blocks
        .get(number / FILTERS_IN_A_BLOCK)
        .mark(number % FILTERS_IN_A_BLOCK, 0, Dense.VALUES, Dense.VALUES);
  }

  @Override
  public List<String> match(String json) {
    Notification event = JsonEvents.all().read(json);
    int[] values = new int[ATTRIBUTES];
    Arrays.setAll(values, i -> ((Number) event.values(Dense.ATTRIBUTES.get(i)).get(0)).intValue());
    List<String> matches = new ArrayList<>();
    for (int number = 0; number < blocks.size(); number++) {
      intersect(blocks.get(number).bitmaps, values);
      confirm(number, values, matches);
    }
    return matches;
  }

  /** Takes the attributes in twos, which halves the writes. */
  private void intersect(long[][][] bitmaps, int[] values) {
    Arrays.fill(candidates, ~0L);
    for (int i = 0; i < ATTRIBUTES; i += 2) {
      retain(
          candidates,
          bitmaps[i][values[i] / BUCKET_WIDTH],
          bitmaps[i + 1][values[i + 1] / BUCKET_WIDTH]);
    }
  }

  private static void retain(long[] bits, long[] one, long[] other) {
    for (int word = 0; word < bits.length; word++) {
      bits[word] &= one[word] & other[word];
    }
  }

  private void confirm(int blockNumber, int[] values, List<String> matches) {
    Block block = blocks.get(blockNumber);
    for (int word = 0; word < WORDS_IN_A_BLOCK; word++) {
      for (long bits = candidates[word]; bits != 0; bits &= bits - 1) {
        int place = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        if (block.passes(place, values)) {
          matches.add(names.get(blockNumber * FILTERS_IN_A_BLOCK + place));
        }
      }
    }
  }
}
