package io.canopy.filter.regex;

import java.util.Random;

/** Makes up texts in which a pattern is likely to be found. Anchors are not heeded. */
public final class Instances {
  /** In the order in which they are tried for a class. */
  private static final String PLAIN = "a0 z9A-_./";

  private static final int LONGEST = 4096;

  private final StringBuilder text = new StringBuilder();
  private final Random random;
  private final boolean plainest;

  private Instances(int variant) {
    random = new Random(variant * 0x9E3779B97F4A7C15L);
    plainest = variant == 0;
  }

  /** Returns a text, the same for the same variant. Variant zero is short and plain. */
  public static String of(RegexNode pattern, int variant) {
    Instances instances = new Instances(variant);
    instances.write(pattern);
    return instances.text.toString();
  }

  private int pick(int choices) {
    return plainest ? 0 : random.nextInt(choices);
  }

  private void write(RegexNode node) {
    if (node instanceof RegexNode.One one && one.set.rangeCount() > 0) {
      int[] plain = PLAIN.chars().filter(one.set::contains).toArray();
      text.appendCodePoint(
          plain.length > 0 ? plain[pick(plain.length)] : one.set.first(pick(one.set.rangeCount())));
    } else if (node instanceof RegexNode.InTurn turn) {
      turn.parts.forEach(this::write);
    } else if (node instanceof RegexNode.Either either) {
      write(either.options.get(pick(either.options.size())));
    } else if (node instanceof RegexNode.Repeat repeat) {
      int extra = text.length() < LONGEST && repeat.body.steps < 16 ? pick(3) : 0;
      for (int turn = Math.min(repeat.most, repeat.least + extra); turn > 0; turn--) {
        write(repeat.body);
      }
    }
  }
}
