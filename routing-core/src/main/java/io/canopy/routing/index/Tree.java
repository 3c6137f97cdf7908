package io.canopy.routing.index;

import static java.util.Objects.requireNonNull;

import io.canopy.filter.Conjunction;
import io.canopy.filter.Notification;
import io.canopy.filter.event.Name;
import io.canopy.filter.event.UnreadableValue;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.internal.Parts;
import io.canopy.routing.index.clue.Clue;
import io.canopy.routing.index.clue.Column;
import io.canopy.routing.index.clue.Columns;
import io.canopy.routing.index.clue.Entry;
import io.canopy.routing.index.clue.Item;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.index.node.Edit;
import io.canopy.routing.index.node.Partition;
import io.canopy.routing.index.node.Path;
import io.canopy.routing.index.node.Shortcut;
import io.canopy.routing.index.node.TreeNode;
import io.canopy.routing.index.posting.Postings;
import io.canopy.routing.index.visit.Probe;
import io.canopy.routing.index.visit.Query;
import io.canopy.routing.index.visit.Query.Seeks;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.lang.System.Logger.Level;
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
 * Values are {@link Keys}, so the tree compares nothing but longs.
 *
 * <p>A partition goes by one {@link Clue} of each entry: something that follows from the
 * conjunction, such as a set of values, a word of a pattern, a condition inside EXISTS, or an OR of
 * which one part must hold. Where clues and keys cannot decide, the tree lets through too much, and
 * the plain evaluator, {@link Conjunction#matches}, decides. An event's attributes are read as its
 * path needs them.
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

  /**
   * The tree and the posting lists take turns at a search, each time with so many times the work.
   */
  private static final int PATIENCE = 8;

  /** Lists of up to so many entries are scanned without asking the tree first. */
  private static final long SHORT_LISTS = 128;

  /** About what it costs to add an entry to the posting lists, in entries scanned. */
  private static final long POSTING_COST = 64;

  private final Columns columns = new Columns();
  private final Path top = Path.root(columns);
  private TreeNode root = TreeNode.EMPTY;
  private volatile Version published = new Version(root, columns.bySlot(), columns.byBit());

  private volatile boolean hasWarned;

  /** Built only once searches have wasted about as much work as building takes. */
  private @Nullable Postings postings;

  private long waste;
  private long searchWork;

  /** All that a match reads, which no later change touches. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Version(TreeNode root, @Nullable Column[] bySlot, @Nullable Name[] byBit) {}

  /** Returns an unpublished tree of keys with distinct conjunctions, built all at once. */
  public static <K> Tree<K> of(Collection<K> keys, Function<K, Conjunction> conjunctionOf) {
    Tree<K> tree = new Tree<>();
    List<Item> items = new ArrayList<>(keys.size());
    for (K key : keys) {
      items.add(tree.counted(new Entry(conjunctionOf.apply(key), key, 0)));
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
    add(new Entry(conjunction, key, group));
  }

  private void add(Entry entry) {
    Item item = counted(entry);
    root = root.edit(new Edit(true, item, top));
    if (postings != null) {
      postings.add(item);
    }
  }

  /**
   * Adds entries as {@link #add} does. If they are most of the tree, it is built anew in one go.
   */
  public void addAll(List<Entry> entries) {
    if (entries.size() <= Math.max(root.size, TreeNode.LEAF_SIZE)) {
      entries.forEach(this::add);
      return;
    }
    List<Item> items = top.items(root.entries());
    entries.forEach(entry -> items.add(counted(entry)));
    root = TreeNode.build(items, top);
    postings = null;
  }

  private Item counted(Entry entry) {
    columns.count(entry.parts(), 1);
    return top.item(entry);
  }

  /** Removes a conjunction that the group has. */
  public void remove(Conjunction conjunction, K key, int group) {
    Item item = top.item(new Entry(conjunction, key, group));
    root = root.edit(new Edit(false, item, top));
    columns.count(item.entry().parts(), -1);
    if (root.size == 0) {
      postings = null;
      waste = 0;
    } else if (postings != null) {
      postings.remove(item.entry());
    }
  }

  /** Returns the {@link Shortcut} to a conjunction that has been added. */
  public int shortcutTo(Conjunction conjunction) {
    return Shortcut.to(Parts.of(conjunction), root);
  }

  /**
   * Removes the only conjunction of a group if a shortcut leads to it, and tells whether it did.
   */
  public boolean removeBy(int shortcut, int group) {
    TreeNode less = postings == null ? Shortcut.remove(shortcut, group, root, columns) : null;
    root = less == null ? root : less;
    return less != null;
  }

  /** Lets matches see all changes so far, at once. */
  public void publish() {
    published = new Version(root, columns.bySlot(), columns.byBit());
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
    return matchExcept(published, event, -1);
  }

  /** Returns the version that was last published. */
  public Version version() {
    return published;
  }

  /** Returns the key of each group but one that has a conjunction that matches. */
  @SuppressWarnings("unchecked") // Only add() puts keys in.
  public List<K> matchExcept(Version version, Notification event, int group) {
    try (Probe probe = Probe.open()) {
      if (group >= 0) {
        probe.hits.add(group, this); // A group that has been found is not looked for.
      }
      int first = probe.hits.count();
      run(version, probe, event);
      return ObjectArrayList.wrap((K[]) probe.hits.toArray(first));
    }
  }

  /** Tells the key of each group that has a conjunction that matches. */
  @SuppressWarnings("unchecked") // Only add() puts keys in.
  public void match(Notification event, Consumer<? super K> action) {
    try (Probe probe = Probe.open()) {
      run(published, probe, event);
      for (int i = 0; i < probe.hits.count(); i++) {
        action.accept((K) probe.hits.key(i));
      }
    }
  }

  /** A value that cannot be read is rare, so the match just starts again with one in its place. */
  private void run(Version version, Probe probe, Notification event) {
    try {
      probe.start(requireNonNull(event), version.bySlot, version.byBit);
      version.root.match(probe);
    } catch (UnreadableValue unreadable) {
      System.getLogger("io.canopy.routing")
          .log(
              hasWarned ? Level.DEBUG : Level.WARNING,
              () -> "Taken for a value that equals nothing: " + unreadable.getMessage());
      hasWarned = true;
      probe.start(Internals.lenient(event), version.bySlot, version.byBit);
      version.root.match(probe);
    }
  }

  /**
   * Returns the nodes entered and entries scanned for an event. Tests count this in place of time.
   */
  long workToMatch(Notification event) {
    try (Probe probe = Probe.open()) {
      run(published, probe, event);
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
    return root.size == 0 || run(query(seeks, asked, test), workInVain);
  }

  /** Searches the tree. Returns false if the listener or the limit on work stopped it. */
  private boolean run(Query query, long workInVain) {
    query.limit(workInVain);
    boolean ended = query.isHopeless() || root.search(query);
    searchWork += query.work();
    return ended;
  }

  /**
   * Returns the nodes entered and entries scanned by all searches, which tests count in place of
   * time.
   */
  long searchWork() {
    return searchWork;
  }

  @SuppressWarnings("unchecked") // Only add() puts keys in.
  private Query query(Seeks seeks, Conjunction asked, Predicate<? super K> test) {
    return new Query(seeks, asked, columns, entry -> test.test((K) entry.key()));
  }

  /** Returns the key of each conjunction that the given one covers. */
  public List<K> coveredBy(Conjunction covering) {
    List<K> found = new ArrayList<>();
    if (postings == null) {
      Query query = query(Seeks.COVERED, covering, found::add);
      run(query, Query.UNLIMITED);
      waste += Math.max(0, query.workInVain() - THRIFTY_SEARCH);
      if (waste > POSTING_COST * root.size) {
        post();
      }
      return found;
    }
    for (long allowed = SHORT_LISTS; ; allowed *= PATIENCE) {
      Query query = query(Seeks.COVERED, covering, found::add);
      if (postings.answer(query, allowed, allowed > SHORT_LISTS)) {
        searchWork += query.work();
        return found;
      } else if (run(query, PATIENCE * allowed)) {
        return found;
      }
      found.clear();
    }
  }

  private void post() {
    Postings made = new Postings();
    root.entries().forEach(entry -> made.add(top.item(entry)));
    postings = made;
  }
}
