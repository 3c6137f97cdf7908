package io.canopy.routing.index;

import com.google.common.collect.Lists;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A child for each prefix, suffix or substring of a column. A walk of a trie along the event's text
 * meets the children to enter. Suffixes are stored from their end, and the text is walked
 * backwards.
 */
final class TextPartition extends Partition {
  /**
   * Repeats are dropped from the nodes met when those have doubled and grown by this many, which a
   * short text never causes.
   */
  private static final int REPEATS_ALLOWED = 64;

  private final Split split;
  private final Trie children;

  /** Null for prefixes, which are looked for in one place only. */
  private final @Nullable Sieve sieve;

  private TextPartition(Split split, long names, int size, Trie children, @Nullable Sieve sieve) {
    super(split.column().nameBit, names, size);
    this.split = split;
    this.children = children;
    this.sieve = sieve;
  }

  static Partition build(Split split, List<Item> items, Path path) {
    Trie trie = Trie.EMPTY;
    for (Map.Entry<String, TreeNode> child :
        children(split, items, path, TextPartition::wordsOf).entrySet()) {
      trie = trie.with(child.getKey(), none -> child.getValue());
    }
    return new TextPartition(
        split,
        namesOf(items),
        items.size(),
        trie,
        split.kind() == Split.Kind.PREFIX ? null : Sieve.of(trie));
  }

  static List<String> wordsOf(ColumnClause clause) {
    return clause.words().all();
  }

  @Override
  boolean appliesTo(Item item) {
    return (item.names() & needs) != 0 && split.find(item) >= 0;
  }

  @Override
  Partition edit(Edit edit) {
    Edit below = edit.below(split);
    Trie trie = children;
    Sieve sifting = sieve;
    for (String word : wordsOf(split.clauseOf(edit.item()))) {
      trie = trie.with(word, below::applyTo);
      sifting = (sifting != null && edit.adds()) ? sifting.with(word, trie) : sifting;
    }
    return new TextPartition(split, names | edit.item().names(), size + edit.step(), trie, sifting);
  }

  @Override
  void match(Probe probe) {
    // The list is a stack, on which the partitions below put their own nodes in turn.
    ObjectArrayList<TreeNode> met = probe.pending;
    int from = met.size();
    Object place = probe.places[split.column().slot];
    if (place instanceof Several several) {
      for (Object text : several.places()) {
        addMet((String) text, met, from);
      }
      dropRepeats(met, from);
    } else if (place != null) {
      addMet((String) place, met, from);
    }
    while (met.size() > from) {
      met.pop().match(probe);
    }
  }

  private void addMet(String text, ObjectArrayList<TreeNode> met, int from) {
    if (sieve == null) {
      boolean reversed = split.column().line.isReversed();
      children.addMet(text, reversed ? text.length() - 1 : 0, reversed ? -1 : 1, met);
      return;
    }
    int tidyAt = 2 * met.size() + REPEATS_ALLOWED;
    long start = 0;
    for (int end = 1; end <= text.length(); end++) {
      start = sieve.roll(start, text.charAt(end - 1));
      if (end < sieve.length() || !sieve.mayStartWord(start)) {
        continue;
      }
      children.addMet(text, end - sieve.length(), 1, met);
      if (met.size() > tidyAt) { // A repetitive text meets the same nodes again and again.
        dropRepeats(met, from);
        tidyAt = 2 * met.size() + REPEATS_ALLOWED;
      }
    }
  }

  private static void dropRepeats(ObjectArrayList<TreeNode> met, int from) {
    Set<TreeNode> distinct = new LinkedHashSet<>(met.subList(from, met.size()));
    met.size(from);
    met.addAll(distinct);
  }

  @Override
  boolean search(Query query) {
    Predicate<TreeNode> enter = child -> child.search(query);
    ColumnClause asked = query.clauseOn(split.column());
    if (split.kind() == Split.Kind.PREFIX) {
      if (asked == null || wordsOf(asked).isEmpty()) {
        return query.seeks == Query.Seeks.COVERING || allChildren(enter);
      } else if (query.seeks != Query.Seeks.COVERING) {
        Set<TreeNode> entered = new HashSet<>();
        return wordsOf(asked).stream()
            .allMatch(
                word ->
                    children.allAround(word, child -> !entered.add(child) || enter.test(child)));
      }
      String word = wordsOf(asked).get(0);
      ObjectArrayList<TreeNode> met = new ObjectArrayList<>();
      children.addMet(word, 0, 1, met);
      return Lists.reverse(met).stream().allMatch(enter); // The longest prefix is the tightest.
    } else if (query.seeks != Query.Seeks.COVERING) {
      return allChildren(enter);
    }
    ObjectArrayList<TreeNode> met = new ObjectArrayList<>();
    query.textsOn(split.column()).forEach(text -> addMet(text, met, 0));
    return met.stream().distinct().allMatch(enter);
  }

  @Override
  boolean allChildren(Predicate<TreeNode> test) {
    return children.allAround("", test);
  }
}
