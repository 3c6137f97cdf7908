package io.canopy.filter.set;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one topic pattern of several, level by level. */
public final class TopicAlgebra {
  private TopicAlgebra() {}

  /** The levels that a text must have, and whether it may have more. */
  private record Shape(TopicKind kind, List<String> levels, boolean open) {
    static Shape of(TopicPattern pattern) {
      return new Shape(pattern.kind(), pattern.levels(), pattern.isOpen());
    }

    static Shape ofText(TopicKind kind, String text) {
      return new Shape(
          kind,
          kind.split(text).stream().map(level -> kind.canSay(level) ? level : kind.one).toList(),
          false);
    }

    /** Returns the texts of a pattern that is no narrower than this, or null if it is too long. */
    @Nullable ValueSet fitting() {
      List<String> written =
          new ArrayList<>(levels.subList(0, levels.size() - (open ? kind.leastOfRest() : 0)));
      if (open) {
        written.add(kind.rest);
      }
      TopicPattern pattern = TopicPattern.of(kind, written);
      return pattern == null ? null : pattern.fitting();
    }

    Shape around(Shape other) {
      List<String> shared = new ArrayList<>();
      for (int i = 0; i < Math.min(levels.size(), other.levels.size()); i++) {
        shared.add(levels.get(i).equals(other.levels.get(i)) ? levels.get(i) : kind.one);
      }
      return new Shape(kind, shared, open || other.open || levels.size() != other.levels.size());
    }
  }

  /** Returns what is in both of two sets that accept patterns of one kind, or else null. */
  public static @Nullable ValueSet intersection(ValueSet a, ValueSet b) {
    TopicPattern x = TopicPattern.acceptedBy(a);
    TopicPattern y = TopicPattern.acceptedBy(b);
    if (x == null || y == null || x.kind() != y.kind()) {
      return null;
    }
    ValueSet texts = x.isComparableTo(y) ? fittingBoth(Shape.of(x), Shape.of(y)) : ValueSet.NOTHING;
    return texts == null ? null : texts.union(a.withoutTexts().intersection(b.withoutTexts()));
  }

  private static @Nullable ValueSet fittingBoth(Shape shorter, Shape longer) {
    if (shorter.levels.size() > longer.levels.size()) {
      return fittingBoth(/* shorter= */ longer, /* longer= */ shorter);
    } else if (shorter.levels.size() < longer.levels.size() && !shorter.open) {
      return ValueSet.NOTHING;
    }
    String any = shorter.kind.one;
    List<String> levels = new ArrayList<>(longer.levels);
    for (int i = 0; i < shorter.levels.size(); i++) {
      String level = shorter.levels.get(i);
      if (levels.get(i).equals(any)) {
        levels.set(i, level);
      } else if (!level.equals(any) && !level.equals(levels.get(i))) {
        return ValueSet.NOTHING;
      }
    }
    return new Shape(shorter.kind, levels, shorter.open && longer.open).fitting();
  }

  /**
   * Returns the least pattern of a kind around sets that each accept a pattern or list their texts,
   * or null if there is none. Levels that differ become the wildcard for one.
   */
  public static @Nullable ValueSet around(TopicKind kind, List<ValueSet> sets) {
    List<Shape> shapes = new ArrayList<>();
    for (ValueSet set : sets) {
      TopicPattern pattern = TopicPattern.acceptedBy(set);
      if (pattern != null && pattern.kind() == kind) {
        shapes.add(Shape.of(pattern));
      }
      for (int i = 0; set.listsItsTexts() && i < set.intervalCount(); i++) {
        shapes.add(Shape.ofText(kind, (String) set.value(i)));
      }
    }
    ValueSet wide = shapes.stream().reduce(Shape::around).map(Shape::fitting).orElse(null);
    return wide != null && sets.stream().allMatch(wide::covers) ? wide : null;
  }

  /** Returns wider sets that print shorter: with the last level, or the last half, left open. */
  static List<ValueSet> shorter(TopicPattern pattern) {
    List<String> levels = pattern.levels();
    return IntStream.of(levels.size() - 1, levels.size() / 2)
        .filter(kept -> kept > 0)
        .mapToObj(kept -> new Shape(pattern.kind(), levels.subList(0, kept), true).fitting())
        .filter(Objects::nonNull)
        .toList();
  }
}
