package io.canopy.format.xml;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The dotted path of an element or attribute below an event. Paths form a tree that grows as they
 * are met, so the names that one answers to are worked out once, and not for each event.
 */
final class XmlPath {
  private static final int[] NO_SLOTS = {};

  private final @Nullable XmlPath parent;
  private final String step;
  private final @Nullable XmlSelection selection;
  private final Map<String, XmlPath> children = new HashMap<>();
  private int[] slots = NO_SLOTS;

  private XmlPath(@Nullable XmlPath parent, String step, @Nullable XmlSelection selection) {
    this.parent = parent;
    this.step = step;
    this.selection = selection;
  }

  /** Returns the empty path, of the event itself. With no selection all below it is wanted. */
  static XmlPath ofEvent(@Nullable XmlSelection selection) {
    return new XmlPath(null, "", selection);
  }

  /** Returns the path of a child or attribute, whose name may have a prefix. For one thread. */
  XmlPath below(String name) {
    XmlPath child = children.get(name);
    if (child == null) {
      child = new XmlPath(this, XmlSyntax.localName(name), selection);
      child.slots = selection == null ? NO_SLOTS : selection.admit(child);
      children.put(name, child);
    }
    return child;
  }

  /** Returns the path one step shorter; the empty path is its own. */
  XmlPath above() {
    return parent == null ? this : parent;
  }

  String step() {
    return step;
  }

  boolean isWanted() {
    return slots.length > 0 || (selection == null && parent != null);
  }

  /** Returns the slots of the selected names that this path ends with. */
  int[] slots() {
    return slots;
  }

  /** Tells whether a name is this path, or what follows one of its dots. */
  boolean endsWith(String name) {
    int end = name.length();
    for (XmlPath at = this; at.parent != null; at = at.parent) {
      int start = end - at.step.length();
      if (start <= 0) {
        return at.step.regionMatches(-start, name, 0, end)
            && (start == 0 || at.step.charAt(-start - 1) == '.');
      } else if (!name.startsWith(at.step, start) || name.charAt(start - 1) != '.') {
        return false;
      }
      end = start - 1;
    }
    return false;
  }

  @Override
  public String toString() {
    return parent == null || parent.parent == null ? step : parent + "." + step;
  }
}
