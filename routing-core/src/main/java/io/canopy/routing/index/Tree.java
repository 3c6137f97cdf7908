package io.canopy.routing.index;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Notification;
import io.canopy.routing.index.Query.Seeks;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Conjunctions under keys, in a tree that finds those that match an event, and those that cover,
 * are covered by or overlap a conjunction.
 *
 * <h2>Shape</h2>
 *
 * A {@link TreeNode} is a {@link Leaf} and some {@link Partition}s. A conjunction goes down the
 * first partition that applies to it, or stays in the leaf; an event scans the leaf, and enters the
 * few children of each partition that its own value allows. A leaf that overflows asks the {@link
 * Planner} for more partitions. A subtree is rebuilt when it has outgrown the entries that it was
 * planned from, grown lopsided, or shrunk to fit a leaf, always after enough changes to pay for it.
 * Values are {@link Keys}, so the tree compares nothing but longs. Where keys cannot decide, it
 * lets through too much, and the plain evaluator, {@link Conjunction#matches}, decides.
 *
 * <p>A <i>signature</i> is a long with a bit for each attribute name, or each value, that something
 * has or needs. An entry that needs a bit which the event lacks is ruled out in one step. Bits are
 * shared, so a signature never proves a match.
 *
 * <h2>Threads</h2>
 *
 * Nodes are immutable. A change copies the nodes on its path, and {@link #publish} makes the new
 * root visible with one volatile write. A match therefore sees one whole version, never waits, and
 * cannot miss a filter that moved behind it; a batch is atomic for free. Changing nodes in place
 * was rejected: a match would have to retry, which a busy writer can starve, or removals would have
 * to wait for every running match. All methods but {@code match} and {@link #attributes} are for
 * one thread at a time, and see changes before they are published.
 */
public final class Tree<K> {
  /**
   * The fruitless work, in entries scanned, that any search may do. {@link #someOverlapping} stops
   * there, and {@link #coveredBy} counts the excess as waste.
   */
  private static final long THRIFTY_SEARCH = 1024;

  /** How many times as much an entry costs to scan in the tree as in a posting list. */
  private static final int POSTING_ADVANTAGE = 2;

  /** About what it costs to add an entry to the posting lists, in entries scanned. */
  private static final long POSTING_COST = 64;

  private final Columns columns = new Columns();
  private final Path top = Path.root(columns);
  private TreeNode root = TreeNode.EMPTY;
  private volatile Version published = new Version(root, columns.bySlot());

  /** Built only once searches have wasted about as much work as building takes. */
  private @Nullable Postings postings;

  private long waste;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Version(TreeNode root, @Nullable Column[] columns) {}

  /** Returns an unpublished tree of keys with distinct conjunctions, built all at once. */
  public static <K> Tree<K> of(Collection<K> keys, Function<K, Conjunction> conjunctionOf) {
    Tree<K> tree = new Tree<>();
    List<Item> items = new ArrayList<>(keys.size());
    for (K key : keys) {
      Item item = tree.top.item(new Entry(conjunctionOf.apply(key), key, 0));
      tree.columns.count(item, 1);
      items.add(item);
    }
    tree.root = TreeNode.build(items, tree.top);
    return tree;
  }

  /** Returns an unpublished tree of distinct conjunctions, each its own key. */
  public static Tree<Conjunction> of(Collection<Conjunction> conjunctions) {
    return of(conjunctions, Function.identity());
  }

  /**
   * Adds a conjunction that the group does not have.
   *
   * @param group a small number that stands for the key: a match keeps a bit for each group, to
   *     report its key once
   */
  public void add(Conjunction conjunction, K key, int group) {
    Item item = top.item(new Entry(conjunction, key, group));
    columns.count(item, 1);
    root = root.edit(new Edit(true, item, top));
    if (postings != null) {
      postings.add(item);
    }
  }

  /** Removes a conjunction that the group has. */
  public void remove(Conjunction conjunction, K key, int group) {
    Item item = top.item(new Entry(conjunction, key, group));
    root = root.edit(new Edit(false, item, top));
    columns.count(item, -1);
    if (root.size == 0) {
      postings = null;
      waste = 0;
    } else if (postings != null) {
      postings.remove(item.entry());
    }
  }

  /** Lets matches see all changes so far, at once. */
  public void publish() {
    published = new Version(root, columns.bySlot());
  }

  public int size() {
    return root.size;
  }

  /** Returns a live view of the names that the conjunctions read. */
  public Set<String> attributes() {
    return columns.attributes();
  }

  /** Returns the key of each conjunction. */
  @SuppressWarnings("unchecked") // Only add() puts keys in.
  public List<K> keys() {
    return root.entries().stream().map(entry -> (K) entry.key()).toList();
  }

  /** Returns the key of each group that has a conjunction that matches. */
  public List<K> match(Notification event) {
    return matchExcept(event, -1);
  }

  /** Returns the key of each group but one that has a conjunction that matches. */
  @SuppressWarnings("unchecked") // Only add() puts keys in.
  public List<K> matchExcept(Notification event, int group) {
    try (Probe probe = Probe.open(event)) {
      if (group >= 0) {
        probe.hits.add(group, this); // A group that has been found is not looked for.
      }
      int first = probe.hits.count();
      run(probe);
      return ObjectArrayList.wrap((K[]) probe.hits.toArray(first));
    }
  }

  /** Tells the key of each group that has a conjunction that matches. */
  @SuppressWarnings("unchecked") // Only add() puts keys in.
  public void match(Notification event, Consumer<? super K> action) {
    try (Probe probe = Probe.open(event)) {
      run(probe);
      for (int i = 0; i < probe.hits.count(); i++) {
        action.accept((K) probe.hits.key(i));
      }
    }
  }

  private void run(Probe probe) {
    Version version = published;
    probe.read(version.columns);
    version.root.match(probe);
  }

  /**
   * Returns the nodes entered and entries scanned for an event. Tests count this in place of time.
   */
  long workToMatch(Notification event) {
    try (Probe probe = Probe.open(event)) {
      run(probe);
      return probe.work;
    }
  }

  TreeNode root() {
    return root;
  }

  /**
   * Tests the key of each conjunction that covers the given one, until a test fails. In a chain of
   * ranges, one of the tightest comes first.
   */
  public boolean allCovering(Conjunction covered, Predicate<? super K> test) {
    return search(Seeks.COVERING, covered, test, Query.UNLIMITED);
  }

  /** Returns the key of each conjunction that overlaps the given one. */
  public List<K> overlapping(Conjunction other) {
    List<K> found = new ArrayList<>();
    search(Seeks.OVERLAPPING, other, found::add, Query.UNLIMITED);
    return found;
  }

  public boolean overlapsAny(Conjunction other) {
    return !search(Seeks.OVERLAPPING, other, key -> false, Query.UNLIMITED);
  }

  /** Tests the keys of the overlapping conjunctions that are quickly found, until a test fails. */
  public void someOverlapping(Conjunction other, Predicate<? super K> test) {
    search(Seeks.OVERLAPPING, other, test, THRIFTY_SEARCH);
  }

  private boolean search(
      Seeks seeks, Conjunction asked, Predicate<? super K> test, long workInVain) {
    return root.size == 0 || query(seeks, asked, test).run(root, workInVain);
  }

  @SuppressWarnings("unchecked") // Only add() puts keys in.
  private Query query(Seeks seeks, Conjunction asked, Predicate<? super K> test) {
    return new Query(seeks, asked, columns, entry -> test.test((K) entry.key()));
  }

  /** Returns the key of each conjunction that the given one covers. */
  public List<K> coveredBy(Conjunction covering) {
    List<K> found = new ArrayList<>();
    Query query = query(Seeks.COVERED, covering, found::add);
    Postings.Plan plan = postings == null ? null : postings.plan(covering);
    if (plan == null) {
      query.run(root, Query.UNLIMITED);
      waste += Math.max(0, query.workInVain() - THRIFTY_SEARCH);
      if (postings == null && waste > POSTING_COST * root.size) {
        post();
      }
    } else if (!query.run(root, plan.cost() / POSTING_ADVANTAGE)) {
      found.clear();
      plan.run(query(Seeks.COVERED, covering, found::add));
    }
    return found;
  }

  private void post() {
    Postings made = new Postings();
    root.entries().forEach(entry -> made.add(top.item(entry)));
    postings = made;
  }
}
