package io.canopy.routing.index.clue;

import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import org.jspecify.annotations.Nullable;

/**
 * One level of a topic, or its {@linkplain TopicKind#depth depth}. Each is a column of its own, so
 * the tree walks levels as it does attributes, in whatever order prunes best.
 */
public record Level(TopicKind kind, int index) {
  /** A pattern is filed by no level past so many. */
  public static final int MOST = 32;

  static final int DEPTH = -1;

  Line line() {
    return index == DEPTH ? Line.NUMBER : Line.TEXT;
  }

  /** Returns what an event's value has here, or null if that is nothing. */
  public @Nullable Object read(Object value) {
    String text = Texts.of(value);
    if (text == null) {
      return null;
    }
    return index == DEPTH ? Long.valueOf(kind.depth(text)) : kind.level(text, index);
  }

  /** Returns the key of a text's level if it has one that is exact, and else -1. */
  public long exactKeyOf(String text) {
    int start = index == DEPTH ? -1 : kind.startOfLevel(text, index);
    return start < 0 ? -1 : Keys.exactOf(text, start, kind.endOfLevel(text, start));
  }

  /**
   * Returns what the texts of a set have here, if it accepts a pattern of this kind or lists its
   * texts. Of a list only the first text counts.
   */
  public @Nullable ValueSet askedBy(ValueSet set) {
    TopicPattern pattern = TopicPattern.acceptedBy(set);
    Object place = set.listsItsTexts() && set.hasCuts() ? read(set.value(0)) : null;
    if (pattern != null && pattern.kind() == kind) {
      if (index == DEPTH) {
        return pattern.depths();
      }
      place = pattern.literals().get(index);
    }
    return place == null ? null : ValueSet.of(Interval.of(line(), place));
  }
}
