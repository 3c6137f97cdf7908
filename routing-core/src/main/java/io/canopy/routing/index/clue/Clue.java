package io.canopy.routing.index.clue;

import io.canopy.filter.formula.Junction;
import java.util.List;

/**
 * Something that follows from a conjunction, and by which a partition can file it. The plain
 * evaluator confirms a match unless the clues are all that the conjunction asks.
 */
public sealed interface Clue permits Clue.OnColumn, Clue.Alternatives, Disc {
  /** A clue about one column. */
  sealed interface OnColumn extends Clue permits ValueClue, Word, Mark {
    Column column();

    /** Tells whether an event that lacks the column's attribute cannot match. */
    boolean needsValue();
  }

  /**
   * A text of the column holds one of these words.
   *
   * @param sparesAutomaton whether it is of a regular expression, which costs a pass over the text
   */
  record Word(Column column, List<String> spellings, boolean sparesAutomaton) implements OnColumn {
    @Override
    public boolean needsValue() {
      return true;
    }
  }

  /**
   * The hash of a condition that says nothing useful of an event. It serves searches alone: such a
   * condition covers next to nothing but itself.
   */
  record Mark(Column column, long hash, boolean needsValue) implements OnColumn {}

  /** An OR that was too large to multiply out. One of its parts holds. */
  record Alternatives(Junction any) implements Clue {
    /** Returns a hash of the names that it reads, which filters of one shape have in common. */
    public int shape() {
      int[] hash = {1};
      any.forEachName(name -> hash[0] = 31 * hash[0] + name.hashCode());
      return hash[0];
    }
  }
}
