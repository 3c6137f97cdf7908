package io.canopy.format.audit;

import io.canopy.filter.Notification;
import io.canopy.filter.notation.Spelling;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Some of the names that events had, from which to suggest the one that a filter meant. */
public final class SeenNames {
  // These two bound the memory for a stream that keeps making up names.
  private static final int MOST_NAMES = 2000;
  private static final int LONGEST_NAME = 256;

  private final Set<String> names = new LinkedHashSet<>();

  /** For each ending of a name, what to write: the ending itself in XML, and else all of it. */
  private final Map<String, String> byEnding = new LinkedHashMap<>();

  public void add(Notification event) {
    if (names.size() >= MOST_NAMES) {
      return;
    }
    for (String name : event.names()) {
      if (names.size() < MOST_NAMES && name.length() <= LONGEST_NAME && names.add(name)) {
        byEnding.put(name, name);
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
          byEnding.computeIfAbsent(
              name.substring(dot + 1), ending -> event.values(ending).isEmpty() ? name : ending);
        }
      }
    }
  }

  /** Allows for slips, for a path that is too short or too long, and for an unquoted hyphen. */
  public Optional<String> nearest(String missing) {
    return first(known -> known.startsWith(missing + "-") || known.endsWith("-" + missing))
        .or(() -> Spelling.nearest(missing, byEnding.keySet()).map(byEnding::get))
        .or(() -> first(known -> missing.endsWith("." + known) || known.startsWith(missing + ".")));
  }

  private Optional<String> first(Predicate<String> test) {
    return byEnding.keySet().stream().filter(test).findFirst().map(byEnding::get);
  }
}
