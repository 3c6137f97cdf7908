package io.canopy.routing.thin;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.notation.Literals;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one application needs to see of a stream. An immutable value, which is written on one line:
 *
 * <pre>
 * DC1(temperature, 0.5, 0.2)
 * DC2(level, 0.1, 0.05) BY gauge TIME seconds WHERE river = 'Aare'
 * </pre>
 *
 * <p>The DC kinds (delta compression) measure how far tuples lie apart. The first tuple is a
 * <i>reference point</i>, and so is each that lies at least delta from the last one. Its
 * <i>candidate set</i> is the unbroken run of tuples within slack of it, before and after, less
 * those of the previous run. The application gets one tuple of each set. Both bounds are met to a
 * billionth of their size, so that 20.2 lies 0.1 from 20.1, as it does not in binary.
 *
 * <p>Every factory throws an {@code IllegalArgumentException} that names a number out of its range:
 * delta is above 0, and slack is from 0 to half of delta.
 */
public final class Specification {
  private final Need need;
  private final @Nullable String key;
  private final @Nullable String time;
  private final Filter selector;

  Specification(Need need) {
    this(need, null, null, Filter.all());
  }

  private Specification(Need need, @Nullable String key, @Nullable String time, Filter selector) {
    this.need = need;
    this.key = key;
    this.time = time;
    this.selector = selector;
  }

  /**
   * Reads {@code KIND(arguments) [BY key] [TIME attribute] [WHERE selector]}. The kinds are {@code
   * DC1}, {@code DC2}, {@code DC3}, {@code EUCLIDEAN} and {@code SS}, with the arguments of their
   * factories. Kinds and keywords ignore case, and a name may stand in double quotes.
   *
   * @throws FilterException with the place and the cause, if the text is no specification
   */
  public static Specification parse(String text) {
    return parse(text, Limits.DEFAULT);
  }

  /**
   * Reads a specification within other limits, which apply as to a filter.
   *
   * @throws FilterException also if the text is past the limits
   */
  public static Specification parse(String text, Limits limits) {
    return new SpecificationText(text, limits).read();
  }

  /** {@code DC1}: a tuple whenever a value has changed by delta. */
  public static Specification dc1(String attribute, double delta, double slack) {
    return change(Kind.DC1, List.of(attribute), delta, slack);
  }

  /**
   * {@code DC2}: a tuple whenever a trend has changed by delta. A tuple's trend is the change of
   * the value since the tuple before, over the change of {@linkplain #timedBy time}. The very first
   * has none, and one whose time has not changed is skipped.
   */
  public static Specification dc2(String attribute, double delta, double slack) {
    return change(Kind.DC2, List.of(attribute), delta, slack);
  }

  /** {@code DC3}: a tuple whenever the average of some attributes has changed by delta. */
  public static Specification dc3(List<String> attributes, double delta, double slack) {
    return change(Kind.DC3, attributes, delta, slack);
  }

  /** {@code EUCLIDEAN}: a tuple whenever the point with these coordinates has moved by delta. */
  public static Specification euclidean(List<String> attributes, double delta, double slack) {
    return change(Kind.EUCLIDEAN, attributes, delta, slack);
  }

  private static Specification change(
      Kind kind, List<String> attributes, double delta, double slack) {
    return new Specification(new Need.Change(kind, attributes, delta, slack));
  }

  /**
   * Returns a DC filter with a distance of your own, which has no text form.
   *
   * @param distance is given the attributes' values in a reference point and in another tuple, and
   *     must not change them
   */
  public static Specification distance(
      List<String> attributes,
      ToDoubleBiFunction<double[], double[]> distance,
      double delta,
      double slack) {
    return new Specification(new Need.Change(Kind.DISTANCE, attributes, distance, delta, slack));
  }

  /**
   * Returns a filter with a membership function of your own, which has no text form. The first
   * tuple is a reference point. Both functions are given the last reference point and a later
   * tuple. The application gets one tuple of each candidate set, and a set need not be a run.
   *
   * @param isReference whether the tuple is the next reference point
   * @param isMember whether a tuple that is not would do in place of the last one
   */
  public static Specification membership(
      BiPredicate<Notification, Notification> isReference,
      BiPredicate<Notification, Notification> isMember) {
    return new Specification(
        new Need.Membership(requireNonNull(isReference), requireNonNull(isMember)));
  }

  /**
   * {@code SS}: stratified sampling. From the first tuple on, {@linkplain #timedBy time} is cut
   * into intervals, whose tuples are the strata. The application gets a percentage of each, rounded
   * up: the high one if the values in it span the threshold or more, and else the low one.
   *
   * <p>A stratum that outlasts its batch is judged by the values so far. If it turns out to need
   * more, the later batches make up for that as far as their tuples allow.
   */
  public static Specification stratified(
      String attribute, double interval, double threshold, double highPercent, double lowPercent) {
    return new Specification(
        new Need.Sample(requireNonNull(attribute), interval, threshold, highPercent, lowPercent));
  }

  /** {@code BY}: thins the tuples of each value of an attribute on their own. Keys are text. */
  public Specification by(String keyAttribute) {
    return new Specification(need, requireNonNull(keyAttribute), time, selector);
  }

  /**
   * {@code TIME}: takes time from an attribute, which holds a number in any unit, or a date and
   * time, which counts in milliseconds. Without one, each tuple of a key is one unit of time.
   *
   * @throws IllegalArgumentException unless this {@link #usesTime}
   */
  public Specification timedBy(String timeAttribute) {
    checkArgument(usesTime(), "%s has no use for TIME; only DC2 and SS have", need.kind());
    return new Specification(need, key, requireNonNull(timeAttribute), selector);
  }

  /** {@code WHERE}: sees only the tuples that match a filter, and any selector that this has. */
  public Specification where(Filter filter) {
    return new Specification(need, key, time, selector.and(filter));
  }

  /** Returns the attributes that are measured, as numbers. The key and time are not among them. */
  public List<String> attributes() {
    return need.attributes();
  }

  /** Returns the attribute of {@link #by}. */
  public Optional<String> key() {
    return Optional.ofNullable(key);
  }

  /** Returns the attribute of {@link #timedBy}. */
  public Optional<String> time() {
    return Optional.ofNullable(time);
  }

  /** Tells whether time counts, as it does for DC2 and SS. */
  public boolean usesTime() {
    return need.kind() == Kind.DC2 || need.kind() == Kind.SS;
  }

  /** Returns the filter of all tuples that this needs to see, which may be {@link Filter#all}. */
  public Filter selector() {
    return selector;
  }

  Need need() {
    return need;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Specification that
        && need.equals(that.need)
        && Objects.equals(key, that.key)
        && Objects.equals(time, that.time)
        && selector.equals(that.selector);
  }

  @Override
  public int hashCode() {
    return Objects.hash(need, key, time, selector);
  }

  /**
   * Returns one line. <b>Printing round-trips:</b> it parses to an equal specification, unless this
   * has functions of your own.
   */
  @Override
  public String toString() {
    return SpecificationText.print(need)
        + (key == null ? "" : " BY " + Literals.name(key))
        + (time == null ? "" : " TIME " + Literals.name(time))
        + (selector.equals(Filter.all()) ? "" : " WHERE " + selector);
  }
}
