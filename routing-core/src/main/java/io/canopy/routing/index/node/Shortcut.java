package io.canopy.routing.index.node;

import io.canopy.filter.formula.Junction;
import io.canopy.routing.index.clue.Columns;
import org.jspecify.annotations.Nullable;

/**
 * A way to remove an entry without reading its conjunction, whose many small objects would each
 * have to come from memory. It serves the commonest entry: one that the root's first partition
 * files by a single value, and that stays in that child's leaf.
 *
 * <p>A shortcut is an int that the caller keeps: the hash of that value, and above it the number of
 * the conjunction's parts. It is only a guess at where the entry lies, so no change has to keep it
 * up to date. Where it leads nowhere, the entry is removed in the usual way.
 */
public final class Shortcut {
  public static final int NONE = 0;

  private static final int MOST_PARTS = -1 >>> ValueTable.HASH_BITS;

  private Shortcut() {}

  /** Returns the shortcut to a conjunction in a tree. */
  public static int to(Junction parts, TreeNode root) {
    ValuePartition first = root.firstByValue();
    Object value = first == null || parts.count() > MOST_PARTS ? null : first.soleValueOf(parts);
    return value == null ? NONE : parts.count() << ValueTable.HASH_BITS | ValueTable.hashOf(value);
  }

  /**
   * Returns a root without the only entry of a group, and tells the columns that it has gone.
   * Returns null, and changes nothing, if the shortcut does not lead to the entry.
   */
  public static @Nullable TreeNode remove(int shortcut, int group, TreeNode root, Columns columns) {
    ValuePartition first = root.firstByValue();
    if (shortcut == NONE || first == null) {
      return null;
    }
    int at = first.children().positionOf(shortcut);
    TreeNode child = first.children().nodeAt(at);
    int index = child == null ? -1 : child.indexOfUncopied(group);
    // With a bit for each part, the signature has all that the columns have counted.
    if (child == null
        || index < 0
        || Long.bitCount(child.names(index)) != shortcut >>> ValueTable.HASH_BITS) {
      return null;
    }
    columns.uncount(child.names(index));
    return root.lessOneIn(first.lessOneAt(at, child.lessOneAt(index)));
  }
}
