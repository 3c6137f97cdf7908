package io.canopy.routing;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.internal.Internals;
import io.canopy.routing.index.Groups;
import io.canopy.routing.index.Tree;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.node.Shortcut;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds a filter for each of up to millions of keys, and finds the keys that want an event.
 *
 * <p><b>Cost.</b> A match grows with the filters that nearly match, and hardly with the others. It
 * reads only the attributes that those ask about. A change takes microseconds on average; now and
 * then one rebuilds part of the index, and takes longer.
 *
 * <p><b>Threads.</b> Any number of threads may match while others change the index. A match never
 * waits, and sees each change wholly or not at all, so it never misses a key that wants the event
 * both before and after. All other methods take turns.
 *
 * @param <K> the caller's keys, compared with {@code equals}
 */
public final class FilterIndex<K> {
  private final Tree<K> tree = new Tree<>();
  private final Groups groups = new Groups();

  /**
   * A {@code HashMap} stores each key's hash. An open-addressed map would have to read other keys
   * at each removal.
   */
  private Map<K, Held> held = new HashMap<>();

  /** The keys whose filters have no conjunction, and so are not in the tree. */
  private final Set<K> unsatisfiable = new HashSet<>();

  /**
   * The keys whose filters are in the tree with their ORs not multiplied out. A search needs their
   * conjunctions, so the first one makes a second tree of those.
   */
  private final Set<K> factored = new HashSet<>();

  private @Nullable Tree<K> multiplied;

  private static final class Held {
    final Filter filter;
    final int group;
    int shortcut = Shortcut.NONE;

    Held(Filter filter, int group) {
      this.filter = filter;
      this.group = group;
    }
  }

  private FilterIndex() {}

  /** Returns an empty index. */
  public static <K> FilterIndex<K> create() {
    return new FilterIndex<>();
  }

  /** Sets a key's filter, in place of any that it had. */
  public void put(K key, Filter filter) {
    putAll(Map.of(requireNonNull(key, "key"), requireNonNull(filter, "filter")));
  }

  /**
   * Sets the filters of many keys, which a match sees all at once. Where they are most of the
   * index, it is planned anew from all its filters, in one go.
   */
  public synchronized void putAll(Map<? extends K, ? extends Filter> filters) {
    filters.forEach(
        (key, filter) -> {
          requireNonNull(key, "key");
          requireNonNull(filter, "filter");
        });
    List<Entry> entries = new ArrayList<>(filters.size());
    List<Held> added = new ArrayList<>(filters.size());
    filters.forEach((key, filter) -> added.add(hold(key, filter, entries)));
    tree.addAll(entries);
    tree.publish();
    for (Held each : added) {
      if (each.filter instanceof Conjunction only) {
        each.shortcut = tree.shortcutTo(only);
      }
    }
  }

  private Held hold(K key, Filter filter, List<Entry> entries) {
    drop(key);
    Held own = new Held(filter, groups.take());
    held.put(key, own);
    List<Conjunction> terms = Internals.termsOf(filter);
    if (terms.isEmpty()) {
      unsatisfiable.add(key);
    } else if (Internals.isFactored(filter)) {
      factored.add(key);
      multiplyOut(key);
    }
    terms.forEach(term -> entries.add(new Entry(term, key, own.group)));
    return own;
  }

  private void multiplyOut(K key) {
    if (multiplied != null) {
      Held own = requireNonNull(held.get(key));
      for (Conjunction conjunction : own.filter.conjunctions()) {
        multiplied.add(conjunction, key, own.group);
      }
    }
  }

  /** Returns the trees that together have the conjunctions of every filter. */
  private List<Tree<K>> searched() {
    if (multiplied == null && !factored.isEmpty()) {
      multiplied = new Tree<>();
      factored.forEach(this::multiplyOut);
    }
    return multiplied == null ? List.of(tree) : List.of(tree, multiplied);
  }

  /** Removes a key's filter. Returns false, and changes nothing, if it had none. */
  public synchronized boolean remove(K key) {
    boolean had = drop(key);
    tree.publish();
    if (held.isEmpty()) {
      held = new HashMap<>(); // Its table never shrinks.
    }
    return had;
  }

  private boolean drop(K key) {
    Held old = held.remove(requireNonNull(key, "key"));
    if (old == null) {
      return false;
    }
    if (!tree.removeBy(old.shortcut, old.group)) {
      dropTerms(key, old);
    }
    groups.giveBack(old.group);
    return true;
  }

  private void dropTerms(K key, Held old) {
    for (Conjunction term : Internals.termsOf(old.filter)) {
      tree.remove(term, key, old.group);
    }
    if (Internals.isFactored(old.filter) && factored.remove(key) && multiplied != null) {
      for (Conjunction conjunction : old.filter.conjunctions()) {
        multiplied.remove(conjunction, key, old.group);
      }
    }
    unsatisfiable.remove(key);
  }

  /** Returns a key's filter, if it has one. */
  public synchronized Optional<Filter> get(K key) {
    return Optional.ofNullable(held.get(key)).map(own -> own.filter);
  }

  /** Returns the number of keys. */
  public synchronized int size() {
    return held.size();
  }

  /** Returns a new list of the keys whose filters match, each once, in no particular order. */
  public List<K> match(Notification event) {
    return tree.match(event);
  }

  /**
   * Tells each key whose filter matches, once. The action may itself use the index. This form
   * allocates nothing once warm, unless the event has lists, or values that must be converted.
   */
  public void match(Notification event, Consumer<? super K> action) {
    tree.match(event, action);
  }

  /**
   * Returns a live, read-only view of the names that the filters read, so that a reader of events
   * can skip the rest. Its {@code size} and {@code hashCode} take constant time.
   */
  public Set<String> attributes() {
    return tree.attributes();
  }

  /** Returns the keys whose filters {@linkplain Filter#covers cover} the given one. */
  public synchronized List<K> covering(Filter filter) {
    List<K> keys = new ArrayList<>();
    allCovering(filter, keys::add);
    return keys;
  }

  /**
   * Returns a key that passes a test and whose filter covers the given one, trying no more after
   * it.
   */
  public synchronized Optional<K> anyCovering(Filter filter, Predicate<? super K> test) {
    List<K> found = new ArrayList<>();
    allCovering(filter, key -> !(test.test(key) && found.add(key)));
    return found.stream().findAny();
  }

  private void allCovering(Filter filter, Predicate<K> goOn) {
    if (filter.conjunctions().isEmpty()) {
      boolean unused = held.keySet().stream().allMatch(goOn);
      return;
    }
    Set<K> tried = new HashSet<>();
    Predicate<K> test = key -> !tried.add(key) || !filterOf(key).covers(filter) || goOn.test(key);
    boolean unused =
        searched().stream().allMatch(each -> each.allCovering(filter.conjunctions().get(0), test));
  }

  /** Returns the keys whose filters the given one {@linkplain Filter#covers covers}. */
  public synchronized List<K> coveredBy(Filter filter) {
    Set<K> keys = new LinkedHashSet<>(unsatisfiable);
    for (Conjunction conjunction : filter.conjunctions()) {
      searched().forEach(each -> keys.addAll(each.coveredBy(conjunction)));
    }
    keys.removeIf(key -> !filter.covers(filterOf(key)));
    return new ArrayList<>(keys);
  }

  /** Returns the keys whose filters {@linkplain Filter#overlaps overlap} the given one. */
  public synchronized List<K> overlapping(Filter filter) {
    Set<K> keys = new LinkedHashSet<>();
    for (Conjunction conjunction : filter.conjunctions()) {
      searched().forEach(each -> keys.addAll(each.overlapping(conjunction)));
    }
    keys.removeIf(key -> factored.contains(key) && !filter.overlaps(filterOf(key)));
    return new ArrayList<>(keys);
  }

  private Filter filterOf(K key) {
    return requireNonNull(held.get(key)).filter;
  }
}
