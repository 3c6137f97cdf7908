package io.canopy.format.xml;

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

  /** Lists are compared by identity, so a key must always give the same one. */
  private final Map<String, Object> answers = new ConcurrentHashMap<>();

  WholeElement(List<XmlValues.Value> values) {
    this.values = values;
  }

  @Override
  public @Nullable Object apply(String key) {
    return answers.computeIfAbsent(key, this::gather);
  }

  private @Nullable Object gather(String key) {
    return ValueList.of(
        values.stream().filter(v -> v.path().endsWith(key)).map(XmlValues.Value::text).toList());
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
