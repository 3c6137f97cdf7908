package io.canopy.filter;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Flattening;
import io.canopy.filter.event.JavaValues;
import io.canopy.filter.event.Layered;
import io.canopy.filter.event.Lookup;
import io.canopy.filter.event.Name;
import io.canopy.filter.event.Prefixed;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Untyped;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An event: names with values.
 *
 * <table>
 *   <caption>What Java objects stand for</caption>
 *   <tr><td>{@code Long}, {@code Double} and the narrower types<td>a number, by its exact value; a
 *       {@code Float} is the decimal that it prints as
 *   <tr><td>{@code BigDecimal}, {@code BigInteger}<td>the nearest number
 *   <tr><td>{@code CharSequence}, {@code Character}, {@code UUID}, an enum, {@code Instant}, {@code
 *       LocalDate}, {@code LocalTime}, {@code LocalDateTime}, {@code OffsetDateTime}<td>a string
 *   <tr><td>{@code ZonedDateTime}, {@code Date}, {@code java.sql.Timestamp}<td>the string of its {@code Instant}
 *   <tr><td>{@code java.sql.Date}, {@code java.sql.Time}<td>the string of its day, or time of day
 *   <tr><td>{@code Boolean}, null, {@link #untyped} text<td>itself
 *   <tr><td>{@code Optional}<td>its content, or missing
 *   <tr><td>{@code Map}, and all else that {@link #from} takes<td>a nested object, whose names are joined to its own with a dot
 *   <tr><td>{@code Collection}, an array but of bytes or chars<td>a list
 * </table>
 *
 * <p>An event with lists stands for all the <i>flat tuples</i> got by picking one element of each,
 * and matches a filter if one of them does. An empty list is missing, and a name that occurs twice
 * is a list.
 *
 * <p><b>Threads.</b> Immutable. One that a function backs is as safe to share as the function.
 */
public final class Notification {
  private final Fields fields;
  private final Limits limits;

  private Notification(Fields fields, Limits limits) {
    this.fields = fields;
    this.limits = requireNonNull(limits);
  }

  /**
   * Returns the event with a copy of these values.
   *
   * @throws IllegalArgumentException naming the attribute, if its type has no meaning in an event
   *     or it is nested past the limit
   */
  public static Notification of(Map<String, ?> values) {
    return of(values, Limits.DEFAULT);
  }

  /** Returns the event with a copy of these values, within other limits. */
  public static Notification of(Map<String, ?> values, Limits limits) {
    return new Notification(
        JavaValues.copying(limits.maxDepth()).event(requireNonNull(values)), limits);
  }

  /**
   * Returns the event that an object is: a record, a map, or an event itself. With {@code
   * canopy-formats} it may also be Jackson's {@code JsonNode}, Avro's {@code GenericRecord} or
   * Protobuf's {@code Message}. Of all but a map, only the fields that filters name are read, so
   * the object must not change while the event is in use. A field whose type has no meaning is
   * treated as in {@link #backedBy}.
   *
   * @throws IllegalArgumentException for any other object
   */
  public static Notification from(Object object) {
    return from(object, Limits.DEFAULT);
  }

  /** Returns the event that an object is, within other limits. */
  public static Notification from(Object object, Limits limits) {
    return new Notification(
        object instanceof Notification event
            ? event.fields
            : JavaValues.viewing(limits.maxDepth()).event(requireNonNull(object)),
        limits);
  }

  /**
   * Returns the event whose values a function gives when they are needed, with no map built. For
   * {@code a.b} it is asked for {@code a.b} and for {@code a}. It returns null for what is missing,
   * and must always give the same answer. A type with no meaning is refused when a filter reads it.
   * An index or a table goes on, and takes it for a value that is there but equals nothing.
   */
  public static Notification backedBy(Function<String, ? extends @Nullable Object> lookup) {
    return backedBy(lookup, Limits.DEFAULT);
  }

  /** Returns the event whose values a function gives, within other limits. */
  public static Notification backedBy(
      Function<String, ? extends @Nullable Object> lookup, Limits limits) {
    // Canopy's own readers pass contents that need no conversion.
    return new Notification(
        lookup instanceof Fields own ? own : Lookup.of(requireNonNull(lookup), limits.maxDepth()),
        limits);
  }

  /**
   * Returns a value for text of no declared type, such as a CSV cell or a header. Each condition
   * reads it as the type it asks for, so {@code 2002} meets both {@code year > 2000} and {@code
   * year = '2002'}. Surrounding spaces do not count, and empty text is missing.
   */
  public static Object untyped(String text) {
    Untyped value = Untyped.of(text);
    return value == null ? Optional.empty() : value;
  }

  /** Returns this event with further values, as {@link #with(Notification)} does. */
  public Notification with(Map<String, ?> values) {
    return with(of(values, limits));
  }

  /**
   * Returns this event with the values of another too. Where both have a name, only the other's
   * counts, so an event cannot pass for another tenant's. Two objects of one name are merged.
   * Nothing is copied, and lists and nulls stay as they are.
   */
  public Notification with(Notification added) {
    return new Notification(new Layered(added.fields, fields), limits);
  }

  /**
   * Returns this event as a nested object. A filter can so read both images of a row, in {@code
   * before.under("old").with(after.under("new"))}.
   *
   * @param name with no dot at its end
   */
  public Notification under(String name) {
    checkArgument(
        !name.isEmpty() && !name.endsWith("."),
        "'%s' cannot start a dotted name; write it as 'old'",
        name);
    return new Notification(new Prefixed(name, fields), limits);
  }

  /**
   * Returns the values of an attribute in all flat tuples, nulls left out. Each is a {@code Long},
   * a {@code Double}, a {@code String}, a {@code Boolean} or, if untyped, another {@code
   * CharSequence}.
   */
  public List<Object> values(String name) {
    return Name.of(name).values(fields).stream().filter(value -> value != Null.VALUE).toList();
  }

  /** Returns the dotted names that have a value or a null. None if a function backs the event. */
  public Set<String> names() {
    return Collections.unmodifiableSet(Flattening.names(fields.lenient()));
  }

  Fields fields() {
    return fields;
  }

  Notification lenient() {
    return new Notification(fields.lenient(), limits);
  }

  Limits limits() {
    return limits;
  }

  /** Compares names and values. An event that a function backs equals only itself. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Notification that
            && isListed()
            && that.isListed()
            && flat().equals(that.flat()));
  }

  @Override
  public int hashCode() {
    return flat().hashCode();
  }

  @Override
  public String toString() {
    return isListed() ? flat().toString() : "{...}";
  }

  private boolean isListed() {
    return fields.keys() != null;
  }

  private Map<String, Object> flat() {
    return Flattening.of(fields.lenient());
  }
}
