package io.canopy.routing.index.clue;

import io.canopy.filter.formula.Junction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * An entry on its way down the tree, with the clues that the partitions above have left undecided.
 * Items are made when the tree changes, and not kept.
 *
 * @param names the signature of the attributes that it needs an event to have
 * @param values the signature of the single values that it needs
 * @param whole whether an event that gets here and has these clues is sure to match
 * @param copies how many children the partitions above have copied it into
 */
public record Item(
    Entry entry, List<Clue> clues, long names, long values, boolean whole, int copies) {
  private static final Comparator<Clue> STRICTEST_FIRST =
      Comparator.comparingInt(
          clue -> clue instanceof ValueClue set ? set.leniency() : Integer.MAX_VALUE);

  /** Returns an entry whose conjunction the columns have counted, as it arrives at the root. */
  public static Item of(Entry entry, Columns columns) {
    Junction parts = entry.parts();
    Clues clues = new Clues(columns, parts.count());
    for (int i = 0; i < parts.count(); i++) {
      clues.own(parts.part(i));
    }
    clues.found.sort(STRICTEST_FIRST);
    return new Item(entry, clues.found, clues.names, clues.values, clues.whole, 1);
  }

  /**
   * Returns this below a partition that has decided one of its clues, and filed it in so many
   * places.
   */
  public Item without(int clue, int places) {
    List<Clue> rest = new ArrayList<>(clues);
    rest.remove(clue);
    return new Item(entry, rest, names, values, whole, copies * places);
  }

  /** Tells whether a leaf would run an automaton for it that a further partition could spare. */
  public boolean isCostlyInALeaf() {
    for (int i = 0; !whole && i < clues.size(); i++) {
      if (clues.get(i) instanceof Clue.Word word && word.sparesAutomaton()) {
        return true;
      }
    }
    return false;
  }

  /** Returns this with one clue in place of another. */
  public Item with(int clue, Clue other, int places) {
    List<Clue> changed = new ArrayList<>(clues);
    changed.set(clue, other);
    return new Item(entry, changed, names, values, whole, copies * places);
  }

  /** Returns the copy of this that stands for one part of an OR, with that part's clues first. */
  public Item choosing(int clue, int alternative, Columns columns) {
    Junction any = ((Clue.Alternatives) clues.get(clue)).any();
    Clues chosen = new Clues(columns, clues.size());
    Implications.forEach(any.part(alternative), chosen);
    chosen.found.addAll(clues.subList(0, clue));
    chosen.found.addAll(clues.subList(clue + 1, clues.size()));
    return new Item(entry, chosen.found, names, values, false, copies * any.count());
  }

  /** Returns this with each clue under the keys that its column has here. */
  public Item zoomed(Function<Column, Zoom> zooms) {
    List<Clue> rekeyed = new ArrayList<>(clues);
    rekeyed.replaceAll(
        clue ->
            clue instanceof ValueClue set && !set.zoom().equals(zooms.apply(set.column()))
                ? set.zoomed(zooms.apply(set.column()))
                : clue);
    return new Item(entry, rekeyed, names, values, whole, copies);
  }
}
