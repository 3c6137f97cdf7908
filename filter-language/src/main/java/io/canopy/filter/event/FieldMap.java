package io.canopy.filter.event;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object whose fields are all at hand. Filled by one thread, and then only read. */
public final class FieldMap implements Fields {
  private final Map<String, Object> fields = new LinkedHashMap<>();
  private @Nullable Set<String> repeated;

  /** Adds a field, unless it is null (missing). A key that is added again becomes a list. */
  public void add(String key, @Nullable Object content) {
    Object earlier = content == null ? null : fields.putIfAbsent(key, content);
    if (earlier == null) {
      return;
    }
    if (repeated == null) {
      repeated = new HashSet<>();
    }
    if (repeated.add(key)) {
      fields.put(key, requireNonNull(ValueList.of(Arrays.asList(earlier, content))));
    } else {
      ((ValueList) earlier).elements().add(content);
    }
  }

  @Override
  public @Nullable Object apply(String key) {
    return fields.get(key);
  }

  /** Its objects may be read only when they are needed, so they are made lenient too. */
  @Override
  public Fields lenient() {
    FieldMap lenient = new FieldMap();
    fields.forEach((key, content) -> lenient.add(key, lenient(content)));
    return lenient;
  }

  private static @Nullable Object lenient(Object content) {
    if (content instanceof ValueList list) {
      return ValueList.of(list.elements().stream().map(FieldMap::lenient).toList());
    }
    return content instanceof Fields object ? object.lenient() : content;
  }

  @Override
  public Collection<String> keys() {
    return fields.keySet();
  }
}
