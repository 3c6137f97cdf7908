package io.canopy.filter;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;

/** The syntax tree of a generated selector. Each node prints as its text. */
sealed interface Syntax {
  default Filter parse() {
    return Filter.parse(toString());
  }

  /** The name of an attribute, as an operand. Other operands are literals and calculations. */
  record Attribute(String name) {
    @Override
    public String toString() {
      return name;
    }
  }

  record Calculation(Object left, char operator, Object right) {
    @Override
    public String toString() {
      return "(" + text(left) + " " + operator + " " + text(right) + ")";
    }
  }

  record Distance(String latitude, String longitude, double north, double east) {
    @Override
    public String toString() {
      return "DISTANCE(%s, %s, %s, %s)".formatted(latitude, longitude, north, east);
    }
  }

  record Located(String latitude, String longitude, String polygon) implements Syntax {
    @Override
    public String toString() {
      return "INSIDE(%s, %s, '%s')".formatted(latitude, longitude, polygon);
    }
  }

  /** REGEXP, LIKE TOPIC or LIKE SUBJECT. */
  record Fits(String name, boolean negated, String operator, String pattern) implements Syntax {
    @Override
    public String toString() {
      return name + not(negated) + " " + operator + " " + text(pattern);
    }
  }

  /** IS TRUE or IS FALSE. */
  record Surely(Syntax inner, boolean negated, boolean truth) implements Syntax {
    @Override
    public String toString() {
      return "(" + inner + ") IS" + not(negated) + " " + truth;
    }
  }

  record Distinct(Object subject, boolean negated, Object literal) implements Syntax {
    @Override
    public String toString() {
      return text(subject) + " IS" + not(negated) + " DISTINCT FROM " + text(literal);
    }
  }

  record Compare(Object left, String relation, Object right) implements Syntax {
    @Override
    public String toString() {
      return text(left) + " " + relation + " " + text(right);
    }
  }

  record Between(Object subject, boolean negated, Object low, Object high) implements Syntax {
    @Override
    public String toString() {
      return text(subject) + not(negated) + " BETWEEN " + text(low) + " AND " + text(high);
    }
  }

  record In(Object subject, boolean negated, List<Object> literals) implements Syntax {
    @Override
    public String toString() {
      return literals.stream()
          .map(Syntax::text)
          .collect(joining(", ", text(subject) + not(negated) + " IN (", ")"));
    }
  }

  record Like(String name, boolean negated, boolean ignoresCase, String pattern) implements Syntax {
    @Override
    public String toString() {
      String operator = ignoresCase ? " ILIKE " : " LIKE ";
      return name + not(negated) + operator + text(pattern) + " ESCAPE '\\'";
    }
  }

  record Contained(String name, String operator, String network) implements Syntax {
    @Override
    public String toString() {
      return name + " " + operator + " " + text(network);
    }
  }

  /** IS NULL or IS MISSING. */
  record Is(String name, boolean negated, String word) implements Syntax {
    @Override
    public String toString() {
      return name + " IS" + not(negated) + " " + word;
    }
  }

  /** An attribute that stands alone as a condition. */
  record Flag(String name) implements Syntax {
    @Override
    public String toString() {
      return name;
    }
  }

  record Not(Syntax inner) implements Syntax {
    @Override
    public String toString() {
      return "NOT " + inner;
    }
  }

  record Exists(Syntax inner) implements Syntax {
    @Override
    public String toString() {
      return "EXISTS (" + inner + ")";
    }
  }

  record Joined(boolean all, List<Syntax> parts) implements Syntax {
    @Override
    public String toString() {
      return parts.stream()
          .map(Syntax::toString)
          .collect(joining(all ? " AND " : " OR ", "(", ")"));
    }
  }

  private static String not(boolean negated) {
    return negated ? " NOT" : "";
  }

  private static String text(Object operand) {
    if (operand instanceof String string) {
      return "'" + string.replace("'", "''") + "'";
    }
    return operand instanceof Instant ? "TIMESTAMP '" + operand + "'" : operand.toString();
  }
}
