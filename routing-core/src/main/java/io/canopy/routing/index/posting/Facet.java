package io.canopy.routing.index.posting;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import io.canopy.routing.index.clue.Signatures;
import io.canopy.routing.index.clue.ValueClue;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One way to list the sets that entries have on an attribute. It serves the sets of one kind, and
 * finds for each a few lists that hold all that it covers.
 *
 * <p>A set covers sets in its own view, lists of texts if it reads text, and sets without cuts.
 */
sealed interface Facet {
  /** The keys of lists that are no value's. */
  enum Apart {
    /** Sets that only one with more than its intervals can cover, such as {@code IS NULL}. */
    ODD,
    /** Negations that refuse a range, and not only single values. */
    WIDE_GAPS
  }

  /** Returns the facet that serves a set, or null if none does. */
  static @Nullable Facet serving(ValueSet set) {
    if (Signatures.coversOnlyItsOwn(set)) {
      return new ByValue();
    } else if (set.view() instanceof Glob glob) {
      int longest =
          glob.literals().stream()
              .mapToInt(literal -> ByLetters.plain(literal).length())
              .max()
              .orElse(0);
      if (!set.holds(true)) {
        return new ByPattern();
      }
      return set.acceptsOnlyIntervals() && longest > 0
          ? new ByLetters(Math.min(longest, ByLetters.LONGEST_RUN))
          : null;
    }
    return set.hasCuts() ? new ByOrder(set.view().line()) : null;
  }

  /** Returns the keys of the lists that an entry with a set is in. */
  Collection<?> keysOf(ValueSet set, Shelf shelf);

  private static List<Object> valuesOf(ValueSet list) {
    return IntStream.range(0, list.intervalCount()).mapToObj(list::value).toList();
  }

  /** Returns the lists that hold all that a set covers. */
  Iterable<Posting> find(ValueSet set, Shelf shelf);

  /** A list of values is under its rarest, since whatever covers the list has that value too. */
  record ByValue() implements Facet {
    @Override
    public Collection<?> keysOf(ValueSet set, Shelf shelf) {
      return Signatures.coversOnlyItsOwn(set) ? shelf.rarest(valuesOf(set)) : List.of();
    }

    @Override
    public Iterable<Posting> find(ValueSet set, Shelf shelf) {
      return shelf.under(valuesOf(set));
    }
  }

  /** Serves negated patterns, which cover no other pattern. */
  record ByPattern() implements Facet {
    @Override
    public Collection<?> keysOf(ValueSet set, Shelf shelf) {
      return set.view() instanceof Glob
          ? List.of(set.view())
          : !set.hasCuts() || set.listsItsTexts() ? List.of(Apart.ODD) : List.of();
    }

    @Override
    public Iterable<Posting> find(ValueSet set, Shelf shelf) {
      return shelf.under(List.of(set.view(), Apart.ODD));
    }
  }

  /**
   * Serves patterns. A pattern or a text is under each run of so many letters that it is sure to
   * hold.
   */
  record ByLetters(int length) implements Facet {
    /** As many as a long holds. */
    static final int LONGEST_RUN = 4;

    /** A pattern that ignores case comes folded once, and folding again changes a sharp s. */
    static String plain(String text) {
      return Texts.fold(Texts.fold(text));
    }

    @Override
    public Collection<?> keysOf(ValueSet set, Shelf shelf) {
      List<String> texts =
          set.view() instanceof Glob glob
              ? glob.literals()
              : set.listsItsTexts() && set.hasCuts() ? List.of((String) set.value(0)) : List.of();
      LongSet runs = new LongOpenHashSet();
      for (String text : Lists.transform(texts, ByLetters::plain)) {
        long run = 0;
        for (int end = 1; end <= text.length(); end++) {
          run =
              (run << Character.SIZE | text.charAt(end - 1))
                  & (-1L >>> (Long.SIZE - Character.SIZE * length));
          if (end >= length) {
            runs.add(HashCommon.mix(run));
          }
        }
      }
      return runs;
    }

    @Override
    public Iterable<Posting> find(ValueSet set, Shelf shelf) {
      return shelf.under(shelf.rarest(keysOf(set, shelf)));
    }
  }

  /**
   * Serves ranges, prefixes and networks. A set is under the start of one interval, and a negation
   * under its gaps.
   */
  record ByOrder(Line line) implements Facet {
    @Override
    public Collection<?> keysOf(ValueSet set, Shelf shelf) {
      if (!set.hasCuts()) {
        return List.of(Apart.ODD);
      } else if (set.view() == line) {
        return ValueClue.isNegation(set)
            ? gapsOf(set)
            : shelf.rarest(Lists.transform(set.intervals(), Interval::lower));
      } else if (set.listsItsTexts() && line.readsText()) {
        Object place = line.read(set.value(0));
        return List.of(place == null ? Apart.ODD : Cut.below(line, place));
      }
      return List.of();
    }

    private static Set<Object> gapsOf(ValueSet negation) {
      Set<Object> keys = new LinkedHashSet<>();
      negation
          .complement()
          .intervals()
          .forEach(gap -> keys.add(Objects.requireNonNullElse(gap.single(), Apart.WIDE_GAPS)));
      return keys;
    }

    @Override
    public Iterable<Posting> find(ValueSet set, Shelf shelf) {
      List<Object> apart =
          new ArrayList<>(set.acceptsOnlyIntervals() ? List.of() : List.of(Apart.ODD));
      if (ValueClue.isNegation(set)) {
        // A negation that this covers refuses all that this does, so any one gap will do.
        apart.add(Apart.WIDE_GAPS);
        apart.addAll(shelf.rarest(Sets.difference(gapsOf(set), Set.of(Apart.WIDE_GAPS))));
      }
      return Iterables.concat(
          shelf.under(apart),
          FluentIterable.from(set.intervals()).transformAndConcat(shelf::within));
    }
  }
}
