package io.canopy.routing.table;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.internal.Internals;
import io.canopy.routing.index.Groups;
import io.canopy.routing.index.Tree;
import io.canopy.routing.index.clue.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The index that events are routed by. Its keys are the names of interfaces, or single
 * subscriptions. Changes show when they are published, all at once.
 */
public final class RouteIndex {
  final Tree<Object> index = new Tree<>();
  final Groups groups = new Groups();
  private List<Entry> additions = new ArrayList<>();

  /** Adds a key with one filter, and returns the number by which it is removed. */
  public int add(Object key, Filter filter) {
    int group = groups.take();
    add(key, group, Internals.termsOf(filter));
    return group;
  }

  /** Removes a key that has been published. */
  public void remove(Object key, Filter filter, int group) {
    remove(key, group, Internals.termsOf(filter));
    groups.giveBack(group);
  }

  void add(Object key, int group, Collection<Conjunction> conjunctions) {
    conjunctions.forEach(each -> additions.add(new Entry(each, key, group)));
  }

  void remove(Object key, int group, Collection<Conjunction> conjunctions) {
    conjunctions.forEach(each -> index.remove(each, key, group));
  }

  void publish() {
    List<Entry> added = additions;
    additions = new ArrayList<>();
    index.addAll(added);
    index.publish();
  }

  /** Returns the version that was last published, on which several events can be matched. */
  public Tree.Version version() {
    return index.version();
  }
}
