package io.canopy.format.adapter;

import com.google.common.collect.Lists;
import com.google.common.primitives.UnsignedLong;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.MessageOrBuilder;
import io.canopy.filter.event.Members;
import io.canopy.filter.event.UnreadableValue;
import io.canopy.filter.value.Null;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Fields have their names in the schema. One that is not set is missing if it has presence, and
 * else has its default. Timestamps, wrappers and structs are the values that they stand for.
 */
final class ProtobufMessages {
  private ProtobufMessages() {}

  static Object adapt(Object object) {
    MessageOrBuilder message = (MessageOrBuilder) object;
    Descriptor type = message.getDescriptorForType();
    List<FieldDescriptor> fields = type.getFields();
    if (type.getFullName().equals("google.protobuf.Timestamp")) {
      return timeOf(
          (Long) message.getField(fields.get(0)), (Integer) message.getField(fields.get(1)));
    } else if (type.getFullName().equals("google.protobuf.Value")) {
      FieldDescriptor kind = message.getOneofFieldDescriptor(type.getOneofs().get(0));
      return kind == null || kind.getName().equals("null_value") ? Null.VALUE : read(message, kind);
    }
    String file = type.getFile().getName();
    return file.equals("google/protobuf/wrappers.proto")
            || file.equals("google/protobuf/struct.proto")
        ? read(message, fields.get(0))
        : new Members(
            NameSet.of(fields, FieldDescriptor::getName, type::findFieldByName),
            name -> read(message, type.findFieldByName(name)));
  }

  private static Instant timeOf(long seconds, int nanos) {
    try {
      return Instant.ofEpochSecond(seconds, nanos);
    } catch (DateTimeException | ArithmeticException outOfRange) {
      throw new UnreadableValue("a Timestamp of " + seconds + " seconds is no time");
    }
  }

  private static Object read(MessageOrBuilder message, FieldDescriptor field) {
    if (field.isMapField()) {
      List<FieldDescriptor> parts = field.getMessageType().getFields();
      Map<String, Object> map = new LinkedHashMap<>();
      for (Object each : (List<?>) message.getField(field)) {
        MessageOrBuilder entry = (MessageOrBuilder) each;
        map.put(
            valueOf(entry.getField(parts.get(0)), parts.get(0)).toString(),
            valueOf(entry.getField(parts.get(1)), parts.get(1)));
      }
      return map;
    } else if (field.isRepeated()) {
      return Lists.transform((List<?>) message.getField(field), each -> valueOf(each, field));
    }
    return field.hasPresence() && !message.hasField(field)
        ? Optional.empty()
        : valueOf(message.getField(field), field);
  }

  private static Object valueOf(Object value, FieldDescriptor field) {
    return switch (field.getType()) {
      case UINT32, FIXED32 -> Integer.toUnsignedLong((Integer) value);
      case UINT64, FIXED64 -> UnsignedLong.fromLongBits((Long) value).bigIntegerValue();
      case BYTES -> Base64.getEncoder().encodeToString(((ByteString) value).toByteArray());
      case ENUM -> nameOf((EnumValueDescriptor) value);
      default -> value;
    };
  }

  /** A constant that the schema does not know has only its number. */
  private static Object nameOf(EnumValueDescriptor constant) {
    return constant.getType().findValueByNumber(constant.getNumber()) == null
        ? constant.getNumber()
        : constant.getName();
  }
}
