package io.canopy.routing.index.node;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.ValueClue;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import io.canopy.routing.index.visit.Several;
import io.canopy.routing.index.visit.Sought;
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

  private final ColumnSplit split;
  private final Trie children;

  /** Null for prefixes, which are looked for in one place only. */
  private final @Nullable Sieve sieve;

  private TextPartition(ColumnSplit split, List<Item> items, Trie children) {
    super(split.needs(), items);
    this.split = split;
    this.children = children;
    this.sieve = split.kind() == ColumnSplit.Kind.PREFIX ? null : new Sieve(children);
  }

  private TextPartition(TextPartition before, Edit edit, Trie children, @Nullable Sieve sieve) {
    super(before, edit);
    this.split = before.split;
    this.children = children;
    this.sieve = sieve;
  }

  static Partition build(ColumnSplit split, List<Item> items, Path path) {
    Trie trie = Trie.EMPTY;
    for (Map.Entry<String, TreeNode> child :
        children(split, items, path, TextPartition::wordsOf).entrySet()) {
      trie = trie.with(child.getKey(), none -> child.getValue());
    }
    return new TextPartition(split, items, trie);
  }

  static List<String> wordsOf(Clue clue) {
    return clue instanceof ValueClue set ? set.words().all() : ((Clue.Word) clue).spellings();
  }

  @Override
  boolean appliesTo(Item item) {
    return split.find(item) >= 0;
  }

  @Override
  Partition edit(Edit edit) {
    Edit below = edit.along(edit.path().below(split, split::below));
    Trie trie = children;
    Sieve sifting = sieve;
    for (String word : wordsOf(split.clueOf(edit.item()))) {
      trie = trie.with(word, below::applyTo);
      sifting = (sifting != null && edit.adds()) ? sifting.with(word, trie) : sifting;
    }
    return new TextPartition(this, edit, trie, sifting);
  }

  @Override
  void match(Probe probe) {
    // The list is a stack, on which the partitions below put their own nodes in turn.
    ObjectArrayList<Object> met = probe.pending;
    int from = met.size();
    int picks = probe.picks;
    Object place = probe.place(split.column());
    if (place instanceof Several several) {
      probe.picks += probe.isPicked(split.column().orderAt()) ? 1 : 0;
      for (Object text : several.places()) {
        addMet((String) text, met, from);
      }
      dropRepeats(met, from);
    } else if (place != null) {
      addMet((String) place, met, from);
      dropRepeats(met, from);
    }
    while (met.size() > from) {
      ((TreeNode) met.pop()).match(probe);
    }
    probe.picks = picks;
  }

  private void addMet(String text, ObjectArrayList<Object> met, int from) {
    if (sieve == null) {
      boolean reversed = split.column().line.isReversed();
      children.addMet(text, reversed ? text.length() - 1 : 0, reversed ? -1 : 1, met);
      return;
    }
    int tidyAt = 2 * met.size() + REPEATS_ALLOWED;
    for (int window = 0; window < text.length(); window += Sieve.WINDOW) {
      for (long starts = sieve.starts(text, window); starts != 0; starts &= starts - 1) {
        children.addMet(text, window + Long.numberOfTrailingZeros(starts), 1, met);
      }
      if (met.size() > tidyAt) { // A repetitive text meets the same nodes again and again.
        dropRepeats(met, from);
        tidyAt = 2 * met.size() + REPEATS_ALLOWED;
      }
    }
  }

  private static void dropRepeats(ObjectArrayList<Object> met, int from) {
    if (met.size() - from > REPEATS_ALLOWED) {
      Set<Object> distinct = new LinkedHashSet<>(met.subList(from, met.size()));
      met.size(from);
      met.addAll(distinct);
      return;
    }
    int kept = from;
    for (int i = from; i < met.size(); i++) {
      int first = from;
      while (!met.get(first).equals(met.get(i))) {
        first++;
      }
      if (first >= kept) {
        met.set(kept++, met.get(i));
      }
    }
    met.size(kept);
  }

  @Override
  boolean search(Query query) {
    Sought sought = query.on(split.column());
    if (query.seeks == Query.Seeks.COVERING) {
      ObjectArrayList<Object> met = new ObjectArrayList<>();
      if (sieve != null) {
        sought.texts().forEach(text -> addMet(text, met, 0));
      } else {
        for (ValueClue asked : sought.sets()) {
          Iterables.limit(wordsOf(asked), 1).forEach(word -> children.addMet(word, 0, 1, met));
        }
      }
      // The longest prefix is the tightest.
      return Lists.reverse(met).stream()
          .distinct()
          .allMatch(child -> ((TreeNode) child).search(query));
    }
    List<String> words =
        sieve != null || sought.sets().isEmpty() ? List.of() : wordsOf(sought.sets().get(0));
    if (words.isEmpty()) {
      return allChildren(child -> child.search(query));
    }
    Set<TreeNode> entered = new HashSet<>();
    return words.stream()
        .allMatch(
            word -> children.allAround(word, child -> !entered.add(child) || child.search(query)));
  }

  @Override
  public boolean allChildren(Predicate<TreeNode> test) {
    return children.all(test);
  }
}
