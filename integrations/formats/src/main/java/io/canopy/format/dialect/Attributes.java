package io.canopy.format.dialect;

import com.google.common.base.CharMatcher;
import io.canopy.filter.Limits;
import io.canopy.filter.event.Name;
import io.canopy.filter.notation.Vocabulary;
import io.canopy.filter.set.Line;
import io.canopy.filter.value.SyntaxError;
import org.jspecify.annotations.Nullable;

/** Admits the attributes of one filter, as far as a schema and the limits allow. */
public final class Attributes {
  private final Vocabulary vocabulary;
  private final Limits limits;
  private long spelledOut;

  public Attributes(Vocabulary vocabulary, Limits limits) {
    this.vocabulary = vocabulary;
    this.limits = limits;
  }

  /** Returns a name that has no more dots than an event may have levels. */
  Name name(String text, int start) {
    // A pattern says a key once for all the names under it, which could take quadratic space.
    spelledOut += text.length();
    if (spelledOut > limits.maxFilterLength()) {
      throw new SyntaxError(
          start,
          "with its names written in full, the filter is longer than the limit of "
              + limits.maxFilterLength()
              + " characters");
    }
    allowDepth(CharMatcher.is('.').countIn(text) + 1, start);
    return Name.of(text);
  }

  void allowDepth(int levels, int start) {
    if (levels > limits.maxDepth()) {
      throw new SyntaxError(
          start, "this is nested past the limit of " + limits.maxDepth() + " levels");
    }
  }

  /** Refuses a use of an attribute that {@link Vocabulary#objection} objects to. */
  void allow(Name name, Line line, @Nullable Object sought, int start) {
    String objection = vocabulary.objection(name.text(), line, sought);
    if (objection != null) {
      throw new SyntaxError(start, objection);
    }
  }
}
