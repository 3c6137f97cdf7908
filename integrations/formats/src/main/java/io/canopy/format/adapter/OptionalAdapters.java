package io.canopy.format.adapter;

import com.google.common.reflect.TypeToken;
import io.canopy.filter.event.Adapters;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds an adapter by the names of a class's supertypes, which loads no class of any library. */
public final class OptionalAdapters implements Adapters {
  public OptionalAdapters() {}

  @Override
  public @Nullable UnaryOperator<Object> forClass(Class<?> type) {
    Set<String> names =
        TypeToken.of(type).getTypes().rawTypes().stream()
            .map(Class::getName)
            .collect(Collectors.toSet());
    if (names.contains("com.fasterxml.jackson.databind.JsonNode")) {
      return JacksonNodes::adapt;
    } else if (names.contains("org.apache.avro.generic.IndexedRecord")) {
      return AvroRecords::adapt;
    }
    return names.contains("com.google.protobuf.MessageOrBuilder") ? ProtobufMessages::adapt : null;
  }
}
