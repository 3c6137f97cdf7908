package io.canopy.filter.set;

import io.canopy.filter.value.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern that no interval can say. As a view it reads a text as whether the text fits, which
 * gives patterns and their negations the algebra of any other set.
 */
public sealed interface TextPattern extends View permits Glob, Regexp, TopicPattern {
  boolean fits(String text);

  /** Returns the texts that fit, as intervals on a line wherever that can say them. */
  ValueSet fitting();

  /** Tells whether it is plain from the patterns that all that fits the other fits this. */
  boolean covers(TextPattern other);

  /** Returns what LIKE and ILIKE can say of it. */
  Likeness likeness();

  /** Returns a few texts that are likely to fit, the plainest first. */
  List<String> examples();

  /**
   * LIKE patterns that between them fit all that a pattern does.
   *
   * @param exact whether they fit no other text
   */
  record Likeness(List<Glob> likes, boolean exact) {}

  @Override
  default @Nullable Object read(Object value) {
    String text = Texts.of(value);
    return text == null ? null : fits(text);
  }

  @Override
  default Line line() {
    return Line.BOOLEAN;
  }

  @Override
  default boolean readsText() {
    return true;
  }

  @Override
  default boolean readsAllText() {
    return true;
  }

  /** Orders patterns: those of LIKE, then regular expressions, then topics. */
  static int compare(TextPattern a, TextPattern b) {
    if (a instanceof Glob x) {
      return b instanceof Glob y ? x.compareTo(y) : -1;
    } else if (a instanceof TopicPattern x) {
      return b instanceof TopicPattern y ? x.compareTo(y) : 1;
    }
    return b instanceof Regexp y
        ? ((Regexp) a).text().compareTo(y.text())
        : b instanceof Glob ? 1 : -1;
  }
}
