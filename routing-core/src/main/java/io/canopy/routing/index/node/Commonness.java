package io.canopy.routing.index.node;

import io.canopy.filter.set.Regexp;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Item;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;

/**
 * Which words many entries of a node ask for. Texts are likely to hold those, so an entry with a
 * choice is filed under others. Immutable, and compared by identity.
 */
final class Commonness {
  /** Fewer entries may share a word by chance, and remembering it would cost memory. */
  private static final int FEWEST_SHARING = 3;

  /** A word is taken to be so many times as common in texts as it is in entries. */
  private static final double IN_TEXTS = 20;

  private final Object2IntOpenHashMap<String> counts = new Object2IntOpenHashMap<>();
  private final int entries;

  Commonness(List<Item> items, Column column) {
    entries = items.size();
    for (Item item : items) {
      for (Clue clue : item.clues()) {
        if (clue instanceof Clue.Word word && word.column().equals(column)) {
          word.spellings().forEach(spelling -> counts.addTo(spelling, 1));
        }
      }
    }
    counts.values().removeIf((int count) -> count < FEWEST_SHARING);
    counts.trim();
  }

  /** Returns the place of the item's word on a column that the fewest texts hold, or -1. */
  int findRarest(Item item, Column column) {
    int rarest = -1;
    double least = Double.MAX_VALUE;
    for (int i = 0; i < item.clues().size(); i++) {
      if (item.clues().get(i) instanceof Clue.Word word
          && word.column().equals(column)
          && ColumnSplit.Kind.SUBSTRING.appliesTo(word, item)) {
        double chance = 0;
        for (String spelling : word.spellings()) {
          chance += Regexp.chanceOf(spelling) + IN_TEXTS * counts.getInt(spelling) / entries;
        }
        rarest = chance < least ? i : rarest;
        least = Math.min(chance, least);
      }
    }
    return rarest;
  }
}
