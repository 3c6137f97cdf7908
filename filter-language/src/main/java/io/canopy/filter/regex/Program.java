package io.canopy.filter.regex;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A pattern as the instructions of a nondeterministic automaton, after Thompson. A <i>thread</i> is
 * the number of an instruction that the text so far has led to. Immutable once made.
 */
final class Program {
  private static final int MATCH = 0;

  /** A repeat with so many optional turns is worth loosening. */
  private static final int MANY_TURNS = 12;

  /** For each instruction: the set that it takes a character of, its anchor, or null for a fork. */
  private final @Nullable Object[] tests;

  private final int[] next;

  /** The second way of a fork. */
  private final int[] other;

  /**
   * For an optional turn of a repeated set, how many instructions below it are later turns. A
   * thread here can do all that one there can, so of the two only this is kept. Otherwise there
   * would be a state for each set of counts.
   */
  private final int[] outdone;

  private final boolean loose;
  private final int start;
  private int count = MATCH + 1;
  private int exactUpTo = Integer.MAX_VALUE;

  /**
   * Compiles a pattern.
   *
   * @param loose whether to drop the upper bound of long counted repeats
   */
  Program(RegexNode pattern, boolean loose) {
    int most = Math.toIntExact(pattern.steps + 1);
    this.tests = new Object[most];
    this.next = new int[most];
    this.other = new int[most];
    this.outdone = new int[most];
    this.loose = loose;
    this.start = compile(pattern, MATCH);
  }

  /** Adds the instructions of a node that lead on to another, and returns the first. */
  private int compile(RegexNode node, int then) {
    if (node instanceof RegexNode.One one) {
      return add(one.set, then, then);
    } else if (node instanceof RegexNode.At at) {
      return add(at.anchor, then, then);
    } else if (node instanceof RegexNode.Repeat repeat) {
      return compileRepeat(repeat, then);
    }
    int first = then;
    if (node instanceof RegexNode.Either either) {
      first = compile(either.options.get(0), then);
      for (RegexNode option : Iterables.skip(either.options, 1)) {
        first = add(null, compile(option, then), first);
      }
    } else {
      for (RegexNode part : Lists.reverse(((RegexNode.InTurn) node).parts)) {
        first = compile(part, first);
      }
    }
    return first;
  }

  private int compileRepeat(RegexNode.Repeat repeat, int then) {
    int first = then;
    int copies = repeat.least;
    if (repeat.most == RegexNode.Repeat.UNBOUNDED
        || (loose && repeat.most - repeat.least >= MANY_TURNS)) {
      exactUpTo = Math.min(exactUpTo, repeat.most);
      int loop = add(null, then, then);
      next[loop] = compile(repeat.body, loop);
      first = copies-- == 0 ? loop : next[loop];
    } else {
      int lastTurn = count;
      for (int turn = repeat.least; turn < repeat.most; turn++) {
        first = add(null, compile(repeat.body, first), then);
        outdone[first] = repeat.body instanceof RegexNode.One ? first - lastTurn : 0;
      }
    }
    for (; copies > 0; copies--) {
      first = compile(repeat.body, first);
    }
    return first;
  }

  private int add(@Nullable Object test, int then, int orElse) {
    tests[count] = test;
    next[count] = then;
    other[count] = orElse;
    return count++;
  }

  /** Returns the index up to which a match of this is sure to be one of the pattern. */
  int exactUpTo() {
    return exactUpTo;
  }

  int size() {
    return tests.length;
  }

  boolean hasAnchors() {
    return Arrays.stream(tests).anyMatch(Anchor.class::isInstance);
  }

  Set<CodePoints> sets() {
    Set<CodePoints> sets = new HashSet<>();
    for (Object test : tests) {
      if (test instanceof CodePoints set) {
        sets.add(set);
      }
    }
    return sets;
  }

  /** Tells whether a match can start only where the text does. */
  boolean needsTextStart() {
    BitSet reached = reached(new int[0], anchor -> anchor != Anchor.TEXT_START);
    return !reached.get(MATCH) && reached.stream().noneMatch(at -> tests[at] instanceof CodePoints);
  }

  /**
   * Moves threads, and a new one from the start, over a character.
   *
   * @param point the character, or -1 at the end of the text
   * @return the threads after it, in ascending order, or null if a match ends before it
   */
  int @Nullable [] step(int[] threads, Anchor.Beside before, int point) {
    Anchor.Beside after = point < 0 ? Anchor.Beside.NOTHING : Anchor.Beside.of(point);
    BitSet reached = reached(threads, anchor -> anchor.holds(before, after));
    if (reached.get(MATCH)) {
      return null;
    }
    BitSet moved = new BitSet(count);
    for (int at = reached.nextSetBit(0); at >= 0; at = reached.nextSetBit(at + 1)) {
      if (tests[at] instanceof CodePoints set && set.contains(point)) {
        moved.set(next[at]);
      }
    }
    for (int at = moved.length() - 1; at >= 0; at = moved.previousSetBit(at - 1)) {
      moved.clear(at - outdone[at], at);
    }
    int[] survivors = new int[moved.cardinality()];
    for (int i = 0, at = -1; i < survivors.length; i++) {
      at = moved.nextSetBit(at + 1);
      survivors[i] = at;
    }
    return survivors;
  }

  /** Returns all that threads reach through forks, and through the anchors that hold. */
  private BitSet reached(int[] threads, Predicate<Anchor> holds) {
    BitSet reached = new BitSet(count);
    int[] pending = Arrays.copyOf(threads, threads.length + 8);
    int left = threads.length;
    pending[left++] = start;
    while (left > 0) {
      int at = pending[--left];
      while (!reached.get(at)) {
        reached.set(at);
        if (tests[at] == null && at != MATCH) {
          pending = Ints.ensureCapacity(pending, left + 1, left);
          pending[left++] = other[at];
          at = next[at];
        } else if (tests[at] instanceof Anchor anchor && holds.test(anchor)) {
          at = next[at];
        }
      }
    }
    return reached;
  }
}
