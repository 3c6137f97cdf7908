package io.canopy.format.xml;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.ValueList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An XML event with all its values. Its keys are full paths, but it answers to any ending. */
final class WholeElement implements Fields {
  private final List<XmlValues.Value> values;

  /** Spares a pass over all values for each name that is asked for, most of which are missing. */
  private final ListMultimap<String, XmlValues.Value> byLastWord;

  /** Lists are compared by identity, so a key must always give the same one. */
  private final Map<String, Object> answers = new ConcurrentHashMap<>();

  WholeElement(List<XmlValues.Value> values) {
    this.values = values;
    this.byLastWord = Multimaps.index(values, value -> XmlSelection.lastWord(value.path().step()));
  }

  @Override
  public @Nullable Object apply(String key) {
    List<XmlValues.Value> candidates = byLastWord.get(XmlSelection.lastWord(key));
    return candidates.isEmpty()
        ? null
        : answers.computeIfAbsent(key, name -> gather(name, candidates));
  }

  private static @Nullable Object gather(String key, List<XmlValues.Value> candidates) {
    return ValueList.of(
        candidates.stream()
            .filter(v -> v.path().endsWith(key))
            .map(XmlValues.Value::text)
            .toList());
  }

  @Override
  public boolean hasAliases() {
    return true;
  }

  @Override
  public Collection<String> keys() {
    return values.stream()
        .map(XmlValues.Value::path)
        .distinct()
        .map(XmlPath::toString)
        .distinct()
        .toList();
  }
}
