package io.canopy.filter;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.event.JavaValues;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Containment;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.place.Area;
import io.canopy.filter.place.Sphere;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.SyntaxError;
import io.canopy.filter.value.Texts;
import io.canopy.filter.value.Times;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.function.Function;

/**
 * Builds a filter in code, so that no user's value is ever pasted into a selector. Each method
 * means what the selector operator in its description means, in three-valued logic.
 *
 * <pre>{@code
 * Filter filter =
 *     attribute("symbol").in("IBM", "HPQ").and(attribute("price").lessThan(100).not()).toFilter();
 * }</pre>
 *
 * <p>A value may be a number, a string, a boolean, an enum or a {@code UUID} (each as its string),
 * or an {@code Instant}, {@code OffsetDateTime}, {@code LocalDateTime} or {@code LocalDate} (each
 * as a time, in UTC if it has no zone). Anything else is an {@code IllegalArgumentException}, as is
 * nesting past the default {@linkplain Limits#maxDepth limit}. A run of {@code and} or of {@code
 * or} may be of any length. Immutable.
 */
public final class Condition {
  private final Proposition proposition;
  private final int depth;

  private Condition(Proposition proposition, int depth) {
    checkArgument(
        depth <= Limits.DEFAULT.maxDepth(),
        "the condition is nested past the limit of %s levels",
        Limits.DEFAULT.maxDepth());
    this.proposition = proposition;
    this.depth = depth;
  }

  /** Starts a condition on an attribute. The name is taken as it is, and needs no quotes. */
  public static Attribute attribute(String name) {
    return new Attribute(Name.of(name));
  }

  /**
   * {@code EXISTS (condition)}: some flat tuple of the event, not only the one at hand, meets it.
   */
  public static Condition exists(Condition condition) {
    return new Condition(new Proposition.Somewhere(condition.proposition), condition.depth + 1);
  }

  /**
   * {@code DISTANCE(latitude, longitude, north, east)}: starts a condition on the metres from the
   * place in two attributes to a centre, all in degrees.
   */
  public static Metres distance(String latitude, String longitude, double north, double east) {
    checkArgument(Sphere.isPlace(north, east), "%s, %s is no latitude and longitude", north, east);
    return new Metres(
        Expression.distance(
            List.of(
                new Expression.Attribute(Name.of(latitude)),
                new Expression.Attribute(Name.of(longitude)),
                new Expression.Literal(Numbers.of(north)),
                new Expression.Literal(Numbers.of(east)))));
  }

  /**
   * {@code INSIDE(latitude, longitude, polygon)}, with a polygon or multipolygon in well-known
   * text.
   *
   * @throws FilterException with the place in the polygon, if it is none
   */
  public static Condition inside(String latitude, String longitude, String polygon) {
    return new Condition(
        new Proposition.Located(
            Name.of(latitude), Name.of(longitude), parsed(polygon, Area::parse)),
        0);
  }

  private static <T> T parsed(String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (SyntaxError mistake) {
      throw new FilterException(text, mistake.offset(), mistake.reason());
    }
  }

  /** {@code AND}. */
  public Condition and(Condition other) {
    return join(true, other);
  }

  /** {@code OR}. */
  public Condition or(Condition other) {
    return join(false, other);
  }

  private Condition join(boolean all, Condition other) {
    return new Condition(
        new Proposition.Joined(all, List.of(proposition, other.proposition)),
        Math.max(depthIn(all), other.depthIn(all)));
  }

  private int depthIn(boolean all) {
    return proposition instanceof Proposition.Joined joined && joined.all() != all
        ? depth + 1
        : depth;
  }

  /** {@code NOT}, which leaves a condition on a missing attribute UNKNOWN. */
  public Condition not() {
    return proposition instanceof Proposition.Not not
        ? new Condition(not.condition(), depth - 1)
        : new Condition(new Proposition.Not(proposition), depth + 1);
  }

  /**
   * {@code IS TRUE}, which makes UNKNOWN FALSE. So its {@link #not} accepts a missing attribute.
   */
  public Condition isTrue() {
    return new Condition(new Proposition.Surely(proposition), depth + 1);
  }

  /** {@code IS FALSE}, which makes UNKNOWN FALSE. */
  public Condition isFalse() {
    return not().isTrue();
  }

  /** Returns the filter of the events that make this TRUE, at about the cost of parsing it. */
  public Filter toFilter() {
    return Filter.of(proposition.when(true));
  }

  /** Returns its filter as a selector. */
  @Override
  public String toString() {
    return toFilter().toString();
  }

  /** A distance, about to be given a bound in metres. */
  public static final class Metres {
    private final Expression distance;

    private Metres(Expression distance) {
      this.distance = distance;
    }

    /** {@code <}. */
    public Condition lessThan(double metres) {
      return compare(Relation.LESS, metres);
    }

    /** {@code <=}. */
    public Condition atMost(double metres) {
      return compare(Relation.AT_MOST, metres);
    }

    /** {@code >}. */
    public Condition greaterThan(double metres) {
      return compare(Relation.GREATER, metres);
    }

    /** {@code >=}. */
    public Condition atLeast(double metres) {
      return compare(Relation.AT_LEAST, metres);
    }

    private Condition compare(Relation relation, double metres) {
      checkArgument(Double.isFinite(metres), "a distance cannot be compared with %s", metres);
      return new Condition(
          Proposition.compare(distance, relation, new Expression.Literal(Numbers.of(metres))), 0);
    }
  }

  /** An attribute, about to be given a condition. */
  public static final class Attribute {
    private final Name name;

    private Attribute(Name name) {
      this.name = name;
    }

    /** {@code =}. */
    public Condition equalTo(Object value) {
      return compare(Relation.EQUAL, value);
    }

    /** {@code <>}, which accepts only values of the same type. */
    public Condition notEqualTo(Object value) {
      return compare(Relation.UNEQUAL, value);
    }

    /** {@code <}. */
    public Condition lessThan(Object value) {
      return compare(Relation.LESS, value);
    }

    /** {@code <=}. */
    public Condition atMost(Object value) {
      return compare(Relation.AT_MOST, value);
    }

    /** {@code >}. */
    public Condition greaterThan(Object value) {
      return compare(Relation.GREATER, value);
    }

    /** {@code >=}. */
    public Condition atLeast(Object value) {
      return compare(Relation.AT_LEAST, value);
    }

    /** {@code BETWEEN}, both ends included. */
    public Condition between(Object low, Object high) {
      return atLeast(low).and(atMost(high));
    }

    /** {@code IN}, with values of one type. */
    public Condition in(Object... values) {
      return in(Arrays.asList(values));
    }

    /** {@code IN}, with values of one type. With no values it matches nothing. */
    public Condition in(Collection<?> values) {
      return member(setOf(values));
    }

    /** {@code NOT IN}, which accepts only values of the same type. */
    public Condition notIn(Object... values) {
      return notIn(Arrays.asList(values));
    }

    /** {@code NOT IN}, which accepts only values of the same type. With no values, any will do. */
    public Condition notIn(Collection<?> values) {
      return member(values.isEmpty() ? ValueSet.ANY_VALUE : setOf(values).restOfType());
    }

    /** {@code LIKE pattern ESCAPE '\'}. */
    public Condition like(String pattern) {
      return member(Glob.parse(wellFormed(pattern), "\\", false).fitting());
    }

    /** {@code ILIKE pattern ESCAPE '\'}. */
    public Condition likeIgnoringCase(String pattern) {
      return member(Glob.parse(wellFormed(pattern), "\\", true).fitting());
    }

    /** {@code LIKE 'text%'}, with no wildcards in the text. */
    public Condition startsWith(String text) {
      return like(escaped(text) + "%");
    }

    /** {@code LIKE '%text'}, with no wildcards in the text. */
    public Condition endsWith(String text) {
      return like("%" + escaped(text));
    }

    /** {@code LIKE '%text%'}, with no wildcards in the text. */
    public Condition contains(String text) {
      return like("%" + escaped(text) + "%");
    }

    /**
     * {@code REGEXP}: a regular expression in RE2's syntax is found somewhere in the text.
     *
     * @throws FilterException with the place in the pattern, if it is none
     */
    public Condition regexp(String pattern) {
      return member(parsed(wellFormed(pattern), Regexp::parse).fitting());
    }

    /**
     * {@code LIKE TOPIC}, with the wildcards {@code +} and {@code #} of MQTT.
     *
     * @throws FilterException with the place in the pattern, if it is none
     */
    public Condition likeTopic(String pattern) {
      return fitting(TopicKind.TOPIC, pattern);
    }

    /**
     * {@code LIKE SUBJECT}, with the wildcards {@code *} and {@code >} of NATS.
     *
     * @throws FilterException with the place in the pattern, if it is none
     */
    public Condition likeSubject(String pattern) {
      return fitting(TopicKind.SUBJECT, pattern);
    }

    /** {@code IS TRUE}, which is never UNKNOWN. */
    public Condition isTrue() {
      return equalTo(true).isTrue();
    }

    /** {@code IS FALSE}, which is never UNKNOWN. */
    public Condition isFalse() {
      return equalTo(false).isTrue();
    }

    /** {@code IS DISTINCT FROM}: anything but the value, other types, null and missing included. */
    public Condition isDistinctFrom(Object value) {
      return equalTo(value).isTrue().not();
    }

    /** {@code <<=}: an address or network that is inside the network, or equal to it. */
    public Condition within(String network) {
      return contained(Containment.INSIDE_OR_EQUAL, network);
    }

    /** {@code <<}. */
    public Condition strictlyWithin(String network) {
      return contained(Containment.INSIDE, network);
    }

    /** {@code >>=}: a network that holds the address or network, or is equal to it. */
    public Condition encloses(String network) {
      return contained(Containment.AROUND_OR_EQUAL, network);
    }

    /** {@code >>}. */
    public Condition strictlyEncloses(String network) {
      return contained(Containment.AROUND, network);
    }

    /** {@code IS NULL}: null or missing. */
    public Condition isNull() {
      return new Condition(new Proposition.Is(name, ValueSet.NULL_OR_MISSING), 0);
    }

    /** {@code IS MISSING}, which an explicit null is not. */
    public Condition isMissing() {
      return new Condition(new Proposition.Is(name, ValueSet.ONLY_MISSING), 0);
    }

    private Condition compare(Relation relation, Object value) {
      Object literal = literal(value);
      checkArgument(
          !(relation.isOrder() && literal instanceof Boolean),
          "'%s': booleans have no order",
          name);
      return member(relation.valuesTo(literal));
    }

    private Condition contained(Containment containment, String text) {
      Network network = NetworkText.parse(text);
      checkArgument(network != null, "'%s': '%s' is not a network", name, text);
      return member(containment.valuesTo(network));
    }

    private Condition fitting(TopicKind kind, String pattern) {
      return member(parsed(wellFormed(pattern), text -> TopicPattern.parse(kind, text)).fitting());
    }

    private Condition member(ValueSet values) {
      return new Condition(new Proposition.Member(name, values), 0);
    }

    private ValueSet setOf(Collection<?> values) {
      List<Object> literals = values.stream().map(this::literal).toList();
      List<Line> lines = literals.stream().map(Line::of).distinct().toList();
      checkArgument(lines.size() <= 1, "'%s': the list mixes types", name);
      return lines.isEmpty() ? ValueSet.NOTHING : ValueSet.ofValues(lines.get(0), literals);
    }

    private Object literal(Object value) {
      Object literal = JavaValues.scalar(requireNonNull(value, "value"));
      if ((value instanceof Temporal || value instanceof Date) && literal instanceof String text) {
        literal = Times.parse(text);
      }
      if (literal == null || (literal instanceof Double real && !Double.isFinite(real))) {
        throw new IllegalArgumentException(
            "'%s' cannot be compared with the %s %s"
                .formatted(name, value.getClass().getTypeName(), value));
      }
      return literal instanceof CharSequence ? wellFormed(literal.toString()) : literal;
    }

    private String wellFormed(String text) {
      checkArgument(
          Texts.isWellFormed(text), "'%s': the text holds half of a surrogate pair", name);
      return text;
    }

    private static String escaped(String text) {
      return text.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_");
    }
  }
}
