package io.canopy.filter.logic;

import io.canopy.filter.event.Fields;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Exists;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.formula.Predication;
import io.canopy.filter.logic.Evaluator.Outcome;
import io.canopy.filter.logic.Picks.Choice;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a flat tuple that meets a formula, without building the product of the lists.
 *
 * <p>An OR is searched part by part, and an AND group by group, where parts are in one group if
 * they read a common list. An attribute filter reads one list at each level, so a conjunction of
 * them takes linear time. Only a group that reads several lists at once, a join, is a true search,
 * and only steps inside a join count against the limit.
 */
final class ListSearch {
  /** Each list of a join is a level of recursion. */
  private static final int DEEPEST_JOIN = 200;

  private final Fields event;
  private final IdentityHashMap<Formula, Boolean> existing = new IdentityHashMap<>();
  private final @Nullable Shortlists shortlists;
  private long stepsLeft;
  private int joinDepth;

  private ListSearch(Fields event, long maxSteps, @Nullable Shortlists shortlists) {
    this.shortlists = shortlists;
    this.event = event;
    this.stepsLeft = maxSteps;
  }

  private static final class Overrun extends RuntimeException {
    Overrun() {
      super(null, null, false, false);
    }
  }

  /** Parts of an AND that read common lists, and the open choices that they depend on. */
  private static final class Group {
    final List<Formula> parts = new ArrayList<>();
    final Map<Object, Choice> open = new LinkedHashMap<>();
  }

  static Outcome run(
      Formula formula, Fields event, long maxSteps, @Nullable Shortlists shortlists) {
    try {
      boolean met = new ListSearch(event, maxSteps, shortlists).meets(formula, new Picks(event));
      return met ? Outcome.MET : Outcome.UNMET;
    } catch (Overrun overrun) {
      return Outcome.OVERRUN;
    }
  }

  private boolean meets(Formula formula, Picks picks) {
    if (!(formula instanceof Junction junction)) {
      return meetsAll(List.of(formula), picks);
    } else if (junction.isAll()) {
      return meetsAll(junction.parts(), picks);
    }
    for (Formula part : junction.parts()) {
      if (meets(part, picks)) {
        return true;
      }
    }
    return false;
  }

  private boolean meetsAll(List<Formula> parts, Picks picks) {
    Map<Object, Group> byChoice = new LinkedHashMap<>();
    for (Formula part : parts) {
      Group group = new Group();
      findChoices(part, picks, group.open);
      if (!group.open.isEmpty()) {
        group.parts.add(part);
        join(group, byChoice);
      } else if (!holds(part, picks)) {
        return false;
      }
    }
    for (Group group : new LinkedHashSet<>(byChoice.values())) {
      boolean alone = group.parts.size() == 1 && group.parts.get(0) instanceof Junction;
      if (!(alone ? meets(group.parts.get(0), picks) : meetsByPicking(group, picks))) {
        return false;
      }
    }
    return true;
  }

  /** Unites a new group with those that share a choice with it, the smaller into the larger. */
  private static void join(Group fresh, Map<Object, Group> byChoice) {
    Group group = fresh;
    for (Object key : List.copyOf(fresh.open.keySet())) {
      Group other = byChoice.putIfAbsent(key, group);
      if (other != null && other != group) {
        Group smaller = other.parts.size() < group.parts.size() ? other : group;
        Group larger = smaller == other ? group : other;
        larger.parts.addAll(smaller.parts);
        larger.open.putAll(smaller.open);
        smaller.open.keySet().forEach(moved -> byChoice.replace(moved, smaller, larger));
        group = larger;
      }
    }
  }

  private boolean meetsByPicking(Group group, Picks picks) {
    int joins = group.open.size() > 1 ? 1 : 0;
    joinDepth += joins;
    Choice choice = group.open.values().iterator().next();
    boolean met = false;
    Iterator<Object> options =
        (shortlists == null ? choice.options() : shortlists.options(choice, group.parts, picks))
            .iterator();
    while (!met && options.hasNext()) {
      picks.pick(choice, options.next());
      met = meetsAll(group.parts, picks);
    }
    picks.undo(choice);
    joinDepth -= joins;
    return met;
  }

  private void findChoices(Formula formula, Picks picks, Map<Object, Choice> open) {
    if (formula instanceof Junction junction) {
      for (Formula part : junction.parts()) {
        findChoices(part, picks, open);
      }
    } else if (!(formula instanceof Exists)) {
      formula.forEachName(
          name -> {
            if (joinDepth > 0 && (--stepsLeft < 0 || joinDepth > DEEPEST_JOIN)) {
              throw new Overrun();
            }
            picks.read(name, open);
          });
    }
  }

  /** Evaluates a formula that depends on no open choice. */
  private boolean holds(Formula formula, Picks picks) {
    if (formula instanceof Constraint constraint) {
      return constraint.values().accepts(picks.read(constraint.name(), Map.of()));
    } else if (formula instanceof Predication predication) {
      return predication.holds(name -> picks.read(name, Map.of()));
    } else if (formula instanceof Exists exists) {
      Boolean met = existing.get(exists);
      if (met == null) {
        met = meets(exists.formula(), new Picks(event));
        existing.put(exists, met);
      }
      return met != exists.negated();
    }
    return meets(formula, picks);
  }
}
