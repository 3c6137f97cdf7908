package io.canopy.routing.bus.dispatch;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.primitives.Primitives;
import com.google.common.primitives.Shorts;
import com.google.common.primitives.SignedBytes;
import io.canopy.filter.event.JavaValues;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.set.Line;
import io.canopy.filter.value.Untyped;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A type of single values.
 *
 * @param line what filters read it as
 * @param converter makes it from a plain value, or returns null or throws if that does not fit
 */
record ScalarShape(Class<?> type, Line line, Function<Object, @Nullable Object> converter)
    implements Shape {
  private static final Map<Class<?>, Function<Object, @Nullable Object>> NUMBERS =
      Map.of(
          Byte.class,
          whole(SignedBytes::checkedCast),
          Short.class,
          whole(Shorts::checkedCast),
          Integer.class,
          whole(Math::toIntExact),
          Long.class,
          whole(Long::valueOf),
          Float.class,
          plain -> plain instanceof Number number ? number.floatValue() : null,
          Double.class,
          plain -> plain instanceof Number number ? number.doubleValue() : null,
          BigDecimal.class,
          plain -> plain instanceof Number ? new BigDecimal(plain.toString()) : null,
          BigInteger.class,
          plain -> plain instanceof Number ? new BigInteger(plain.toString()) : null);

  private static final Map<Class<?>, Function<String, @Nullable Object>> TEXTS =
      Map.of(
          String.class, text -> text,
          Character.class, text -> text.length() == 1 ? text.charAt(0) : null,
          UUID.class, UUID::fromString,
          Instant.class, Instant::parse,
          LocalDate.class, LocalDate::parse,
          LocalDateTime.class, LocalDateTime::parse,
          OffsetDateTime.class, OffsetDateTime::parse);

  /** Returns the shape of a class, or null if that is no type of single values. */
  static @Nullable ScalarShape of(Class<?> type) {
    Class<?> boxed = Primitives.wrap(type);
    Function<Object, @Nullable Object> number = NUMBERS.get(boxed);
    Function<String, @Nullable Object> text = type.isEnum() ? constants(type) : TEXTS.get(boxed);
    if (number != null) {
      return new ScalarShape(type, Line.NUMBER, number);
    } else if (text != null) {
      return new ScalarShape(
          type, Line.TEXT, plain -> plain instanceof String string ? text.apply(string) : null);
    }
    return boxed == Boolean.class ? new ScalarShape(type, Line.BOOLEAN, Line.BOOLEAN::read) : null;
  }

  private static Function<Object, @Nullable Object> whole(LongFunction<Object> narrowing) {
    return plain -> JavaValues.scalar(plain) instanceof Long whole ? narrowing.apply(whole) : null;
  }

  private static Function<String, @Nullable Object> constants(Class<?> type) {
    Map<String, Object> byName =
        Arrays.stream(type.getEnumConstants())
            .collect(Collectors.toMap(each -> ((Enum<?>) each).name(), each -> each));
    return byName::get;
  }

  @Override
  public Object toPlain(Object java, int depth) {
    // Converting these as filters do would lose a decimal's scale, digits, or the sign of zero.
    boolean keptAsItIs =
        java instanceof Double
            || java instanceof Float
            || java instanceof BigDecimal
            || java instanceof BigInteger;
    return keptAsItIs ? java : requireNonNull(JavaValues.scalar(java));
  }

  @Override
  public Object fromPlain(Object plain) {
    Object typed = plain instanceof Untyped ? line.read(plain) : plain;
    try {
      Object java = typed == null ? null : converter.apply(typed);
      if (java != null) {
        return java;
      }
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException cause) {
      throw new IllegalArgumentException(misfit(plain), cause);
    }
    throw new IllegalArgumentException(misfit(plain));
  }

  private String misfit(Object plain) {
    String shown = Ascii.truncate(plain.toString(), 60, "...");
    return (plain instanceof CharSequence ? Literals.string(shown) : shown)
        + " is no "
        + type.getSimpleName();
  }

  @Override
  public @Nullable Object absent(boolean stated) {
    if (type.isPrimitive()) {
      throw new IllegalArgumentException("there is no value for the " + type);
    }
    return null;
  }

  @Override
  public @Nullable String objection(String name, Line asked, @Nullable Object sought) {
    if (!name.isEmpty()) {
      return "is unknown: %s has no fields".formatted(type.getSimpleName());
    } else if (asked != Line.PRESENCE && (line.readsText() ? !asked.readsText() : asked != line)) {
      return "is declared as %s, and cannot be read as %s"
          .formatted(
              type.getSimpleName(),
              asked.readsAllText() ? "text" : "a " + Ascii.toLowerCase(asked.name()));
    } else if (type.isEnum() && sought instanceof String && converter.apply(sought) == null) {
      return "is declared as %s, which has no constant %s"
          .formatted(type.getSimpleName(), Literals.print(sought));
    }
    return null;
  }
}
