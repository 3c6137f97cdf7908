package io.canopy.format.dialect;

import com.google.common.base.CharMatcher;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Containment;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.SyntaxError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads a TeleScope query: conditions of the form NAME OPERATOR VALUE, & before |, and brackets.
 */
public final class TeleScopeParser {
  private static final CharMatcher SPACE = CharMatcher.whitespace();
  private static final CharMatcher SYMBOL = CharMatcher.anyOf("=!<>%");
  private static final CharMatcher QUOTE = CharMatcher.anyOf("'\"");
  private static final CharMatcher CURLY_QUOTE = CharMatcher.anyOf("‘’“”„");
  private static final CharMatcher END_OF_VALUE = SPACE.or(CharMatcher.anyOf("()&|"));
  private static final CharMatcher END_OF_NAME = END_OF_VALUE.or(SYMBOL);
  private static final List<String> OPERATORS = List.of("=", "!", "<", ">", "%", "e", "l", "m");

  private final String text;
  private final Attributes attributes;
  private int at;

  private TeleScopeParser(String text, Attributes attributes) {
    this.text = text;
    this.attributes = attributes;
  }

  /** Reads a whole query, or throws {@link SyntaxError}. A blank one is TRUE. */
  public static Proposition parse(String text, Attributes attributes) {
    return new TeleScopeParser(text, attributes).query();
  }

  private Proposition query() {
    if (skipSpaces() == text.length()) {
      return new Proposition.Constant(true);
    }
    Proposition whole = alternatives(0);
    if (skipSpaces() < text.length()) {
      throw expected("&, | or the end", "; a value with spaces or brackets needs quotes");
    }
    return whole;
  }

  private Proposition alternatives(int depth) {
    List<Proposition> any = new ArrayList<>();
    do {
      List<Proposition> all = new ArrayList<>();
      do {
        all.add(skip('(') ? bracketed(depth + 1) : condition());
      } while (skip('&'));
      any.add(joined(true, all));
    } while (skip('|'));
    return joined(false, any);
  }

  private static Proposition joined(boolean all, List<Proposition> parts) {
    return parts.size() == 1 ? parts.get(0) : new Proposition.Joined(all, parts);
  }

  private Proposition bracketed(int depth) {
    attributes.allowDepth(depth, at - 1);
    Proposition inside = alternatives(depth);
    if (!skip(')')) {
      throw expected("&, | or )", "");
    }
    return inside;
  }

  private Proposition condition() {
    int start = skipSpaces();
    if (at == text.length() || isAt(END_OF_NAME)) {
      throw expected("a name or (", isAt(CharMatcher.anyOf("&|")) ? "; write one & or |" : "");
    }
    Name name = attributes.name(word(END_OF_NAME), start);
    String operator = operator();
    int valueStart = skipSpaces();
    if (at == text.length() || isAt(END_OF_NAME)) {
      throw expected("a value", "");
    }
    boolean quoted = isAt(QUOTE);
    String word = Scalars.text(word(END_OF_VALUE), valueStart);
    if (operator.equals("%")) {
      attributes.allow(name, Line.TEXT, null, start);
      return new Proposition.Member(name, containing(word));
    } else if (!SYMBOL.matchesAllOf(operator)) {
      attributes.allow(name, Line.NETWORK, null, start);
      return new Proposition.Member(name, networks(operator, Scalars.network(word, valueStart)));
    }
    Number number = quoted ? null : Scalars.number(word, valueStart);
    Object literal = number != null ? number : word;
    Relation relation = relation(operator);
    attributes.allow(name, Line.of(literal), relation.isOrder() ? null : literal, start);
    return new Proposition.Member(name, relation.valuesTo(literal));
  }

  private String operator() {
    int start = skipSpaces();
    String operator = runUpTo(isAt(SYMBOL) ? SYMBOL.negate() : END_OF_NAME);
    if (!OPERATORS.contains(operator)) {
      at = start;
      throw expected(
          "one of " + String.join(" ", OPERATORS),
          switch (operator) {
            case "==" -> "; write =";
            case "!=", "<>" -> "; write !";
            case "<=", ">=" -> "; write (x " + operator.charAt(0) + " 1 | x = 1)";
            default -> "";
          });
    }
    return operator;
  }

  private static Relation relation(String operator) {
    return switch (operator) {
      case "=" -> Relation.EQUAL;
      case "!" -> Relation.UNEQUAL;
      case "<" -> Relation.LESS;
      default -> Relation.GREATER;
    };
  }

  private static ValueSet networks(String operator, Network network) {
    return switch (operator) {
      case "e" -> ValueSet.of(Interval.of(Line.NETWORK, network));
      case "l" -> Containment.AROUND.valuesTo(network);
      default -> Containment.INSIDE.valuesTo(network);
    };
  }

  private static ValueSet containing(String word) {
    IntStream.Builder glob = IntStream.builder().add(Glob.ANY);
    word.codePoints().forEach(glob);
    return Glob.of(glob.add(Glob.ANY).build().toArray(), false).fitting();
  }

  /** Reads a bare word, or text in quotes, in which the quote is written twice. */
  private String word(CharMatcher end) {
    if (isAt(CURLY_QUOTE)) {
      throw new SyntaxError(at, "this is a curly quote; write a straight one, or none");
    } else if (!isAt(QUOTE)) {
      return runUpTo(end);
    }
    String quote = text.substring(at, at + 1);
    int close = text.indexOf(quote, at + 1);
    while (close >= 0 && text.startsWith(quote, close + 1)) {
      close = text.indexOf(quote, close + 2);
    }
    if (close < 0) {
      throw new SyntaxError(at, "this quote is never closed; end it with " + quote);
    }
    String content = text.substring(at + 1, close).replace(quote + quote, quote);
    at = close + 1;
    return content;
  }

  private String runUpTo(CharMatcher end) {
    int start = at;
    int found = end.indexIn(text, start);
    at = found < 0 ? text.length() : found;
    return text.substring(start, at);
  }

  private boolean isAt(CharMatcher kind) {
    return at < text.length() && kind.matches(text.charAt(at));
  }

  private boolean skip(char symbol) {
    boolean found = skipSpaces() < text.length() && text.charAt(at) == symbol;
    at += found ? 1 : 0;
    return found;
  }

  private int skipSpaces() {
    while (isAt(SPACE)) {
      at++;
    }
    return at;
  }

  private SyntaxError expected(String expectation, String advice) {
    int start = at;
    String found = at == text.length() ? "the end" : Scalars.shown(runUpTo(SPACE));
    return new SyntaxError(start, "expected " + expectation + ", but found " + found + advice);
  }
}
