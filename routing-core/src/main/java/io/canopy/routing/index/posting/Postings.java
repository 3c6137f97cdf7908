package io.canopy.routing.index.posting;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Circle;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.node.TreeNode;
import io.canopy.routing.index.visit.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A second way to find what a conjunction covers. The tree files an entry under a few of its clues,
 * so it cannot prune for a conjunction that asks about the others. Here each entry is listed under
 * all of its attributes and residuals, so a search need only scan the shortest of the lists that
 * the conjunction asks about. An attribute gets finer lists, by a {@link Facet}, when a search
 * needs them.
 *
 * <p>Mutable, and only for the writer.
 */
public final class Postings {
  /** Finding a list costs about as much as scanning so many entries. */
  private static final int LIST_COST = 4;

  /** Each facet lists all entries of its attribute, so past so many only coarse ones are added. */
  private static final int MOST_FINE_FACETS = 12;

  private final Map<Entry, Posting.Posted> posted = new HashMap<>();

  /** By the name of a constraint, by the names of a circle, or by a whole residual. */
  private final Shelf all = new Shelf(Line.PRESENCE);

  private final Map<Name, Map<Facet, Shelf>> facets = new HashMap<>();

  public void add(Item item) {
    Posting.Posted entry = new Posting.Posted(item);
    posted.put(item.entry(), entry);
    for (Formula part : entry.parts().parts()) {
      all.add(keyOf(part), entry);
      if (part instanceof Constraint on) {
        facets
            .getOrDefault(on.name(), Map.of())
            .forEach((facet, shelf) -> add(entry, on.values(), facet, shelf));
      }
    }
  }

  private static void add(Posting.Posted entry, ValueSet set, Facet facet, Shelf shelf) {
    facet.keysOf(set, shelf).forEach(key -> shelf.add(key, entry));
  }

  public void remove(Entry entry) {
    requireNonNull(posted.remove(entry)).remove();
    entry
        .parts()
        .forEachName(
            name ->
                facets.computeIfPresent(
                    name, (unused, kept) -> all.sizeUnder(name) == 0 ? null : kept));
  }

  private static Object keyOf(Formula part) {
    Circle circle = Circle.of(part);
    if (circle != null) {
      return List.of(circle.latitude(), circle.longitude());
    }
    return part instanceof Constraint on ? on.name() : part;
  }

  /**
   * Answers a search for what is covered, if that takes a scan of at most so many entries.
   *
   * @param refines whether to make the finer lists that are lacking, in time linear in the entries
   * @return whether it did answer
   */
  public boolean answer(Query query, long most, boolean refines) {
    List<Posting> best = null;
    long least = most;
    for (Formula part : query.parts().parts()) {
      List<Posting> lists = new ArrayList<>();
      long cost = 0;
      for (Iterator<Posting> each = listsFor(part, refines && least > LIST_COST).iterator();
          cost < least && each.hasNext(); ) {
        Posting list = each.next();
        lists.add(list);
        cost += LIST_COST + list.size();
      }
      if (cost < least) {
        best = lists;
        least = cost;
      }
    }
    if (best != null) {
      best.forEach(list -> list.offerTo(query));
    }
    return best != null;
  }

  private Iterable<Posting> listsFor(Formula part, boolean refines) {
    if (part instanceof Constraint on && all.sizeUnder(on.name()) > TreeNode.LEAF_SIZE) {
      Facet facet = Facet.serving(on.values());
      Map<Facet, Shelf> made = facets.getOrDefault(on.name(), Map.of());
      if (facet != null && made.size() >= MOST_FINE_FACETS && !made.containsKey(facet)) {
        facet = facet.coarser();
      }
      Shelf shelf = facet == null ? null : made.get(facet);
      if (facet != null && (shelf != null || refines)) {
        return facet.find(on.values(), shelf != null ? shelf : refine(on, facet));
      }
    }
    return all.under(List.of(keyOf(part)));
  }

  private Shelf refine(Constraint asked, Facet facet) {
    Shelf shelf = new Shelf(asked.values().view().line());
    for (Posting.Posted entry : all.under(List.of(asked.name())).get(0).present()) {
      for (Formula part : entry.parts().parts()) {
        if (part instanceof Constraint on && on.name().equals(asked.name())) {
          add(entry, on.values(), facet, shelf);
        }
      }
    }
    facets.computeIfAbsent(asked.name(), unused -> new HashMap<>(2)).put(facet, shelf);
    return shelf;
  }
}
