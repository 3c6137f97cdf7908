package io.canopy.routing.thin;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.Limits;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.value.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and writes the line of a specification. Its selector is left to {@link Filter}. */
final class SpecificationText {
  /** A quoted name, a bare word or number, any other character, or nothing at the end. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "[\\s\\p{Z}]*+((?:[uU]&)?(?:\"[^\"]*+\")++|[^\\s\\p{Z},()\"'‘’“”]++|.|)", Pattern.DOTALL);

  private static final Pattern CLAUSE = Pattern.compile("(?i)(?:BY|TIME)\\s");
  private static final CharMatcher PUNCTUATION = CharMatcher.anyOf(",()\"'‘’“”");
  private static final int LONGEST_SHOWN = 40;

  private final String text;
  private final Limits limits;
  private final Matcher tokens;
  private Token current = new Token("", 0, 0);

  private record Token(String text, int start, int end) {
    boolean is(String word) {
      return Ascii.equalsIgnoreCase(text, word);
    }

    boolean isValue() {
      return !PUNCTUATION.matchesAllOf(text) || text.length() > 1;
    }
  }

  SpecificationText(String text, Limits limits) {
    this.text = text;
    this.limits = limits;
    this.tokens = TOKEN.matcher(text);
  }

  static String print(Need need) {
    return Stream.concat(
            need.attributes().stream().map(Literals::name),
            need.numbers().stream().map(Need::print))
        .collect(joining(", ", need.kind() + "(", ")"));
  }

  Specification read() {
    int longest = limits.maxFilterLength();
    if (text.length() > longest) {
      throw new FilterException(
          text,
          longest,
          "the specification is longer than the limit of " + longest + " characters");
    }
    take();
    Specification read = new Specification(need());
    while (!current.is("")) {
      Token keyword = take();
      if (keyword.is("WHERE")) {
        return read.where(selector(keyword.end()));
      } else if (keyword.is("BY") && read.key().isEmpty()) {
        read = read.by(name(take()));
      } else if (keyword.is("TIME") && read.time().isEmpty()) {
        read = timed(read, keyword, name(take()));
      } else {
        throw expected("one BY, one TIME, WHERE or the end", keyword);
      }
    }
    return read;
  }

  private Need need() {
    Token word = take();
    Kind kind =
        Kind.WRITTEN.stream()
            .filter(known -> word.is(known.name()))
            .findFirst()
            .orElseThrow(() -> expected("a kind of filter (DC1, DC2, DC3, EUCLIDEAN or SS)", word));
    List<Token> arguments = arguments(kind);
    int names = arguments.size() - kind.parameters().size();
    if (names < 1 || (names > 1 && !kind.takesSeveralAttributes())) {
      throw mistake(
          word,
          "write %s; this has %s %s"
              .formatted(
                  kind.signature(),
                  arguments.size(),
                  arguments.size() == 1 ? "argument" : "arguments"));
    }
    List<String> attributes = arguments.subList(0, names).stream().map(this::name).toList();
    double[] numbers = new double[kind.parameters().size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = number(arguments.get(names + i), kind.parameters().get(i));
    }
    try {
      return kind == Kind.SS
          ? new Need.Sample(attributes.get(0), numbers[0], numbers[1], numbers[2], numbers[3])
          : new Need.Change(kind, attributes, numbers[0], numbers[1]);
    } catch (Need.RangeException outside) {
      throw mistake(arguments.get(names + outside.parameter), String.valueOf(outside.getMessage()));
    }
  }

  private List<Token> arguments(Kind kind) {
    if (!current.is("(")) {
      throw expected("'(', as in " + kind.signature(), current);
    }
    List<Token> arguments = new ArrayList<>();
    do {
      take();
      arguments.add(value(take(), "an argument of " + kind.signature()));
    } while (current.is(","));
    if (!current.is(")")) {
      throw expected("',' or ')'", current);
    }
    take();
    return arguments;
  }

  private String name(Token token) {
    String written = value(token, "an attribute").text();
    if (Numbers.parse(written) != null) {
      throw expected("an attribute", token);
    } else if (!written.endsWith("\"")) {
      return written;
    }
    try {
      return Filter.parse(written + " IS NULL", limits).attributes().iterator().next();
    } catch (FilterException badEscape) {
      throw mistake(token, badEscape.reason());
    }
  }

  private Token value(Token token, String expectation) {
    if (token.isValue()) {
      return token;
    }
    throw CharMatcher.anyOf(",()").matchesAllOf(token.text())
        ? expected(expectation, token)
        : mistake(token, "a name stands bare, or between two straight \"double quotes\"");
  }

  private double number(Token token, String parameter) {
    Number number = Numbers.parse(token.text());
    if (number == null) {
      throw expected("a number for " + parameter, token);
    }
    return number.doubleValue();
  }

  private Specification timed(Specification read, Token keyword, String attribute) {
    try {
      return read.timedBy(attribute);
    } catch (IllegalArgumentException useless) {
      throw mistake(keyword, String.valueOf(useless.getMessage()));
    }
  }

  private Filter selector(int start) {
    if (current.is("")) {
      throw expected("a selector", current);
    }
    try {
      return Filter.parse(text.substring(start), limits);
    } catch (FilterException mistake) {
      int index = start + Internals.offsetOf(mistake);
      boolean isClause = CLAUSE.matcher(text).region(index, text.length()).lookingAt();
      throw new FilterException(
          text, index, mistake.reason() + (isClause ? "; BY and TIME go before WHERE" : ""));
    }
  }

  /** Returns the token at hand, and moves on. */
  private Token take() {
    Token taken = current;
    if (tokens.region(taken.end(), text.length()).lookingAt()) {
      current = new Token(tokens.group(1), tokens.start(1), tokens.end());
    }
    return taken;
  }

  private FilterException expected(String expectation, Token found) {
    String shown =
        found.is("") ? "the end" : "'" + Ascii.truncate(found.text(), LONGEST_SHOWN, "...") + "'";
    return mistake(found, "expected " + expectation + ", but found " + shown);
  }

  private FilterException mistake(Token token, String reason) {
    return new FilterException(text, token.start(), reason);
  }
}
