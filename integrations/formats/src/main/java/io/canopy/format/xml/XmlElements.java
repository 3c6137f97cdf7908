package io.canopy.format.xml;

import io.canopy.format.file.ByteWindow;
import io.canopy.format.xml.XmlScanner.Markup;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds where an element ends. Only tags of its own name count, so that a fault inside it costs no
 * other element. If its end tag never comes, it ends where the next of its name starts.
 */
final class XmlElements {
  /** Bounds the memory for open elements. Deeper ones are only counted. */
  private static final int MOST_REMEMBERED = 1000;

  private final ByteWindow window;
  private final XmlScanner scanner;

  /** Where the elements of this name start that are open inside the one at hand. */
  private final Deque<Long> open = new ArrayDeque<>();

  /** Where elements start that were seen never to end. It spares a long search for each. */
  private final Set<Long> endless = new HashSet<>();

  XmlElements(ByteWindow window, XmlScanner scanner) {
    this.window = window;
    this.scanner = scanner;
  }

  /** Passes the element whose name the scanner has just read. */
  void skipRest() throws IOException {
    byte[] name = scanner.nameBytes();
    boolean isEndless = !endless.isEmpty() && endless.remove(window.origin());
    if (scanner.closeTag() || name.length == 0) {
      return;
    }
    open.clear();
    ByteWindow.Mark next = null;
    int depth = 1;
    while (depth > 0 && (next == null || !isEndless) && scanner.skipTowards(name)) {
      ByteWindow.Mark tag = window.mark();
      Markup markup = scanner.openUnnamed();
      if (markup == Markup.OTHER || !scanner.passesName(name)) {
        continue;
      }
      boolean isEmpty = scanner.closeTag();
      if (markup == Markup.END_TAG) {
        if (--depth == open.size()) {
          open.pollLast();
        }
      } else {
        next = next == null ? tag : next;
        window.reach(ByteWindow.Reach.LIMIT);
        if (!isEmpty && ++depth <= MOST_REMEMBERED) {
          open.addLast(window.origin() + tag.offset());
        }
      }
    }
    window.reach(ByteWindow.Reach.ALL);
    if (depth > 0 && next != null) {
      rememberEndless(isEndless);
      window.backTo(next);
    }
  }

  /** If the size limit stopped the search, elements in its second half may still end further on. */
  private void rememberEndless(boolean searchWasSpared) {
    long sure = window.origin() + window.mark().offset() / (window.isPastLimit() ? 2 : 1);
    if (!searchWasSpared) {
      endless.clear();
      open.stream().filter(start -> start <= sure).forEach(endless::add);
    }
  }
}
