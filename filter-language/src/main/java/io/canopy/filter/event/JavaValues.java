package io.canopy.filter.event;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.Untyped;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a caller's Java objects, at one place in an event, into its contents. Immutable. */
public final class JavaValues {
  /** These kinds of {@code Date} are a day or a time of day, and refuse to be an instant. */
  private static final Set<String> NO_INSTANTS = Set.of("java.sql.Date", "java.sql.Time");

  private final int maxDepth;

  /** Whether {@link Members} are copied, and not read when they are needed. */
  private final boolean copies;

  /** Whether what it would refuse becomes a value of no type. */
  private final boolean lenient;

  /** The way from the top of the event, to name this place in an error. */
  private final @Nullable JavaValues outer;

  private final @Nullable String key;
  private final int depth;

  private JavaValues(
      int maxDepth,
      boolean copies,
      boolean lenient,
      @Nullable JavaValues outer,
      @Nullable String key) {
    this.maxDepth = maxDepth;
    this.copies = copies;
    this.lenient = lenient;
    this.outer = outer;
    this.key = key;
    this.depth = outer == null ? 0 : outer.depth + 1;
  }

  /** Returns the top of an event that is copied whole. */
  public static JavaValues copying(int maxDepth) {
    return new JavaValues(maxDepth, true, false, null, null);
  }

  /** Returns the top of an event in which only maps and lists are copied. */
  public static JavaValues viewing(int maxDepth) {
    return new JavaValues(maxDepth, false, false, null, null);
  }

  JavaValues lenient() {
    return new JavaValues(maxDepth, copies, true, outer, key);
  }

  /** Returns the event that an object stands for. */
  public Fields event(Object java) {
    if (content(java) instanceof Fields fields) {
      return fields;
    }
    throw refusal("is a " + java.getClass().getTypeName() + ", which has no named values");
  }

  /** Returns the content of a field of the object here, or with no key that of an element. */
  @Nullable Object field(@Nullable String key, @Nullable Object java) {
    Object value = java == null ? Null.VALUE : scalar(java);
    try {
      return value != null
          ? value
          : new JavaValues(maxDepth, copies, lenient, this, key).content(java);
    } catch (UnreadableValue unreadable) {
      if (lenient) {
        return Typeless.VALUE;
      }
      throw unreadable;
    }
  }

  /** Returns the value that a Java object stands for, or null if it is no single value. */
  public static @Nullable Object scalar(Object java) {
    if (java instanceof String || java instanceof Long || java instanceof Boolean) {
      return java;
    } else if (java instanceof Double number) {
      return Math.rint(number) == number ? Numbers.of(number) : number;
    } else if (java instanceof Integer || java instanceof Short || java instanceof Byte) {
      return ((Number) java).longValue();
    } else if (java instanceof Float) {
      return Numbers.of(Double.parseDouble(java.toString()));
    } else if (java instanceof BigDecimal number) {
      return Numbers.of(number);
    } else if (java instanceof BigInteger number) {
      return Numbers.of(number);
    } else if (java instanceof Untyped || java instanceof Null) {
      return java;
    } else if (java instanceof Enum<?> constant) {
      return constant.name();
    } else if (java instanceof ZonedDateTime time) {
      return time.toInstant().toString();
    } else if (java instanceof Date date) {
      return textOf(date);
    }
    boolean isItsString =
        java instanceof CharSequence
            || java instanceof Character
            || java instanceof UUID
            || java instanceof Instant
            || java instanceof LocalDate
            || java instanceof LocalTime
            || java instanceof LocalDateTime
            || java instanceof OffsetDateTime;
    return isItsString ? java.toString() : null;
  }

  /** It goes by names, since a program need not have the module {@code java.sql}. */
  @SuppressWarnings("JavaUtilDate") // The caller has one.
  private static String textOf(Date date) {
    for (Class<?> type = date.getClass(); type != Date.class; type = type.getSuperclass()) {
      if (NO_INSTANTS.contains(type.getName())) {
        return date.toString();
      }
    }
    return date.toInstant().toString();
  }

  private @Nullable Object content(@Nullable Object java) {
    Object value = java == null ? Null.VALUE : scalar(java);
    if (java == null || value != null) {
      return value;
    } else if (java instanceof Optional<?> optional) {
      return optional.isEmpty() ? null : content(optional.get());
    } else if (java instanceof Members members) {
      checkDepth();
      return copies
          ? object(Maps.asMap(members.keys(), each -> requireNonNull(members.get(each))))
          : new Lookup(members::get, members.keys(), this);
    } else if (java instanceof Map<?, ?> map) {
      return object(map);
    } else if (java instanceof Collection<?> collection) {
      return list(collection);
    } else if (java.getClass().isArray() && !(java instanceof byte[] || java instanceof char[])) {
      return list(
          IntStream.range(0, Array.getLength(java)).mapToObj(i -> Array.get(java, i)).toList());
    }
    Object adapted = KnownAdapters.adapt(java);
    if (adapted == null) {
      throw refusal("is a " + java.getClass().getTypeName() + ", which has no meaning in an event");
    }
    return content(adapted);
  }

  private Fields object(Map<?, ?> map) {
    checkDepth();
    FieldMap fields = new FieldMap();
    map.forEach(
        (each, java) -> {
          if (!(each instanceof String name)) {
            throw refusal("has the key " + each + ", which is not a string");
          }
          fields.add(name, field(name, java));
        });
    return fields;
  }

  private @Nullable Object list(Collection<?> collection) {
    checkDepth();
    List<@Nullable Object> elements = new ArrayList<>(collection.size());
    for (Object element : collection) {
      elements.add(field(null, element));
    }
    return ValueList.of(elements);
  }

  private void checkDepth() {
    if (depth >= maxDepth && depth > 0) {
      throw new UnreadableValue(
          "'%s' is nested past the limit of %d levels"
              .formatted(Objects.toString(path().peekFirst(), ""), maxDepth));
    }
  }

  private Deque<String> path() {
    Deque<String> path = new ArrayDeque<>();
    for (JavaValues place = this; place != null; place = place.outer) {
      if (place.key != null) {
        path.addFirst(place.key);
      }
    }
    return path;
  }

  private IllegalArgumentException refusal(String cause) {
    String place = path().isEmpty() ? "the event" : "'" + String.join(".", path()) + "'";
    return new UnreadableValue(place + " " + cause);
  }

  /** Is there and is not null, but equals nothing and lies in no range. */
  private enum Typeless {
    VALUE
  }
}
