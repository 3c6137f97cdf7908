package io.canopy.routing.index.node;

import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.clue.ValueClue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A split by the clues of one kind on one column.
 *
 * @param nth how many such clues of an entry it passes over. Of the two words in {@code
 *     '%refused%host-7 %'}, it is the second that tells entries apart.
 * @param axes those that the blocks below it share, if any
 * @param rarity if it is not null, the split takes only the entries whose rarest values lie here
 * @param commonness if it is not null, the split goes by each entry's rarest word, and not its nth
 */
record ColumnSplit(
    Column column,
    Kind kind,
    int nth,
    @Nullable Rarity rarity,
    @Nullable Axes axes,
    @Nullable Commonness commonness)
    implements Split {
  /**
   * Bounds memory: an entry with several lists of values is copied into at most this many children.
   * Its first list may be of any length.
   */
  private static final int MOST_COPIES = 12;

  /** Bounds the time of a change. An entry with more ranges is filed by their hull. */
  private static final int MOST_PIECES = 256;

  enum Kind {
    VALUE,
    /** A prefix on the column's line, which is a suffix if that is reversed. */
    PREFIX,
    SUBSTRING,
    BOUNDED,
    FROM,
    UP_TO,
    /** A hull that is the whole line, which prunes only the events without the attribute. */
    UNBOUNDED,
    /** Several ranges, each of which is filed by itself. */
    PIECES,
    /** What a negation refuses. Like {@link #MARK}, it prunes searches and no events. */
    GAPS,
    MARK;

    static final List<Kind> ALL = List.of(values());

    boolean isRange() {
      return compareTo(BOUNDED) >= 0;
    }

    boolean isBlind() {
      return compareTo(GAPS) >= 0;
    }

    boolean appliesTo(Clue clue, Item item) {
      if (!(clue instanceof ValueClue set)) {
        return this == SUBSTRING
            ? clue instanceof Clue.Word word && mayCopy(item, word.spellings().size())
            : this == MARK && clue instanceof Clue.Mark;
      }
      return switch (this) {
        case VALUE -> set.isList() && !set.column().isCalculated() && mayCopy(item, set);
        case PREFIX -> !set.isList() && mayCopy(item, set) && !set.words().all().isEmpty();
        case BOUNDED, FROM, UP_TO, UNBOUNDED -> set.needsValue() && this == ofHull(set);
        case PIECES -> hasPieces(set) && (set.isNarrowed() || mayCopy(item, set));
        case GAPS -> set.isNegation();
        case SUBSTRING, MARK -> false;
      };
    }

    private static boolean mayCopy(Item item, ValueClue set) {
      return mayCopy(item, set.values().intervalCount());
    }

    private static boolean mayCopy(Item item, int places) {
      return item.copies() == 1 || places == 1 || (long) item.copies() * places <= MOST_COPIES;
    }

    /** A part of the ranges on a trie line may be no set that can be made. */
    private static boolean hasPieces(ValueClue set) {
      return set.values().acceptsOnlyIntervals()
          && set.rangeCount() > 1
          && set.rangeCount() <= MOST_PIECES
          && !set.isList()
          && !set.isNegation()
          && !set.column().line.isTrie();
    }

    private static Kind ofHull(ValueClue set) {
      if (set.low() <= Keys.FIRST) {
        return set.high() == Keys.LAST ? UNBOUNDED : UP_TO;
      }
      return set.high() == Keys.LAST ? FROM : BOUNDED;
    }
  }

  static ColumnSplit of(Column column, Kind kind, int nth) {
    return new ColumnSplit(column, kind, nth, null, null, null);
  }

  static ColumnSplit byRarity(Column column, Rarity rarity, Axes axes) {
    return new ColumnSplit(column, Kind.VALUE, 0, rarity, axes, null);
  }

  @Override
  public int find(Item item) {
    List<Clue> clues = item.clues();
    if (commonness != null) {
      return commonness.findRarest(item, column);
    } else if (rarity != null) {
      int rarest = rarity.find(item);
      return rarest >= 0 && ((ValueClue) clues.get(rarest)).column().equals(column) ? rarest : -1;
    }
    for (int i = 0, passed = 0; i < clues.size(); i++) {
      if (clues.get(i) instanceof Clue.OnColumn clue
          && clue.column().equals(column)
          && kind.appliesTo(clue, item)
          && passed++ == nth) {
        return i;
      }
    }
    return -1;
  }

  /** Returns this split for entries that bitmaps on some axes will divide further. */
  ColumnSplit above(Axes bitmapAxes) {
    return new ColumnSplit(column, kind, nth, rarity, bitmapAxes, commonness);
  }

  /** Returns this split by words with each entry under its rarest, as some entries show that. */
  ColumnSplit byRarestWords(List<Item> items) {
    return new ColumnSplit(column, kind, nth, rarity, axes, new Commonness(items, column));
  }

  /** Returns the clue that this goes by. */
  Clue clueOf(Item item) {
    return item.clues().get(find(item));
  }

  /** Returns the signature of the attributes that each entry needs. */
  long needs() {
    return kind.isBlind() ? 0 : column.neededBit();
  }

  @Override
  public Partition build(List<Item> items, Path path) {
    return switch (kind) {
      case VALUE -> ValuePartition.build(this, items, path);
      case PREFIX, SUBSTRING -> TextPartition.build(this, items, path);
      default -> RangePartition.build(this, items, path);
    };
  }

  /** Returns an item as the children of a partition by values or by words see it. */
  Item below(Item item) {
    int index = find(item);
    if (!(item.clues().get(index) instanceof ValueClue set)) {
      return item.without(index, TextPartition.wordsOf(item.clues().get(index)).size());
    }
    int places = set.values().intervalCount();
    return kind == Kind.VALUE || set.words().decide()
        ? item.without(index, places)
        : item.with(index, set.spent(), places);
  }
}
