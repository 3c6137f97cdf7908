package io.canopy.filter;

import java.util.List;
import java.util.Optional;

/**
 * A filter, or a part of one, laid open for those who write it for another system. {@link
 * Filter#toTerm} gives a tree of {@link All} and {@link Any} over the other kinds. There is no NOT
 * above them, so <b>putting a wider term in place of any leaf loses no event.</b>
 *
 * <p>Later releases may add kinds. Code that meets one which it does not know takes {@link #wider}
 * in its place, and so stays right. Only Canopy implements this interface.
 *
 * <p>A term is about one flat tuple of an event. A {@code negated} one on a single attribute still
 * needs a value of its type, as {@code <>} and {@code NOT LIKE} do. Immutable.
 */
public interface Term {

  /** Returns the filter that matches just what this does. */
  default Filter toFilter() {
    return Filter.of(TermFormulas.of(this));
  }

  /**
   * Returns a simpler term that holds wherever this does: a regular expression gives LIKE patterns,
   * a list its single values, an open end a closed one, a circle its box. After a few steps, each
   * leaf is {@link All#TRUE}.
   */
  default Term wider() {
    return WiderTerms.of(this);
  }

  /** What an attribute is read as, and the class of such values here. */
  enum Type {
    /** A {@code Boolean}. */
    BOOLEAN,
    /** A {@code Long}, or a finite {@code Double} that is no long. */
    NUMBER,
    /** A {@code String}, ordered by code point. */
    TEXT,
    /** An {@code Instant}, which an event has as text. */
    TIME,
    /** The {@code String} of an IP address or network, however an event spells it. */
    NETWORK
  }

  /** All of some terms hold. */
  record All(List<Term> terms) implements Term {
    /** Holds for every event. */
    public static final All TRUE = new All(List.of());

    /** Copies the list. */
    public All {
      terms = List.copyOf(terms);
    }
  }

  /** At least one of some terms holds. */
  record Any(List<Term> terms) implements Term {
    /** Copies the list. */
    public Any {
      terms = List.copyOf(terms);
    }
  }

  /** The attribute is not there. */
  record Missing(String name) implements Term {}

  /**
   * The attribute is there, and is null. A selector's {@code IS NULL} is this or {@link Missing}.
   */
  record Null(String name) implements Term {}

  /** The attribute has a value of any type. */
  record HasValue(String name) implements Term {}

  /** The attribute has a value, but not of this type. {@code NOT (x > 5)} accepts such values. */
  record OtherType(String name, Type type) implements Term {}

  /** The value is one of a list, which is not empty. */
  record OneOf(String name, Type type, List<Object> values, boolean negated) implements Term {
    /** Copies the list. */
    public OneOf {
      values = List.copyOf(values);
    }
  }

  /**
   * The value lies between two ends. With neither, it is any value of the type. Only numbers, texts
   * and times have ends.
   */
  record Range(String name, Type type, Optional<End> lower, Optional<End> upper) implements Term {}

  /** An end of a range. If it is closed, the value itself is in the range. */
  record End(Object value, boolean closed) {}

  /**
   * The value is an address or a network inside a network such as {@code 10.0.0.0/8}, or equals it.
   */
  record Within(String name, String network, boolean negated) implements Term {}

  /**
   * The text fits a pattern of LIKE, or of ILIKE, which upper-cases and then lower-cases both.
   *
   * @param pattern has a backslash before each {@code %}, {@code _} and backslash that is plain
   */
  record Like(String name, String pattern, boolean ignoresCase, boolean negated) implements Term {}

  /** The text holds a match of a regular expression in RE2's syntax. */
  record Regexp(String name, String pattern, boolean negated) implements Term {}

  /** The text fits a topic pattern of MQTT. */
  record Topic(String name, String pattern, boolean negated) implements Term {}

  /** The text fits a subject pattern of NATS. */
  record Subject(String name, String pattern, boolean negated) implements Term {}

  /**
   * A comparison with arithmetic, or of two attributes. If it is negated, it stands under NOT.
   *
   * @param relation one of {@code = <> < <= > >=}
   */
  record Comparison(Operand left, String relation, Operand right, boolean negated)
      implements Term {}

  /**
   * A selector's {@code INSIDE}, with the polygon in WKT. If it is negated, it stands under NOT.
   */
  record Inside(String latitude, String longitude, String polygon, boolean negated)
      implements Term {}

  /**
   * Some flat tuple of the event meets a term or, if negated, none does. To widen a negated one,
   * that term would have to be narrowed.
   */
  record Exists(Term term, boolean negated) implements Term {}

  /** A side of a {@link Comparison}. Later releases may add kinds. */
  interface Operand {}

  /** The value of an attribute. */
  record Attribute(String name) implements Operand {}

  /** A number, a text, a boolean or a time. */
  record Literal(Object value) implements Operand {}

  /**
   * Arithmetic, from left to right. Division is never that of integers.
   *
   * @param operators one of {@code + - * / %} between each two operands
   */
  record Arithmetic(List<Operand> operands, List<String> operators) implements Operand {
    /** Copies the lists. */
    public Arithmetic {
      operands = List.copyOf(operands);
      operators = List.copyOf(operators);
    }
  }

  /** A selector's {@code DISTANCE}, in metres. */
  record Distance(
      Operand latitude, Operand longitude, Operand otherLatitude, Operand otherLongitude)
      implements Operand {}
}
