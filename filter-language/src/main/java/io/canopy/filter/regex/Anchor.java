package io.canopy.filter.regex;

/** A kind of place between two characters. */
enum Anchor {
  TEXT_START,
  TEXT_END,
  LINE_START,
  LINE_END,
  WORD_EDGE,
  NO_WORD_EDGE;

  /** What lies on one side of a place. */
  enum Beside {
    NOTHING,
    NEWLINE,
    WORD,
    OTHER;

    static Beside of(int point) {
      return point == '\n' ? NEWLINE : NamedClasses.WORD.contains(point) ? WORD : OTHER;
    }
  }

  boolean holds(Beside before, Beside after) {
    return switch (this) {
      case TEXT_START -> before == Beside.NOTHING;
      case TEXT_END -> after == Beside.NOTHING;
      case LINE_START -> before == Beside.NOTHING || before == Beside.NEWLINE;
      case LINE_END -> after == Beside.NOTHING || after == Beside.NEWLINE;
      case WORD_EDGE -> (before == Beside.WORD) != (after == Beside.WORD);
      case NO_WORD_EDGE -> (before == Beside.WORD) == (after == Beside.WORD);
    };
  }
}
