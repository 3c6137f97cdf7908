package io.canopy.filter.selector;

import com.google.common.collect.Lists;
import io.canopy.filter.notation.Clause;
import io.canopy.filter.notation.Likes;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes a set of suffixes, or of texts and prefixes without case. Its cuts name nodes of a trie.
 * Each node whose subtree is in the set becomes a pattern, less the nodes just under it that are
 * not.
 */
final class TriePrinter {
  private final String name;
  private final ValueSet set;
  private final Line line;

  /** A subtree, and the conditions that describe it if it is in the set. */
  private record Region(String prefix, boolean inside, List<Clause> conditions) {}

  TriePrinter(String name, ValueSet set) {
    this.name = name;
    this.set = set;
    this.line = set.view().line();
  }

  Clause print() {
    List<List<Clause>> alternatives = new ArrayList<>();
    Deque<Region> enclosing = new ArrayDeque<>(List.of(new Region("", false, List.of())));
    for (String node : nodes()) {
      while (!node.startsWith(enclosing.element().prefix)) {
        enclosing.pop();
      }
      boolean subtreeInside = set.holdsJustBefore(Cut.past(line, node));
      if (subtreeInside != enclosing.element().inside) {
        List<Clause> conditions = add(node, true, enclosing.element(), alternatives);
        enclosing.push(new Region(node, subtreeInside, conditions));
      }
      if (set.holds(node) != subtreeInside) {
        add(node, false, enclosing.element(), alternatives);
      }
    }
    return Clause.any(Lists.transform(alternatives, Clause::all));
  }

  /** Adds an exception to a region that is inside, or else a new alternative, which it returns. */
  private List<Clause> add(
      String node, boolean prefix, Region region, List<List<Clause>> alternatives) {
    List<Clause> conditions = region.inside ? region.conditions : new ArrayList<>();
    // The root has a cut under it, and so an exception, which says "any text" already.
    if (!(prefix && node.isEmpty())) {
      conditions.add(Likes.of(name, line, node, prefix, region.inside));
    }
    if (!region.inside) {
      alternatives.add(conditions);
    }
    return conditions;
  }

  /** Returns the root and the text of each cut, each before those that extend it. */
  private Set<String> nodes() {
    Set<String> nodes = new TreeSet<>(Texts::compare);
    nodes.add("");
    for (Interval interval : set.intervals()) {
      nodes.add((String) interval.lower().value());
      nodes.add((String) interval.upper().value());
    }
    return nodes;
  }
}
