package io.canopy.routing.index;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A second way to find what a conjunction covers: a list of entries for each attribute, value and
 * residual. The tree files an entry under a few of its attributes, so it cannot prune for a
 * conjunction that asks about the others. Here each entry is listed under all of its attributes, so
 * a search need only scan the shortest of the lists that the conjunction asks about.
 *
 * <p>Mutable, and only for the writer. Lists are found by hash: a collision only makes one longer.
 */
final class Postings {
  private final Long2ObjectOpenHashMap<Posting> lists = new Long2ObjectOpenHashMap<>();
  private final Map<Entry, Posted> posted = new HashMap<>();

  /** Holds an entry, or null once it is removed. A list is swept when over half of it is null. */
  private static final class Posted {
    @Nullable Entry entry;

    Posted(Entry entry) {
      this.entry = entry;
    }
  }

  private static final class Posting {
    /** Two for each entry: its signature of names, and that of its values and pairs of letters. */
    long[] signatures = new long[2];

    Posted[] entries = new Posted[1];
    int size;
    int removed;

    void add(Posted entry, long names, long values) {
      if (size == entries.length) {
        entries = Arrays.copyOf(entries, size + 1 + size / 2);
        signatures = Arrays.copyOf(signatures, 2 * entries.length);
      }
      signatures[2 * size] = names;
      signatures[2 * size + 1] = values;
      entries[size++] = entry;
    }

    Posting swept() {
      Posting kept = new Posting();
      for (int i = 0; i < size; i++) {
        if (entries[i].entry != null) {
          kept.add(entries[i], signatures[2 * i], signatures[2 * i + 1]);
        }
      }
      return kept;
    }
  }

  void add(Item item) {
    Posted entry = new Posted(item.entry());
    posted.put(item.entry(), entry);
    forEachList(
        item.entry(),
        (list, letters) ->
            lists
                .computeIfAbsent(list, unused -> new Posting())
                .add(entry, item.names(), item.values() | letters));
  }

  void remove(Entry entry) {
    requireNonNull(posted.remove(entry)).entry = null;
    forEachList(
        entry,
        (list, letters) -> {
          Posting posting = lists.get(list);
          if (posting != null && 2 * ++posting.removed > posting.size) {
            Posting kept = posting.swept();
            if (kept.size == 0) {
              lists.remove(list);
            } else {
              lists.put(list, kept);
            }
          }
        });
  }

  private interface ListAction {
    void accept(long list, long letters);
  }

  /**
   * Names the lists that an entry belongs in. A set of values is listed under its first value only,
   * since whatever covers the set has that value too.
   */
  private static void forEachList(Entry entry, ListAction action) {
    for (Formula part : entry.parts().parts()) {
      if (!(part instanceof Constraint constraint)) {
        action.accept(part.hashCode(), 0);
      } else if (!constraint.values().acceptsMissing()) {
        action.accept(constraint.name().hashCode(), letters(constraint.values()));
        if (ColumnClause.coversOnlyItsOwn(constraint.values())) {
          action.accept(listOf(constraint, 0), 0);
        }
      }
    }
  }

  private static long listOf(Constraint constraint, int value) {
    return HashCommon.murmurHash3(Keys.identity(constraint.values().value(value)))
        + constraint.name().hashCode()
        + 1;
  }

  /** Returns a signature of the pairs of letters that some accepted text is sure to hold. */
  private static long letters(ValueSet set) {
    long signature = 0;
    if (set.view() instanceof Glob glob) {
      for (String literal : glob.literals()) {
        signature |= letters(literal);
      }
    }
    return set.listsItsTexts() && set.hasCuts() ? letters((String) set.value(0)) : signature;
  }

  private static long letters(String text) {
    String folded = Texts.fold(Texts.fold(text)); // A pattern that ignores case comes folded once.
    long signature = 0;
    for (int i = 1; i < folded.length(); i++) {
      signature |= 1L << (HashCommon.mix(folded.charAt(i - 1) << 16 | folded.charAt(i)) >>> 26);
    }
    return signature;
  }

  /** Lists that together hold all that a conjunction covers. */
  static final class Plan {
    private final List<Posting> postings;
    private final long letters;
    private final long cost;

    private Plan(List<Posting> postings, long letters) {
      this.postings = postings;
      this.letters = letters;
      long entries = 0;
      for (Posting posting : postings) {
        entries += posting.size;
      }
      this.cost = entries;
    }

    /** Returns the number of entries to scan. */
    long cost() {
      return cost;
    }

    void run(Query query) {
      long names = query.names();
      long values = query.values() | letters;
      for (Posting posting : postings) {
        long[] signatures = posting.signatures;
        for (int i = 0; i < posting.size; i++) {
          if (((names & ~signatures[2 * i]) | (values & ~signatures[2 * i + 1])) == 0) {
            Entry entry = posting.entries[i].entry;
            if (entry != null) {
              query.offer(entry, true);
            }
          }
        }
      }
    }
  }

  /** Returns the cheapest plan, or null if the conjunction needs nothing that has a list. */
  @Nullable Plan plan(Conjunction asked) {
    Plan best = null;
    for (Formula part : Parts.of(asked).parts()) {
      Plan plan = plan(part);
      if (plan != null && (best == null || plan.cost < best.cost)) {
        best = plan;
      }
    }
    return best;
  }

  private @Nullable Plan plan(Formula part) {
    if (!(part instanceof Constraint constraint)) {
      return new Plan(found(LongStream.of(part.hashCode())), 0);
    }
    ValueSet set = constraint.values();
    if (ColumnClause.coversOnlyItsOwn(set)) {
      return new Plan(
          found(IntStream.range(0, set.intervalCount()).mapToLong(i -> listOf(constraint, i))), 0);
    }
    boolean needsLetters =
        set.view() instanceof Glob && set.acceptsOnlyIntervals() && set.holds(true);
    return set.acceptsMissing()
        ? null
        : new Plan(
            found(LongStream.of(constraint.name().hashCode())), needsLetters ? letters(set) : 0);
  }

  private List<Posting> found(LongStream wanted) {
    return wanted.mapToObj(lists::get).filter(Objects::nonNull).toList();
  }
}
