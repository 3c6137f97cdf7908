package io.canopy.format.csv;

import com.google.common.base.CharMatcher;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.ValueList;
import io.canopy.format.file.BadFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Which column of a table an attribute reads: the one of that name, or else the only one whose name
 * differs from it in letter case alone. Columns of one name make a list.
 */
public final class CsvColumns {
  private static final int NONE = -1;

  private final Map<String, List<Integer>> byName = new LinkedHashMap<>();
  private final Map<String, List<String>> spellings = new HashMap<>();
  private final List<List<Integer>> repeated;

  /** The answers so far, since folding a key costs far more than looking it up. */
  private final Map<String, Integer> resolved = new ConcurrentHashMap<>();

  CsvColumns(CsvHeader header, Set<String> wanted) throws BadFileException {
    List<String> names = header.names();
    for (int i = 0; i < names.size(); i++) {
      if (!names.get(i).isEmpty()) {
        byName.computeIfAbsent(names.get(i), name -> new ArrayList<>()).add(i);
      }
    }
    for (String name : byName.keySet()) {
      spellings.computeIfAbsent(fold(name), folded -> new ArrayList<>()).add(name);
    }
    repeated = byName.values().stream().filter(columns -> columns.size() > 1).toList();
    for (String name : wanted) {
      if (!byName.containsKey(name) && spellingsOf(name).size() > 1) {
        throw new BadFileException(
            header.row().line(),
            "%s could be the column %s; write it in the filters exactly as in the header"
                .formatted(name, String.join(" or ", spellingsOf(name))));
      }
    }
  }

  static String trim(String name) {
    return CharMatcher.whitespace().trimFrom(name);
  }

  public static String fold(String name) {
    return trim(name).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  /** Returns the event with these values, one for each column, and keeps the array. */
  Fields event(@Nullable Object[] values) {
    for (List<Integer> columns : repeated) {
      values[columns.get(0)] =
          ValueList.of(columns.stream().map(i -> values[i]).filter(Objects::nonNull).toList());
    }
    return new Fields() {
      @Override
      public @Nullable Object apply(String key) {
        int column = column(key);
        return column == NONE ? null : values[column];
      }

      @Override
      public boolean hasAliases() {
        return true;
      }

      @Override
      public Collection<String> keys() {
        return Collections.unmodifiableSet(byName.keySet());
      }
    };
  }

  private int column(String key) {
    Integer known = resolved.get(key);
    return known != null ? known : resolved.computeIfAbsent(key, this::resolve);
  }

  private int resolve(String key) {
    List<String> alike = spellingsOf(key);
    List<Integer> columns = byName.get(alike.size() == 1 ? alike.get(0) : key);
    return columns == null ? NONE : columns.get(0);
  }

  private List<String> spellingsOf(String name) {
    return spellings.getOrDefault(fold(name), List.of());
  }
}
