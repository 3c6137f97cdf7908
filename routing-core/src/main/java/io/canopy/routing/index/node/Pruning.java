package io.canopy.routing.index.node;

import com.google.common.collect.Lists;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.ValueClue;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the splits that some entries allow. It has seen no events, so it assumes that they will
 * have the values that the entries ask for. For each split it estimates what share of the entries
 * such an event would still reach, and prefers splits that take many entries and leave a small
 * share.
 */
final class Pruning {
  /**
   * Splits are judged on so many entries and so many clues of each, which bounds the time to
   * choose.
   */
  private static final int SAMPLE = 192;

  private static final int MOST_CLUES = 24;

  /** An OR is judged by so many of its parts, each on so many entries. */
  private static final int MOST_ALTERNATIVES = 4;

  private static final int SAMPLE_OF_ALTERNATIVES = 48;

  /** A partition for fewer entries costs a match more than scanning them. */
  private static final int FEWEST_ENTRIES = 4;

  /** Every split by an attribute is credited with pruning a little, since an event may lack it. */
  private static final double MOST_REACHED = 0.95;

  /** One that only helps searches is credited with less, so that it comes last. */
  private static final double REACHED_IF_BLIND = 0.995;

  /**
   * A zoom prunes nothing itself, and is credited with about what a split of ranges under it does.
   */
  private static final double REACHED_IN_A_ZOOM = 0.3;

  /**
   * A text equals one value but holds many substrings, so it is taken to reach this many times as
   * many children of a split by substrings.
   */
  private static final int PLACES_IN_A_TEXT = 8;

  /**
   * The exponent of pruning in a score. An entry stays in the first partition that takes it, so a
   * split that prunes well should go before one that only takes many entries.
   */
  private static final double PRUNING_WEIGHT = 2;

  /**
   * Added to the entries that share a value, since a sample with no repeats does not prove that
   * there are none.
   */
  private static final double UNSEEN_SHARING = 0.5;

  /** A split, about how many entries it takes, and the share of those that an event reaches. */
  record Verdict(Split split, double entries, double reached) {
    double score() {
      return Math.pow(-Math.log(reached), PRUNING_WEIGHT) * entries;
    }
  }

  private final Path path;

  /** How many entries each one of the sample stands for. */
  private final double stride;

  private @Nullable Verdict best;

  private Pruning(Path path, double stride) {
    this.path = path;
    this.stride = stride;
  }

  static List<Item> sampleOf(List<Item> items) {
    if (items.size() <= SAMPLE) {
      return items;
    }
    double stride = items.size() / (double) SAMPLE;
    // The jitter keeps a stride from falling in step with filters that come in a fixed rotation.
    return IntStream.range(0, SAMPLE)
        .mapToObj(
            i -> items.get((int) (i * stride) + Math.floorMod(HashCommon.mix(i), (int) stride)))
        .toList();
  }

  /**
   * Returns the best split for a sample of so many entries at the end of a path, or null if none
   * helps.
   */
  static @Nullable Verdict best(List<Item> sample, int entries, Path path) {
    Pruning pruning = new Pruning(path, entries / (double) sample.size());
    pruning.judgeColumns(sample, MOST_CLUES);
    pruning.judgeAlternatives(sample);
    return pruning.best;
  }

  private void propose(Split split, int sampled, double reached) {
    Verdict verdict = new Verdict(split, sampled * stride, reached);
    if (verdict.entries >= FEWEST_ENTRIES && (best == null || verdict.score() > best.score())) {
      best = verdict;
    }
  }

  private void judgeColumns(List<Item> sample, int mostClues) {
    Map<ColumnSplit, List<Clue>> candidates = new LinkedHashMap<>();
    for (Item item : sample) {
      List<Clue> clues = item.clues();
      for (int i = 0; i < Math.min(clues.size(), mostClues); i++) {
        for (ColumnSplit.Kind kind : ColumnSplit.Kind.ALL) {
          if (clues.get(i) instanceof Clue.OnColumn clue && kind.appliesTo(clue, item)) {
            ColumnSplit split = ColumnSplit.of(clue.column(), kind, alikeBefore(item, i, kind));
            candidates.computeIfAbsent(split, unused -> new ArrayList<>()).add(clue);
          }
        }
      }
    }
    candidates.forEach(
        (split, clues) -> {
          if (clues.size() * stride >= FEWEST_ENTRIES) {
            judge(split, clues);
          }
        });
  }

  private static int alikeBefore(Item item, int index, ColumnSplit.Kind kind) {
    Column column = ((Clue.OnColumn) item.clues().get(index)).column();
    int alike = 0;
    for (int i = 0; i < index; i++) {
      alike +=
          item.clues().get(i) instanceof Clue.OnColumn clue
                  && clue.column().equals(column)
                  && kind.appliesTo(clue, item)
              ? 1
              : 0;
    }
    return alike;
  }

  private void judge(ColumnSplit split, List<Clue> clues) {
    if (split.kind().isRange()) {
      judgeRanges(split, clues);
      return;
    }
    double reached =
        split.kind() == ColumnSplit.Kind.VALUE
            ? sharing(clues, ValuePartition::valuesOf)
            : sharing(clues, TextPartition::wordsOf);
    int places = split.kind() == ColumnSplit.Kind.SUBSTRING ? PLACES_IN_A_TEXT : 1;
    // However many words a text holds, a split by words that differ is better than one by a common
    // word.
    propose(
        split,
        clues.size(),
        Math.min(places * reached, MOST_REACHED - (1 - Math.min(1, reached)) / 2));
  }

  /** Estimates the chance that a value or word of one entry is also one of another entry's. */
  private static double sharing(List<Clue> sample, Function<Clue, Collection<?>> placesOf) {
    Object2IntOpenHashMap<Object> counts = new Object2IntOpenHashMap<>();
    double pairs = 0;
    double places = 0;
    for (Clue clue : sample) {
      for (Object place : placesOf.apply(clue)) {
        pairs += 2 * counts.addTo(place, 1);
        places++;
      }
    }
    return (pairs / places + UNSEEN_SHARING) / sample.size();
  }

  private void judgeRanges(ColumnSplit split, List<Clue> clues) {
    List<Hulls.Span> spans = new ArrayList<>(clues.size());
    clues.forEach(clue -> spans.addAll(RangePartition.spansOf(clue, split.kind())));
    Hulls hulls = Hulls.of(spans, Hulls.waysFor((int) (clues.size() * stride)));
    double reached = hulls.reached(spans);
    if (split.kind() == ColumnSplit.Kind.FROM || split.kind() == ColumnSplit.Kind.UP_TO) {
      // Most events that such a split lets in are past all bounds here, so another one prunes more.
      reached = Math.pow(reached, 1.0 / (1 + path.passes(split)));
    }
    if (hulls.ways() > 1) {
      propose(
          split,
          clues.size(),
          split.kind().isBlind() ? REACHED_IF_BLIND : Math.min(reached, MOST_REACHED));
    } else if (!split.kind().isBlind()
        && split.kind() != ColumnSplit.Kind.PIECES
        && path.passes(split) == 0) {
      propose(
          split,
          clues.size(),
          MOST_REACHED); // One way only keeps out events that lack the attribute.
    }
    if (split.kind() != ColumnSplit.Kind.MARK
        && split.kind() != ColumnSplit.Kind.UNBOUNDED
        && hulls.hasCrowdedKey(spans)) {
      judgeZoom(split, Lists.transform(clues, clue -> (ValueClue) clue));
    }
  }

  private void judgeZoom(ColumnSplit split, List<ValueClue> clues) {
    boolean isFiledExactly =
        !split.column().isCalculated()
            && clues.stream().allMatch(clue -> clue.isList() || clue.words().decide());
    ZoomPartition.On zoom = isFiledExactly ? null : ZoomPartition.On.of(clues, path);
    if (zoom != null) {
      propose(zoom, clues.size() / 2, split.kind().isBlind() ? MOST_REACHED : REACHED_IN_A_ZOOM);
    }
  }

  private void judgeAlternatives(List<Item> sample) {
    Set<ChoicePartition.Among> splits = new LinkedHashSet<>();
    for (Item item : sample) {
      for (Clue clue : item.clues()) {
        if (clue instanceof Clue.Alternatives or && splits.size() < MOST_CLUES) {
          splits.add(new ChoicePartition.Among(or.shape()));
          splits.add(new ChoicePartition.Among(null));
        }
      }
    }
    for (ChoicePartition.Among split : splits) {
      List<Item> taken = sample.stream().filter(item -> split.find(item) >= 0).toList();
      if (taken.size() * stride >= FEWEST_ENTRIES) {
        propose(
            split,
            taken.size(),
            reachedThrough(
                split, taken.subList(0, Math.min(taken.size(), SAMPLE_OF_ALTERNATIVES))));
      }
    }
  }

  /**
   * An event reaches entries through each part of their OR, as the best split of that part lets it.
   */
  private double reachedThrough(ChoicePartition.Among split, List<Item> items) {
    double reached = 0;
    for (int i = 0; i < MOST_ALTERNATIVES; i++) {
      int alternative = i;
      List<Item> copies = new ArrayList<>(items);
      copies.removeIf(item -> split.alternativesOf(item) <= alternative);
      copies.replaceAll(item -> onlyAlternative(item, split, alternative));
      Pruning part = new Pruning(path, stride);
      part.judgeColumns(copies, MOST_CLUES);
      reached +=
          (part.best == null ? MOST_REACHED / 2 : part.best.reached) * copies.size() / items.size();
    }
    return Math.min(reached, MOST_REACHED);
  }

  private Item onlyAlternative(Item item, ChoicePartition.Among split, int alternative) {
    List<Clue> only = List.of(item.clues().get(split.find(item)));
    return new Item(item.entry(), only, 0, 0, false, item.copies())
        .choosing(0, alternative, path.columns())
        .zoomed(path::zoomOf);
  }
}
