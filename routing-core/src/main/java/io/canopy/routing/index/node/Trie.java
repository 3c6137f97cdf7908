package io.canopy.routing.index.node;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable Patricia trie from words to nodes. A walk along a text looks only at the characters
 * where words part. It compares the others once it has come to a whole word, which most walks never
 * do.
 */
final class Trie {
  private static final Trie[] NO_BRANCHES = {};
  private static final int ASCII = 2 * Long.SIZE;

  static final Trie EMPTY = new Trie("", 0, null, NO_BRANCHES, 0, 0);

  /** Any word that starts as all those here do. It is a filter's own string, and no copy. */
  private final String word;

  /** How many characters all words here share. The next one picks a branch. */
  private final int depth;

  /** That of the word with just those characters. */
  private final @Nullable TreeNode node;

  /** In the order of their characters. */
  private final Trie[] branches;

  /** A bit for each branch of the first half of ASCII, and of the second. */
  private final long lowBits;

  private final long highBits;

  private Trie(
      String word,
      int depth,
      @Nullable TreeNode node,
      Trie[] branches,
      long lowBits,
      long highBits) {
    this.word = word;
    this.depth = depth;
    this.node = node;
    this.branches = branches;
    this.lowBits = lowBits;
    this.highBits = highBits;
  }

  private static Trie withoutBranches(String word, int depth, @Nullable TreeNode node) {
    return new Trie(word, depth, node, NO_BRANCHES, 0, 0);
  }

  /** Returns the place of a character's branch or, if it has none, the complement of that place. */
  private int indexOf(char next) {
    if (next >= ASCII) {
      return Collections.binarySearch(
          Lists.transform(Arrays.asList(branches), branch -> branch.word.charAt(depth)), next);
    }
    long isHigh = -(next >>> 6); // A mask, since a branch would often be mispredicted.
    long own = (highBits & isHigh) | (lowBits & ~isHigh);
    int before = Long.bitCount(lowBits & isHigh) + Long.bitCount(own & ((1L << next) - 1));
    return (own & 1L << next) != 0 ? before : ~before;
  }

  /** Returns how many characters another word shares with all here, given that it does so many. */
  private int shared(String other, int known) {
    int shared = known;
    while (shared < Math.min(depth, other.length())
        && other.charAt(shared) == word.charAt(shared)) {
      shared++;
    }
    return shared;
  }

  /** Returns this trie with the node of a word changed. Null stands for none. */
  Trie with(String changed, UnaryOperator<@Nullable TreeNode> change) {
    return with(changed, 0, change);
  }

  private Trie with(String changed, int known, UnaryOperator<@Nullable TreeNode> change) {
    int shared = shared(changed, known);
    if (shared < depth) {
      return withoutBranches(word, shared, null)
          .withBranch(word.charAt(shared), this)
          .with(changed, shared, change);
    } else if (changed.length() == depth) {
      return new Trie(changed, depth, change.apply(node), branches, lowBits, highBits);
    }
    char next = changed.charAt(depth);
    int index = indexOf(next);
    Trie branch =
        index < 0
            ? withoutBranches(changed, changed.length(), change.apply(null))
            : branches[index].with(changed, depth + 1, change);
    return withBranch(
        next, branch.node == null && branch.branches.length == 1 ? branch.branches[0] : branch);
  }

  /** Returns this trie with a character's branch added, replaced or, if it is empty, dropped. */
  private Trie withBranch(char next, Trie branch) {
    int index = indexOf(next);
    int before = index < 0 ? ~index : index;
    int after = branches.length - before - (index < 0 ? 0 : 1);
    boolean stays = branch.node != null || branch.branches.length > 0;
    Trie[] changed = Arrays.copyOf(branches, before + (stays ? 1 : 0) + after);
    System.arraycopy(branches, branches.length - after, changed, changed.length - after, after);
    if (stays) {
      changed[before] = branch;
    }
    long flipped = next < ASCII && changed.length != branches.length ? 1L << next : 0;
    return next < Long.SIZE
        ? new Trie(word, depth, node, changed, lowBits ^ flipped, highBits)
        : new Trie(word, depth, node, changed, lowBits, highBits ^ flipped);
  }

  /**
   * Adds the node of each word that a text has at an index, read forwards with a step of 1 or
   * backwards with -1. For the root, whose depth is 0.
   */
  void addMet(String text, int from, int step, List<? super TreeNode> met) {
    int length = step > 0 ? text.length() - from : from + 1;
    int compared = 0;
    for (Trie trie = this; trie.depth < length; ) {
      int index = trie.indexOf(text.charAt(from + step * trie.depth));
      if (index < 0) {
        return;
      }
      trie = trie.branches[index];
      if (trie.node != null && trie.depth <= length) {
        for (; compared < trie.depth; compared++) {
          if (text.charAt(from + step * compared) != trie.word.charAt(compared)) {
            return;
          }
        }
        met.add(trie.node);
      }
    }
  }

  /**
   * Tests the node of each word that is a prefix of the given one, or has it as a prefix, until a
   * test fails.
   */
  boolean allAround(String other, Predicate<TreeNode> test) {
    int shared = shared(other, 0);
    if (shared == other.length()) {
      return all(test);
    } else if (shared < depth) {
      return true;
    }
    int index = indexOf(other.charAt(depth));
    return (node == null || test.test(node))
        && (index < 0 || branches[index].allAround(other, test));
  }

  /** Tests the node of each word, until a test fails. */
  boolean all(Predicate<TreeNode> test) {
    return (node == null || test.test(node))
        && Arrays.stream(branches).allMatch(branch -> branch.all(test));
  }

  /** Returns the words that have a node. */
  List<String> words() {
    List<String> words = new ArrayList<>();
    addWords(words);
    return words;
  }

  private void addWords(List<String> words) {
    if (node != null) {
      words.add(word);
    }
    for (Trie branch : branches) {
      branch.addWords(words);
    }
  }
}
