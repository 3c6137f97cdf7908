package io.canopy.format.adapter;

import com.google.common.reflect.TypeToken;
import io.canopy.filter.event.Adapters;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds an adapter by the names of a class's supertypes, which loads no class of any library. */
public final class OptionalAdapters implements Adapters {
  public OptionalAdapters() {}

  @Override
  public @Nullable UnaryOperator<Object> forClass(Class<?> type) {
    for (Class<?> each : TypeToken.of(type).getTypes().rawTypes()) {
      switch (each.getName()) {
        case "com.fasterxml.jackson.databind.JsonNode":
          return JacksonNodes::adapt;
        case "org.apache.avro.generic.IndexedRecord":
          return AvroRecords::adapt;
        case "com.google.protobuf.MessageOrBuilder":
          return ProtobufMessages::adapt;
        default:
      }
    }
    return null;
  }
}
