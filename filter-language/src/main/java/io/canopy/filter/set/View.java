package io.canopy.filter.set;

import org.jspecify.annotations.Nullable;

/** A way to look at a value, which puts the values of one type in order. */
public sealed interface View permits Line, TextPattern {
  /** Returns where a value lies in this view, or null if it is not of the view's type. */
  @Nullable Object read(Object value);

  /** Returns the line on which the results of {@link #read} lie. */
  Line line();

  /** Tells whether the result depends on a value's text alone, and is null where it has none. */
  boolean readsText();

  /** Tells whether every text has a place in this view. */
  boolean readsAllText();

  /** Orders views: the lines as declared, and then the patterns. */
  static int compare(View a, View b) {
    if (a instanceof Line x) {
      return b instanceof Line y ? x.compareTo(y) : -1;
    }
    return b instanceof TextPattern y ? TextPattern.compare((TextPattern) a, y) : 1;
  }
}
