package io.canopy.routing.thin;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Which tuples of a batch go to which applications: a row of bits for each position. */
final class BatchPicks {
  private final int words;
  private final long[] rows;

  /** How many applications get each tuple. */
  private final int[] takers;

  BatchPicks(int tuples, int applications) {
    this.words = (applications + Long.SIZE - 1) / Long.SIZE;
    this.rows = new long[Math.multiplyExact(tuples, words)];
    this.takers = new int[tuples];
  }

  /** Gives an application a tuple that it does not have yet. */
  void add(int position, int application) {
    rows[position * words + application / Long.SIZE] |= 1L << application;
    takers[position]++;
  }

  /**
   * Gives an application a random sample of the first {@code size} positions, which it overwrites.
   */
  void addSample(int[] positions, int size, int wanted, int application, SplittableRandom random) {
    for (int left = size; left > size - wanted; left--) {
      int drawn = random.nextInt(left);
      add(positions[drawn], application);
      positions[drawn] = positions[left - 1];
    }
  }

  boolean isSent(int position) {
    return takers[position] > 0;
  }

  int tuplesSent() {
    int sent = 0;
    for (int count : takers) {
      sent += Math.min(count, 1);
    }
    return sent;
  }

  <A, P> List<Delivery<A, P>> deliveries(List<P> payloads, List<A> applications) {
    List<Delivery<A, P>> deliveries = new ArrayList<>(tuplesSent());
    for (int position = 0; position < takers.length; position++) {
      if (isSent(position)) {
        deliveries.add(new Delivery<>(payloads.get(position), label(position, applications)));
      }
    }
    return Collections.unmodifiableList(deliveries);
  }

  private <A> List<A> label(int position, List<A> applications) {
    ImmutableList.Builder<A> label = ImmutableList.builderWithExpectedSize(takers[position]);
    for (int word = 0; word < words; word++) {
      for (long bits = rows[position * words + word]; bits != 0; bits &= bits - 1) {
        label.add(applications.get(word * Long.SIZE + Long.numberOfTrailingZeros(bits)));
      }
    }
    return label.build();
  }
}
