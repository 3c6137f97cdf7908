package io.canopy.routing.index.node;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.ValueClue;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How often the entries of a node asked for each value when it was planned. Where entries ask about
 * different attributes, each is best filed under its own rarest value, whichever column that is on.
 * The counts never change, so a removal finds an entry where it was put. Compared by identity.
 */
final class Rarity {
  /** Values are counted in about so many entries. */
  private static final int SAMPLE = 8192;

  /** A list that more events than this share are likely to meet prunes too few. */
  private static final double COMMONEST = 0.8;

  /** A value that few have asked for, or none, is taken to have been asked for so many times. */
  private static final int UNSEEN = 1;

  private final Map<Column, Counts> columns = new HashMap<>();

  private static final class Counts {
    final Object2IntOpenHashMap<Object> byValue = new Object2IntOpenHashMap<>();
    int all;

    /** The share of events that is taken to have a value for each time that it was asked for. */
    double unit;
  }

  private Rarity() {}

  /**
   * Returns a split by values for each column that is the best one of at least so many items.
   *
   * @param axes those that the blocks below are to share
   */
  static List<ColumnSplit> splits(List<Item> items, int fewest, Axes axes) {
    Rarity rarity = new Rarity();
    int stride = Math.max(1, items.size() / SAMPLE);
    List<Item> sample =
        IntStream.range(0, items.size() / stride).mapToObj(i -> items.get(i * stride)).toList();
    sample.forEach(rarity::count);
    double most = rarity.columns.values().stream().mapToInt(counts -> counts.all).max().orElse(1);
    for (Counts counts : rarity.columns.values()) {
      // An attribute that is asked for less is also in fewer events, though not in proportion.
      counts.unit = Math.sqrt(counts.all / most) / counts.all;
      counts.byValue.values().removeIf((int count) -> count <= UNSEEN);
      counts.byValue.defaultReturnValue(UNSEEN);
      counts.byValue.trim();
    }
    // The entries of a column that is dropped go to their next best, which may then have enough.
    Multiset<Column> chosen = HashMultiset.create();
    for (int least : List.of(fewest / 2, fewest)) {
      chosen.clear();
      sample.stream()
          .filter(item -> rarity.find(item) >= 0)
          .forEach(item -> chosen.add(columnOf(item, rarity.find(item)), stride));
      chosen.entrySet().removeIf(column -> column.getCount() < least);
      rarity.columns.keySet().retainAll(chosen);
    }
    return Multisets.copyHighestCountFirst(chosen).elementSet().stream()
        .map(column -> ColumnSplit.byRarity(column, rarity, axes))
        .toList();
  }

  private static Column columnOf(Item item, int clue) {
    return ((ValueClue) item.clues().get(clue)).column();
  }

  private void count(Item item) {
    for (Clue clue : item.clues()) {
      if (clue instanceof ValueClue list && ColumnSplit.Kind.VALUE.appliesTo(list, item)) {
        Counts counts = columns.computeIfAbsent(list.column(), unused -> new Counts());
        ValuePartition.valuesOf(list).forEach(value -> counts.byValue.addTo(value, 1));
        counts.all += list.values().intervalCount();
      }
    }
  }

  /** Returns the index of the item's list that the fewest events are likely to meet, or -1. */
  int find(Item item) {
    int rarest = -1;
    double least = COMMONEST;
    for (int i = 0; i < item.clues().size(); i++) {
      if (item.clues().get(i) instanceof ValueClue list
          && ColumnSplit.Kind.VALUE.appliesTo(list, item)) {
        Counts counts = columns.get(list.column());
        double share = counts == null ? 1 : 0;
        for (int at = 0;
            counts != null && share < least && at < list.values().intervalCount();
            at++) {
          share += counts.unit * counts.byValue.getInt(list.values().value(at));
        }
        rarest = share < least ? i : rarest;
        least = Math.min(share, least);
      }
    }
    return rarest;
  }
}
