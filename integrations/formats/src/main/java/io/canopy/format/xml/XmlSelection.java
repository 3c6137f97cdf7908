package io.canopy.format.xml;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names for which a lean XML event has values ready, each with a slot. */
final class XmlSelection {
  /** A stream may make up new names for ever, so its tree of paths is dropped at this size. */
  private static final int MOST_PATH_CHARACTERS = 1 << 18;

  /** The starts of a name take quadratic space. A longer one is served by the whole event. */
  private static final int LONGEST_NAME = 256;

  private final Map<String, Integer> slots = new HashMap<>();
  private final ListMultimap<String, String> byLastWord = ArrayListMultimap.create();
  private XmlPath paths = XmlPath.ofEvent(this);
  private long pathCharacters;

  /** Looking up {@code a.b} also asks an event for {@code a}, so that is selected too. */
  XmlSelection(Set<String> names) {
    for (String name : names) {
      if (name.length() <= LONGEST_NAME) {
        select(name);
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
          select(name.substring(0, dot));
        }
      }
    }
  }

  private void select(String name) {
    if (slots.putIfAbsent(name, slots.size()) == null) {
      byLastWord.put(lastWord(name), name);
    }
  }

  static String lastWord(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** Returns the root of the paths that have been met. For one thread. */
  XmlPath paths() {
    if (pathCharacters >= MOST_PATH_CHARACTERS) {
      paths = XmlPath.ofEvent(this);
      pathCharacters = 0;
    }
    return paths;
  }

  /** Counts a new path, and returns the slots of the names that it ends with. */
  int[] admit(XmlPath path) {
    pathCharacters += path.step().length();
    return byLastWord.get(lastWord(path.step())).stream()
        .filter(path::endsWith)
        .mapToInt(name -> Objects.requireNonNull(slots.get(name)))
        .toArray();
  }

  @Nullable Integer slot(String name) {
    return slots.get(name);
  }

  int slotCount() {
    return slots.size();
  }
}
