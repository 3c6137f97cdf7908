package io.canopy.format.json;

import com.google.common.base.CharMatcher;
import io.canopy.format.file.LiveSelection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one JSON object under which some names may find a value. A dot may be a step or part
 * of a key, so for {@code a.b.c} they are {@code a}, {@code a.b} and {@code a.b.c}.
 */
final class JsonSelection {
  /** Each dot in a name doubles the ways to spell it. */
  private static final int MOST_DOTS = 8;

  private final Map<String, Branch> branches = new HashMap<>();

  /** Where the content of a key is kept, and what is selected in it; null for everything. */
  record Branch(int slot, @Nullable JsonSelection below) {}

  private JsonSelection() {}

  /** Returns the selection for these names, or null if the object is better read whole. */
  static @Nullable JsonSelection of(Collection<String> names) {
    Map<String, List<String>> restsByKey = new HashMap<>();
    for (String name : names) {
      if (restsByKey.size() > LiveSelection.MOST_NAMES
          || CharMatcher.is('.').countIn(name) > MOST_DOTS) {
        return null;
      }
      restsByKey.computeIfAbsent(name, key -> new ArrayList<>());
      for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
        restsByKey
            .computeIfAbsent(name.substring(0, dot), key -> new ArrayList<>())
            .add(name.substring(dot + 1));
      }
    }
    JsonSelection selection = new JsonSelection();
    // Jackson interns the keys that it reads, so these are found by identity.
    restsByKey.forEach(
        (key, rests) ->
            selection.branches.put(key.intern(), new Branch(selection.size(), of(rests))));
    return selection;
  }

  @Nullable Branch branch(String key) {
    return branches.get(key);
  }

  int size() {
    return branches.size();
  }
}
