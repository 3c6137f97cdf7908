package io.canopy.routing.index.node;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable radix trie from words to nodes. */
final class Trie {
  private static final Trie[] NO_BRANCHES = {};

  static final Trie EMPTY = new Trie(new char[0], null, NO_BRANCHES);

  /**
   * The character that leads to each branch, and then the <i>label</i>: what follows the character
   * that leads here. One array is one fetch from memory.
   */
  private final char[] characters;

  private final @Nullable TreeNode node;
  private final Trie[] branches;

  private Trie(char[] characters, @Nullable TreeNode node, Trie[] branches) {
    this.characters = characters;
    this.node = node;
    this.branches = branches;
  }

  private Trie(String label, @Nullable TreeNode node, String firsts, Trie[] branches) {
    this((firsts + label).toCharArray(), node, branches);
  }

  private String firsts() {
    return new String(characters, 0, branches.length);
  }

  private String label() {
    return new String(characters, branches.length, labelLength());
  }

  private int labelLength() {
    return characters.length - branches.length;
  }

  private int indexOf(char first) {
    for (int i = 0; i < branches.length; i++) {
      if (characters[i] == first) {
        return i;
      }
    }
    return -1;
  }

  /** Returns how much of the label a text has from an index on, read with a step of 1 or -1. */
  private int shared(String text, int from, int step) {
    int most = Math.min(labelLength(), step > 0 ? text.length() - from : from + 1);
    int shared = 0;
    while (shared < most
        && text.charAt(from + step * shared) == characters[branches.length + shared]) {
      shared++;
    }
    return shared;
  }

  /** Returns this trie with the node of a word changed. Null stands for none. */
  Trie with(String word, UnaryOperator<@Nullable TreeNode> change) {
    return with(word, 0, change);
  }

  private Trie with(String word, int from, UnaryOperator<@Nullable TreeNode> change) {
    int shared = shared(word, from, 1);
    int at = from + shared;
    if (shared < labelLength()) {
      String label = label();
      Trie[] lower = {new Trie(label.substring(shared + 1), node, firsts(), branches)};
      return new Trie(label.substring(0, shared), null, label.substring(shared, shared + 1), lower)
          .with(word, from, change);
    } else if (at == word.length()) {
      return new Trie(characters, change.apply(node), branches);
    }
    int index = indexOf(word.charAt(at));
    if (index >= 0) {
      return withBranch(index, branches[index].with(word, at + 1, change).compressed());
    }
    Trie[] more = Arrays.copyOf(branches, branches.length + 1);
    more[branches.length] = new Trie(word.substring(at + 1), change.apply(null), "", NO_BRANCHES);
    return new Trie(label(), node, firsts() + word.charAt(at), more);
  }

  private Trie withBranch(int index, Trie branch) {
    if (branch.node != null || branch.branches.length > 0) {
      Trie[] changed = branches.clone();
      changed[index] = branch;
      return new Trie(characters, node, changed);
    }
    Trie[] fewer = Arrays.copyOf(branches, branches.length - 1);
    System.arraycopy(branches, index + 1, fewer, index, fewer.length - index);
    return new Trie(
        label(), node, firsts().substring(0, index) + firsts().substring(index + 1), fewer);
  }

  private Trie compressed() {
    if (node != null || branches.length != 1) {
      return this;
    }
    Trie only = branches[0];
    return new Trie(
        label() + characters[0] + only.label(), only.node, only.firsts(), only.branches);
  }

  /**
   * Adds the node of each word that a text has at an index, read forwards with a step of 1 or
   * backwards with -1. For the root, whose label is empty.
   */
  void addMet(String text, int from, int step, List<? super TreeNode> met) {
    Trie trie = this;
    for (int at = from; at >= 0 && at < text.length(); ) {
      int index = trie.indexOf(text.charAt(at));
      if (index < 0) {
        return;
      }
      trie = trie.branches[index];
      int length = trie.labelLength();
      if (length > 0 && trie.shared(text, at + step, step) < length) {
        return;
      }
      at += step * (1 + length);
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
    int shared = shared(word, 0, 1);
    if (shared == word.length()) {
      return (node == null || test.test(node))
          && Arrays.stream(branches).allMatch(branch -> branch.allAround("", test));
    } else if (shared < labelLength()) {
      return true;
    }
    int index = indexOf(word.charAt(shared));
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
    String word = before + label();
    if (node != null) {
      words.add(word);
    }
    for (int i = 0; i < branches.length; i++) {
      branches[i].addWords(word + characters[i], words);
    }
  }
}
