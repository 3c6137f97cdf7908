package io.canopy.filter.formula;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.TextPattern;
import io.canopy.filter.set.TopicAlgebra;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.set.View;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Joins the sets that a junction holds for one attribute, leaving at most one for each view. All
 * that are left agree on null and missing, and those that read all text agree on other types.
 */
final class SameAttribute {
  private SameAttribute() {}

  /** Returns, in canonical order, sets whose intersection is that of the given ones. */
  static List<ValueSet> allOf(List<ValueSet> sets) {
    List<ValueSet> joined = intersectByView(intersectTopics(sets));
    // A list of texts takes in the other views of text. Covering relies on that to be transitive.
    for (ValueSet texts : joined) {
      if (texts.listsItsTexts()) {
        List<ValueSet> rest = new ArrayList<>();
        ValueSet narrowed = texts;
        for (ValueSet set : joined) {
          if (set.view().readsText()) {
            narrowed = narrowed.narrowedBy(set);
          } else {
            rest.add(set);
          }
        }
        rest.add(narrowed);
        return intersectByView(rest);
      }
    }
    return joined;
  }

  /** Leaves one topic pattern of each kind that a text must fit. */
  private static List<ValueSet> intersectTopics(List<ValueSet> sets) {
    List<ValueSet> joined = new ArrayList<>();
    Map<TopicKind, ValueSet> topics = new EnumMap<>(TopicKind.class);
    for (ValueSet set : sets) {
      TopicPattern pattern = TopicPattern.acceptedBy(set);
      ValueSet earlier = pattern == null ? null : topics.remove(pattern.kind());
      ValueSet both = earlier == null ? set : TopicAlgebra.intersection(earlier, set);
      if (both == null) {
        joined.addAll(List.of(requireNonNull(earlier), set));
      } else if (pattern != null && TopicPattern.acceptedBy(both) != null) {
        topics.put(pattern.kind(), both);
      } else {
        joined.add(both);
      }
    }
    for (ValueSet set : topics.values()) {
      joined.add(
          sets.stream().anyMatch(other -> refusesAll(other, set)) ? set.withoutTexts() : set);
    }
    return joined;
  }

  private static boolean refusesAll(ValueSet negation, ValueSet topics) {
    return negation.view() instanceof TopicPattern refused
        && !negation.holds(true)
        && refused.covers((TextPattern) topics.view());
  }

  /** Returns, in canonical order, sets whose union is that of the given ones. */
  static List<ValueSet> anyOf(List<ValueSet> sets) {
    List<ValueSet> refused = intersectByView(Lists.transform(sets, ValueSet::complement));
    return Lists.transform(refused, ValueSet::complement);
  }

  private static List<ValueSet> intersectByView(List<ValueSet> sets) {
    Map<View, List<ValueSet>> byView = new TreeMap<>(View::compare);
    sets.forEach(set -> byView.computeIfAbsent(set.view(), view -> new ArrayList<>()).add(set));
    List<ValueSet> joined = byView.values().stream().map(SameAttribute::intersect).toList();
    if (joined.stream().map(ValueSet::view).distinct().count() < joined.size()) {
      return intersectByView(joined); // An intersection came to need no view of its own.
    }
    // "Any text" and "no text" need no view of their own beside another view of text.
    List<ValueSet> texts = joined.stream().filter(set -> set.view().readsAllText()).toList();
    ValueSet bound = texts.stream().filter(set -> !set.hasCuts()).findAny().orElse(null);
    if (bound != null && texts.size() > 1) {
      List<ValueSet> rest = new ArrayList<>(joined);
      rest.remove(bound);
      return intersectByView(intersectTexts(rest, bound));
    } else if (texts.size() > 1 && !texts.stream().allMatch(ValueSet::acceptsOtherTypes)) {
      joined = intersectTexts(joined, ValueSet.TEXT_OR_ABSENT);
    }
    ValueSet absence = ValueSet.NULL_OR_MISSING;
    ValueSet presence = ValueSet.ANY_VALUE;
    List<ValueSet> typed = new ArrayList<>();
    for (ValueSet set : joined) {
      absence = absence.intersection(set);
      if (set.view() == Line.PRESENCE) {
        presence = set;
      } else {
        typed.add(set);
      }
    }
    List<ValueSet> result =
        typed.isEmpty() || !presence.acceptsOtherTypes() ? List.of(presence) : typed;
    ValueSet agreed = absence;
    return result.stream().map(set -> set.withAbsenceOf(agreed)).sorted().toList();
  }

  private static List<ValueSet> intersectTexts(List<ValueSet> sets, ValueSet bound) {
    return sets.stream()
        .map(set -> set.view().readsAllText() ? set.intersection(bound) : set)
        .toList();
  }

  /** Halving keeps 50,000 sets at n log n, where a running intersection would be quadratic. */
  private static ValueSet intersect(List<ValueSet> sets) {
    if (sets.size() == 1) {
      return sets.get(0);
    }
    int half = sets.size() / 2;
    return intersect(sets.subList(0, half))
        .intersection(intersect(sets.subList(half, sets.size())));
  }
}
