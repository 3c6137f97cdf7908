package io.canopy.format.json;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.canopy.filter.event.FieldMap;
import io.canopy.filter.event.Fields;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.value.Numbers;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.Setting;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes an event of the attributes of an SNS message, each read by its type. */
public record SnsAttributes(EmbeddedJson json) {
  /** Where Lambda and SQS put the message in their records. */
  private static final List<String> HOLDERS = List.of("Sns", "body", "Body");

  /** Returns the attributes, or throws {@link BadRecordException}. */
  public Fields of(Fields record) {
    Fields message = messageIn(record);
    FieldMap event = new FieldMap();
    if (first(message, "MessageAttributes", "messageAttributes") instanceof Fields attributes) {
      for (String name : requireNonNull(attributes.keys())) {
        event.add(name, valueOf(name, attributes.apply(name)));
      }
    }
    return event;
  }

  private Fields messageIn(Fields record) {
    for (String holder : HOLDERS) {
      Object held = record.apply(holder);
      if (held instanceof String text && text.contains("\"TopicArn\"")) {
        held = json.open(holder, text);
      }
      if (held instanceof Fields message && message.apply("TopicArn") != null) {
        return message;
      }
    }
    Fields message = record.apply("Sns") instanceof Fields inner ? inner : record;
    if (first(
            message, "Message", "MessageId", "messageId", "MessageAttributes", "messageAttributes")
        == null) {
      throw new BadRecordException(
          1,
          "this is no message of SNS; if it holds the messages, name them with " + Setting.RECORDS);
    }
    return message;
  }

  private @Nullable Object valueOf(String name, @Nullable Object content) {
    if (!(content instanceof Fields attribute)
        || !(first(attribute, "Type", "DataType", "dataType") instanceof String declared)) {
      throw refusal(name, "has no Type");
    }
    String type = Ascii.toLowerCase(declared);
    if (type.startsWith("binary")) {
      return null; // SNS ignores these too.
    }
    Object value = first(attribute, "Value", "StringValue", "stringValue");
    if (value == null) {
      throw refusal(name, "has no Value");
    }
    return value instanceof String text ? typed(name, type, text) : value;
  }

  private @Nullable Object typed(String name, String type, String text) {
    if (type.equals("string.array")) {
      Object elements = json.open(name, text);
      if (text.equals(elements) || !text.stripLeading().startsWith("[")) {
        throw refusal(name, "is a String.Array, and its Value is no JSON array");
      }
      return elements;
    } else if (type.startsWith("number")) {
      Number number = Numbers.parse(text.strip());
      if (number == null) {
        throw refusal(name, "is a Number, and its Value is none");
      }
      return number;
    } else if (!type.startsWith("string")) {
      throw refusal(name, "has a Type other than String, String.Array, Number and Binary");
    }
    return text;
  }

  private static @Nullable Object first(Fields object, String... keys) {
    return Stream.of(keys).map(object).filter(Objects::nonNull).findFirst().orElse(null);
  }

  private static BadRecordException refusal(String name, String fault) {
    return new BadRecordException(1, "the attribute " + Literals.name(name) + " " + fault);
  }
}
