package io.canopy.routing.index.node;

import io.canopy.filter.value.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable radix trie from words to nodes. */
final class Trie {
  private static final Trie[] NO_BRANCHES = {};
  static final Trie EMPTY = new Trie("", null, "", NO_BRANCHES);

  /** What follows the character that leads here. */
  private final String label;

  private final @Nullable TreeNode node;

  /** The character that leads to each branch. */
  private final String firsts;

  private final Trie[] branches;

  private Trie(String label, @Nullable TreeNode node, String firsts, Trie[] branches) {
    this.label = label;
    this.node = node;
    this.firsts = firsts;
    this.branches = branches;
  }

  /** Returns this trie with the node of a word changed. Null stands for none. */
  Trie with(String word, UnaryOperator<@Nullable TreeNode> change) {
    return with(word, 0, change);
  }

  private Trie with(String word, int from, UnaryOperator<@Nullable TreeNode> change) {
    int shared =
        word.startsWith(label, from)
            ? label.length()
            : Texts.sharedLength(label, word.substring(from));
    int at = from + shared;
    if (shared < label.length()) {
      Trie lower = new Trie(label.substring(shared + 1), node, firsts, branches);
      return new Trie(
              label.substring(0, shared),
              null,
              label.substring(shared, shared + 1),
              new Trie[] {lower})
          .with(word, from, change);
    } else if (at == word.length()) {
      return new Trie(label, change.apply(node), firsts, branches);
    }
    int index = firsts.indexOf(word.charAt(at));
    if (index >= 0) {
      return withBranch(index, branches[index].with(word, at + 1, change).compressed());
    }
    Trie[] more = Arrays.copyOf(branches, branches.length + 1);
    more[branches.length] = new Trie(word.substring(at + 1), change.apply(null), "", NO_BRANCHES);
    return new Trie(label, node, firsts + word.charAt(at), more);
  }

  private Trie withBranch(int index, Trie branch) {
    if (branch.node != null || branch.branches.length > 0) {
      Trie[] changed = branches.clone();
      changed[index] = branch;
      return new Trie(label, node, firsts, changed);
    }
    Trie[] fewer = Arrays.copyOf(branches, branches.length - 1);
    System.arraycopy(branches, index + 1, fewer, index, fewer.length - index);
    return new Trie(label, node, firsts.substring(0, index) + firsts.substring(index + 1), fewer);
  }

  private Trie compressed() {
    if (node != null || branches.length != 1) {
      return this;
    }
    Trie only = branches[0];
    return new Trie(label + firsts + only.label, only.node, only.firsts, only.branches);
  }

  /**
   * Adds the node of each word that a text has at an index, read forwards with a step of 1 or
   * backwards with -1. For the root, whose label is empty.
   */
  void addMet(String text, int from, int step, List<? super TreeNode> met) {
    Trie trie = this;
    for (int at = from; at >= 0 && at < text.length(); ) {
      int index = trie.firsts.indexOf(text.charAt(at));
      if (index < 0) {
        return;
      }
      trie = trie.branches[index];
      at += step;
      for (int i = 0; i < trie.label.length(); i++, at += step) {
        if (at < 0 || at >= text.length() || text.charAt(at) != trie.label.charAt(i)) {
          return;
        }
      }
      if (trie.node != null) {
        met.add(trie.node);
      }
    }
  }

  /**
   * Tests the node of each word that is a prefix of the given one, or has it as a prefix, until a
   * test fails.
   */
  boolean allAround(String word, Predicate<TreeNode> test) {
    int shared = Texts.sharedLength(label, word);
    if (shared == word.length()) {
      return (node == null || test.test(node))
          && Arrays.stream(branches).allMatch(branch -> branch.allAround("", test));
    } else if (shared < label.length()) {
      return true;
    }
    int index = firsts.indexOf(word.charAt(shared));
    return (node == null || test.test(node))
        && (index < 0 || branches[index].allAround(word.substring(shared + 1), test));
  }

  /** Returns the words that have a node. */
  List<String> words() {
    List<String> words = new ArrayList<>();
    addWords("", words);
    return words;
  }

  private void addWords(String before, List<String> words) {
    if (node != null) {
      words.add(before + label);
    }
    for (int i = 0; i < branches.length; i++) {
      branches[i].addWords(before + label + firsts.charAt(i), words);
    }
  }
}
