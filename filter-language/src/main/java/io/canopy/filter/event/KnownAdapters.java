package io.canopy.filter.event;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the adapter of a class, once: that of a {@linkplain Adapters service}, or one for a record.
 */
final class KnownAdapters extends ClassValue<Optional<UnaryOperator<Object>>> {
  private static final KnownAdapters KNOWN = new KnownAdapters();

  private final List<Adapters> services =
      ImmutableList.copyOf(ServiceLoader.load(Adapters.class, Adapters.class.getClassLoader()));

  /** Returns what an object stands for, or null if no adapter knows it. */
  static @Nullable Object adapt(Object java) {
    Optional<UnaryOperator<Object>> adapter = KNOWN.get(java.getClass());
    return adapter.isEmpty() ? null : adapter.get().apply(java);
  }

  @Override
  protected Optional<UnaryOperator<Object>> computeValue(Class<?> type) {
    return type.isRecord()
        ? Optional.of(ofRecords(type))
        : services.stream()
            .flatMap(service -> Stream.ofNullable(service.forClass(type)))
            .findFirst();
  }

  private static UnaryOperator<Object> ofRecords(Class<?> type) {
    ImmutableMap<String, Method> accessors =
        Maps.uniqueIndex(
            Lists.transform(List.of(type.getRecordComponents()), RecordComponent::getAccessor),
            Method::getName);
    if (!accessors.values().stream().allMatch(Method::trySetAccessible)) {
      throw new UnreadableValue(
          type.getName()
              + " cannot be read; make it public and export its package, or open that to io.canopy.filter");
    }
    return record ->
        new Members(accessors.keySet(), key -> read(requireNonNull(accessors.get(key)), record));
  }

  private static @Nullable Object read(Method accessor, Object record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalArgumentException(
          "%s.%s() threw %s"
              .formatted(record.getClass().getSimpleName(), accessor.getName(), failure.getCause()),
          failure);
    }
  }
}
