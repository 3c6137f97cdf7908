package io.canopy.format.dialect;

import com.fasterxml.jackson.core.JsonToken;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Containment;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.notation.Spelling;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.SyntaxError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the list of one field of a JSON pattern: values and operators, of which any will do. */
final class PatternValues {
  private static final String BUT = "anything-but";
  private static final String IGNORE_CASE = "equals-ignore-case";
  private static final List<String> NEGATABLE =
      List.of("prefix", "suffix", "wildcard", IGNORE_CASE);
  private static final List<String> OPERATORS =
      List.of(
          "prefix", "suffix", "wildcard", IGNORE_CASE, "numeric", "cidr", "exists", BUT, "exactly");
  private static final ValueSet NOT_MISSING = ValueSet.ONLY_MISSING.complement();
  private static final ValueSet ONLY_NULL = ValueSet.NULL_OR_MISSING.intersection(NOT_MISSING);

  private final PatternTokens tokens;
  private final Attributes attributes;
  private final Name name;

  PatternValues(PatternTokens tokens, Attributes attributes, Name name) {
    this.tokens = tokens;
    this.attributes = attributes;
    this.name = name;
  }

  Proposition read() throws IOException {
    List<Proposition> alternatives = new ArrayList<>();
    while (!tokens.nextIs(JsonToken.END_ARRAY)) {
      alternatives.add(tokens.is(JsonToken.START_OBJECT) ? operator() : is(value()));
    }
    if (alternatives.isEmpty()) {
      throw tokens.mistake("this list is empty, and would match nothing; give it a value");
    }
    return new Proposition.Joined(false, alternatives);
  }

  private ValueSet value() throws IOException {
    if (tokens.is(JsonToken.START_ARRAY)) {
      throw tokens.mistake("a list of values holds no further lists");
    } else if (tokens.is(JsonToken.VALUE_NULL)) {
      allow(Line.PRESENCE, null);
      return ONLY_NULL;
    } else if (tokens.is(JsonToken.VALUE_STRING)) {
      return equalTo(tokens.string("a field"));
    }
    return tokens.isNumber()
        ? equalTo(tokens.number("a field"))
        : equalTo(tokens.is(JsonToken.VALUE_TRUE));
  }

  private Proposition operator() throws IOException {
    String operator = enter(OPERATORS);
    Proposition condition =
        switch (operator) {
          case BUT -> anythingBut();
          case "exactly" -> is(equalTo(tokens.string(operator)));
          case "numeric" -> is(numeric());
          case "cidr" -> is(cidr());
          case "exists" -> is(exists());
          case "prefix", "suffix" -> is(affix(operator));
          default -> is(texts(operator, false));
        };
    tokens.leaveOperator();
    return condition;
  }

  /** Moves to the operand of one of some operators, and returns which. */
  private String enter(List<String> operators) throws IOException {
    String operator = tokens.enterOperator();
    if (!operators.contains(operator)) {
      throw tokens.mistake(
          Scalars.shown(operator)
              + " is no operator here; "
              + Spelling.nearest(operator, operators)
                  .map(known -> "did you mean " + known + "?")
                  .orElse("write one of: " + String.join(", ", operators)));
    }
    tokens.next();
    return operator;
  }

  private ValueSet affix(String operator) throws IOException {
    if (!tokens.is(JsonToken.START_OBJECT)) {
      return texts(operator, false);
    }
    enter(List.of(IGNORE_CASE));
    ValueSet texts = texts(operator, true);
    tokens.leaveOperator();
    return texts;
  }

  private ValueSet texts(String operator, boolean ignoresCase) throws IOException {
    IntStream text = tokens.string(operator).codePoints();
    allow(Line.TEXT, null);
    int[] glob =
        switch (operator) {
          case "prefix" -> IntStream.concat(text, IntStream.of(Glob.ANY)).toArray();
          case "suffix" -> IntStream.concat(IntStream.of(Glob.ANY), text).toArray();
          case "wildcard" -> wildcard(text.toArray());
          default -> text.toArray();
        };
    return Glob.of(glob, ignoresCase || operator.equals(IGNORE_CASE)).fitting();
  }

  private int[] wildcard(int[] text) {
    IntStream.Builder glob = IntStream.builder();
    for (int i = 0; i < text.length; i++) {
      int next = i + 1 < text.length ? text[i + 1] : 0;
      if (text[i] == '\\' && next != '*' && next != '\\') {
        throw tokens.mistake("in a wildcard, a backslash escapes only * or another backslash");
      } else if (text[i] == '*' && next == '*') {
        throw tokens.mistake("a wildcard cannot hold **; one * is any text");
      }
      glob.add(text[i] == '*' ? Glob.ANY : text[i] == '\\' ? text[++i] : text[i]);
    }
    return glob.build().toArray();
  }

  private ValueSet numeric() throws IOException {
    if (!tokens.is(JsonToken.START_ARRAY) || !tokens.nextIs(JsonToken.VALUE_STRING)) {
      throw tokens.mistake("numeric takes a list such as [\">\", 0, \"<=\", 5]");
    }
    Relation first = relation();
    Number bound = tokens.number("numeric");
    allow(Line.NUMBER, first.isOrder() ? null : bound);
    ValueSet numbers = first.valuesTo(bound);
    if (tokens.nextIs(JsonToken.END_ARRAY)) {
      return numbers;
    }
    int start = tokens.start();
    Relation second = relation();
    Number upper = tokens.number("numeric");
    if (!first.symbol().startsWith(">")
        || !second.symbol().startsWith("<")
        || Line.NUMBER.compare(bound, upper) >= 0
        || !tokens.nextIs(JsonToken.END_ARRAY)) {
      throw new SyntaxError(start, "a range is a lower bound and then a greater upper bound");
    }
    return numbers.intersection(second.valuesTo(upper));
  }

  /** Reads a comparison's symbol, and moves to its number. */
  private Relation relation() throws IOException {
    String symbol = tokens.is(JsonToken.VALUE_STRING) ? tokens.string("numeric") : "";
    for (Relation relation : Relation.values()) {
      if (relation != Relation.UNEQUAL && relation.symbol().equals(symbol)) {
        tokens.next();
        return relation;
      }
    }
    throw tokens.mistake("expected \"=\", \"<\", \"<=\", \">\" or \">=\"");
  }

  private ValueSet cidr() throws IOException {
    allow(Line.NETWORK, null);
    return Containment.INSIDE_OR_EQUAL.valuesTo(
        Scalars.network(tokens.string("cidr"), tokens.start()));
  }

  private ValueSet exists() {
    if (!tokens.is(JsonToken.VALUE_TRUE) && !tokens.is(JsonToken.VALUE_FALSE)) {
      throw tokens.mistake("exists takes true or false, without quotes");
    }
    allow(Line.PRESENCE, null);
    return tokens.is(JsonToken.VALUE_TRUE) ? NOT_MISSING : ValueSet.ONLY_MISSING;
  }

  private Proposition anythingBut() throws IOException {
    String operator = tokens.is(JsonToken.START_OBJECT) ? enter(NEGATABLE) : BUT;
    boolean several = tokens.is(JsonToken.START_ARRAY) && tokens.next();
    boolean numbers = operator.equals(BUT) && tokens.isNumber();
    List<Proposition> conditions = new ArrayList<>();
    do {
      conditions.add(is(excluded(operator, numbers).complement().intersection(NOT_MISSING)));
    } while (several && !tokens.nextIs(JsonToken.END_ARRAY));
    if (!operator.equals(BUT)) {
      tokens.leaveOperator();
    }
    return new Proposition.Joined(true, conditions);
  }

  private ValueSet excluded(String operator, boolean numbers) throws IOException {
    if (operator.equals(BUT)) {
      if (numbers ? !tokens.isNumber() : !tokens.is(JsonToken.VALUE_STRING)) {
        throw tokens.mistake("anything-but takes strings or numbers, all of one type");
      }
      return value();
    } else if ((operator.equals("prefix") || operator.equals("suffix"))
        && tokens.string(operator).isEmpty()) {
      throw tokens.mistake("an empty " + operator + " in anything-but would exclude all text");
    }
    return texts(operator, false);
  }

  private ValueSet equalTo(Object literal) {
    allow(Line.of(literal), literal);
    return Relation.EQUAL.valuesTo(literal);
  }

  private void allow(Line line, @Nullable Object sought) {
    attributes.allow(name, line, sought, tokens.start());
  }

  private Proposition is(ValueSet values) {
    return new Proposition.Is(name, values);
  }
}
