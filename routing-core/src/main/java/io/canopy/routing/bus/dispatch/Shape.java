package io.canopy.routing.bus.dispatch;

import io.canopy.filter.notation.Vocabulary;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The declared type of a record or of a field. It takes a Java value to a {@linkplain BusEvent
 * plain} one and back, and knows how a constraint may read it. The declaration alone decides which
 * classes are made: a value never does.
 *
 * <p>As a {@link Vocabulary} it is asked about the part of a dotted name that lies below it, which
 * is empty for the value itself. An objection, such as "is no field of Quote", is printed after the
 * whole name.
 */
sealed interface Shape extends Vocabulary
    permits ScalarShape, OptionalShape, ListShape, MapShape, RecordShape {

  /** Returns the plain form of a value that lies at a depth in its event. */
  Object toPlain(Object java, int depth);

  /** Returns the Java form of a value, or throws {@link IllegalArgumentException}. */
  Object fromPlain(Object plain);

  /** Returns what stands for a value that is null or, if not {@code stated}, missing. */
  default @Nullable Object absent(boolean stated) {
    return null;
  }

  /** As {@link #toPlain}, for a value that may be null. */
  default @Nullable Object write(@Nullable Object java, int depth) {
    return java == null ? null : toPlain(java, depth);
  }

  /** As {@link #fromPlain}, for a value that may be null or missing. */
  default @Nullable Object read(@Nullable Object plain) {
    return plain == null || plain instanceof Optional ? absent(plain == null) : fromPlain(plain);
  }

  /**
   * Returns the shape of a type, or throws {@link IllegalArgumentException}.
   *
   * @param begun the records met so far, so that a record that contains its own type ends the
   *     descent
   */
  static Shape of(Type type, Map<Class<?>, RecordShape> begun) {
    if (type instanceof Class<?> plain) {
      if (plain.isRecord()) {
        return RecordShape.of(plain, begun);
      } else if (plain.isArray() && plain != byte[].class && plain != char[].class) {
        return new ListShape(plain, of(plain.getComponentType(), begun));
      }
      ScalarShape scalar = ScalarShape.of(plain);
      if (scalar != null) {
        return scalar;
      }
    } else if (type instanceof ParameterizedType generic) {
      Type raw = generic.getRawType();
      Type[] arguments = generic.getActualTypeArguments();
      if (raw == List.class || raw == Set.class || raw == Collection.class) {
        return new ListShape((Class<?>) raw, of(arguments[0], begun));
      } else if (raw == Optional.class) {
        return new OptionalShape(of(arguments[0], begun));
      } else if (raw == Map.class && arguments[0] == String.class) {
        return new MapShape(of(arguments[1], begun));
      }
    }
    throw new IllegalArgumentException(type.getTypeName() + " has no meaning in an event");
  }
}
