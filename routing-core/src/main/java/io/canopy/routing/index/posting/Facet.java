package io.canopy.routing.index.posting;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TextPattern;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import io.canopy.routing.index.clue.Level;
import io.canopy.routing.index.clue.Signatures;
import io.canopy.routing.index.clue.ValueClue;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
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
    } else if (set.view() instanceof TextPattern pattern) {
      if (!set.holds(true)) {
        return new ByPattern();
      }
      return set.acceptsOnlyIntervals() ? serving(pattern) : null;
    }
    return set.hasCuts() ? new ByOrder(set.view().line()) : null;
  }

  private static @Nullable Facet serving(TextPattern pattern) {
    if (pattern instanceof TopicPattern topic) {
      List<Integer> places = List.copyOf(topic.literals().headMap(Level.MOST).keySet());
      return places.isEmpty() ? null : new ByLevels(topic.kind(), places);
    }
    int length =
        ByLetters.wordsOf(pattern).stream()
            .mapToInt(word -> ByLetters.plain(word).length())
            .min()
            .orElse(0);
    if (length == 0) {
      return pattern instanceof Regexp ? new ByPattern() : null;
    }
    return new ByLetters(Math.min(length, ByLetters.LONGEST_RUN));
  }

  /** Returns a facet that also serves this one's sets, and of whose kind there are only a few. */
  default Facet coarser() {
    return this;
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

  /** Serves patterns that cover no other pattern, and that need no letters. */
  record ByPattern() implements Facet {
    @Override
    public Collection<?> keysOf(ValueSet set, Shelf shelf) {
      return set.view() instanceof TextPattern
          ? List.of(set.view())
          : !set.hasCuts() || set.listsItsTexts() ? List.of(Apart.ODD) : List.of();
    }

    @Override
    public Iterable<Posting> find(ValueSet set, Shelf shelf) {
      return shelf.under(List.of(set.view(), Apart.ODD));
    }
  }

  /** Serves the topic patterns that ask for certain levels. A set is under what it has there. */
  record ByLevels(TopicKind kind, List<Integer> places) implements Facet {
    @Override
    public Facet coarser() {
      return new ByLevels(kind, List.of(Iterables.getLast(places)));
    }

    @Override
    public List<?> keysOf(ValueSet set, Shelf shelf) {
      List<ValueSet> levels = new ArrayList<>(places.size());
      for (int place : places) {
        ValueSet level = new Level(kind, place).askedBy(set);
        if (level == null) {
          return List.of();
        }
        levels.add(level);
      }
      return List.of(levels.hashCode());
    }

    @Override
    public Iterable<Posting> find(ValueSet set, Shelf shelf) {
      return shelf.under(keysOf(set, shelf));
    }
  }

  /**
   * Serves other patterns. A text or a LIKE pattern is under each run of so many letters that it is
   * sure to hold, and a regular expression under itself.
   */
  record ByLetters(int length) implements Facet {
    /** As many as a long holds. */
    static final int LONGEST_RUN = 4;

    /** A pattern that ignores case comes folded once, and folding again changes a sharp s. */
    static String plain(String text) {
      return Texts.fold(Texts.fold(text));
    }

    /** Returns words of which each text that fits a pattern holds one. */
    static List<String> wordsOf(TextPattern pattern) {
      return pattern instanceof Glob glob
          ? glob.literals().stream().max(Comparator.comparingInt(String::length)).stream().toList()
          : ((Regexp) pattern).words().stream().findFirst().orElse(List.of());
    }

    @Override
    public Collection<?> keysOf(ValueSet set, Shelf shelf) {
      if (set.view() instanceof Regexp regexp) {
        return List.of(regexp);
      } else if (set.view() instanceof Glob glob) {
        return runsOf(glob.literals());
      }
      return set.listsItsTexts() && set.hasCuts()
          ? runsOf(List.of((String) set.value(0)))
          : List.of();
    }

    private LongSet runsOf(List<String> texts) {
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
      List<Object> keys = new ArrayList<>(shelf.rarest(keysOf(set, shelf)));
      if (set.view() instanceof Regexp regexp) {
        wordsOf(regexp).forEach(word -> keys.addAll(shelf.rarest(runsOf(List.of(word)))));
      }
      return shelf.under(keys);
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
