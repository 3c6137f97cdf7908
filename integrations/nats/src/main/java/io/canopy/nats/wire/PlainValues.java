package io.canopy.nats.wire;

import static com.google.common.base.Preconditions.checkArgument;

import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An event's plain values, each a tag and its content. The kinds are fixed here, and none names a
 * class. JSON would not do: a receiver must match exactly as the raiser did, and JSON has no NaN,
 * no infinity and no untyped text.
 */
final class PlainValues {
  private PlainValues() {}

  static void write(Map<String, ?> fields, EnvelopeOutput out) {
    writeObject(fields, out, 1);
  }

  static Map<String, ?> read(EnvelopeInput in) {
    return readObject(in, 1);
  }

  private static void writeObject(Map<?, ?> fields, EnvelopeOutput out, int depth) {
    out.count(fields.size());
    fields.forEach((name, value) -> write(value, out.text((String) name), depth));
  }

  private static Map<String, ?> readObject(EnvelopeInput in, int depth) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int left = in.length(); left > 0; left--) {
      fields.put(in.text(), read(in, depth));
    }
    return fields;
  }

  private static void write(@Nullable Object value, EnvelopeOutput out, int depth) {
    if (value instanceof CharSequence text) {
      out.tag(text instanceof String ? 's' : 'u').text(text.toString());
    } else if (value instanceof Long whole) {
      out.tag('l').number(whole);
    } else if (value instanceof Double real) {
      out.tag('d').number(Double.doubleToRawLongBits(real));
    } else if (value instanceof Float real) {
      out.tag('f').count(Float.floatToRawIntBits(real));
    } else if (value instanceof Boolean truth) {
      out.tag(truth ? '1' : '0');
    } else if (value instanceof BigInteger whole) {
      out.tag('I').bytes(whole.toByteArray());
    } else if (value instanceof BigDecimal decimal) {
      out.tag('D').bytes(decimal.unscaledValue().toByteArray()).count(decimal.scale());
    } else if (value instanceof Map<?, ?> object) {
      writeObject(object, out.tag('{'), deeper(depth));
    } else if (value instanceof List<?> list) {
      int below = deeper(depth);
      out.tag('[').list(list, element -> write(element, out, below));
    } else {
      out.tag(value == null ? 'n' : '-');
    }
  }

  private static @Nullable Object read(EnvelopeInput in, int depth) {
    return switch (in.tag()) {
      case 's' -> in.text();
      case 'u' -> Notification.untyped(in.text());
      case 'l' -> in.number();
      case 'd' -> Double.longBitsToDouble(in.number());
      case 'f' -> Float.intBitsToFloat(in.count());
      case '1' -> true;
      case '0' -> false;
      case 'I' -> new BigInteger(in.bytes());
      case 'D' -> new BigDecimal(new BigInteger(in.bytes()), in.count());
      case '{' -> readObject(in, deeper(depth));
      case '[' -> {
        int below = deeper(depth);
        yield in.<@Nullable Object>list(() -> read(in, below));
      }
      case 'n' -> null;
      case '-' -> Optional.empty();
      default -> throw new IllegalArgumentException("it has a value of no known kind");
    };
  }

  private static int deeper(int depth) {
    int limit = Limits.DEFAULT.maxDepth();
    checkArgument(depth < limit, "the event is nested past the limit of %s levels", limit);
    return depth + 1;
  }
}
