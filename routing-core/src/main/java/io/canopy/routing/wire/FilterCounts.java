package io.canopy.routing.wire;

/**
 * How many filters of each kind a message has. The filters follow in this order.
 *
 * <p>It is written as one number. In an even one, each count has two bits, starting above the
 * lowest bit. The value 3 means "3 or more", and a further number then says how many more. An odd
 * one stands for the commonest message, in which one subscription replaces another: its higher bits
 * are the number of the one that is removed.
 *
 * @param replaced the number of that removed subscription, which is not written again, or {@link
 *     #NONE}
 */
record FilterCounts(int removed, int added, int withdrawn, int advertised, long replaced) {
  static final long NONE = -1;

  private static final int MANY = 3;

  static FilterCounts replacing(long number) {
    return new FilterCounts(1, 1, 0, 0, number);
  }

  void write(Output out) {
    if (replaced != NONE) {
      out.unsigned((replaced << 1) | 1);
      return;
    }
    int[] counts = {removed, added, withdrawn, advertised};
    int packed = 0;
    for (int i = 0; i < counts.length; i++) {
      packed |= Math.min(counts[i], MANY) << (1 + 2 * i);
    }
    out.unsigned(packed);
    for (int count : counts) {
      if (count >= MANY) {
        out.unsigned(count - MANY);
      }
    }
  }

  static FilterCounts read(Input in) {
    long packed = in.unsigned();
    if ((packed & 1) != 0) {
      return replacing(packed >>> 1);
    } else if (packed >>> 9 != 0) {
      throw in.refusal("has more than four sets of filters");
    }
    int[] counts = new int[4];
    for (int i = 0; i < counts.length; i++) {
      int count = (int) (packed >> (1 + 2 * i)) & MANY;
      counts[i] = count < MANY ? count : count + in.count();
    }
    return new FilterCounts(counts[0], counts[1], counts[2], counts[3], NONE);
  }
}
