package io.canopy.filter.selector;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.canopy.filter.formula.Arithmetic;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.notation.PlainNames;
import io.canopy.filter.notation.Vocabulary;
import io.canopy.filter.selector.Phrase.Claim;
import io.canopy.filter.selector.Phrase.Term;
import io.canopy.filter.selector.Token.Kind;
import io.canopy.filter.value.SyntaxError;
import io.canopy.filter.value.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a selector by recursive descent. From loosest to tightest: OR, AND, NOT, the predicates,
 * sums, products, signs. It loops over runs of one operator, and recurses only on brackets.
 */
public final class Parser {
  private static final Map<String, Arithmetic> OPERATIONS =
      Maps.uniqueIndex(List.of(Arithmetic.values()), Arithmetic::symbol);
  private static final Map<String, Arithmetic> ADDITIVE =
      Map.copyOf(Maps.filterValues(OPERATIONS, Arithmetic::isAdditive));
  private static final Map<String, Arithmetic> MULTIPLICATIVE =
      Map.copyOf(Maps.filterValues(OPERATIONS, operation -> !operation.isAdditive()));
  private static final Expression ZERO = new Expression.Literal(0L);

  /**
   * A level of brackets takes up to a dozen frames, and 500 such levels overflow a default stack.
   * Brackets below this level are therefore read ahead, innermost first, with no recursion.
   */
  private static final int DEEPEST_RECURSION = 32;

  private final Tokens tokens;
  private final Typing typing;
  private final Predicates predicates;
  private final Doubts doubts;

  /** For each bracket that was read ahead, by its start: what reading it at its turn would do. */
  private final Map<Integer, Supplier<Phrase>> ahead = new HashMap<>();

  private Parser(String text, Vocabulary vocabulary, int maxDepth, Doubts doubts) {
    this.doubts = doubts;
    tokens = new Tokens(text, maxDepth);
    typing = new Typing(vocabulary, doubts);
    predicates = new Predicates(tokens, typing, doubts, () -> chain(true));
  }

  /** Reads a whole selector, or throws {@link SyntaxError}. A blank one is TRUE. */
  public static Proposition parse(String text, Vocabulary vocabulary, int maxDepth, Doubts doubts) {
    return new Parser(text, vocabulary, maxDepth, doubts).selector();
  }

  private Proposition selector() {
    if (tokens.current().kind() == Kind.END) {
      return new Proposition.Constant(true);
    }
    Phrase whole = junction(false);
    if (tokens.current().kind() != Kind.END) {
      throw tokens.expected("an operator or the end", Repairs.ofLeftover(tokens.current()));
    }
    doubts.sawAll();
    return typing.claim(whole).proposition();
  }

  private Phrase junction(boolean all) {
    String keyword = all ? "AND" : "OR";
    Phrase first = all ? negation() : junction(true);
    if (!tokens.current().is(keyword)) {
      return first;
    }
    List<Claim> parts = new ArrayList<>();
    boolean doubled = false;
    for (Phrase next = first; next != null; ) {
      Claim claim = typing.claim(next);
      parts.add(claim);
      doubled |= claim.doubled();
      next = !tokens.skip(keyword) ? null : all ? negation() : junction(true);
    }
    if (all) {
      doubts.sawAnd(parts);
    }
    return new Claim(
        first.start(),
        new Proposition.Joined(all, Lists.transform(parts, Claim::proposition)),
        doubled);
  }

  private Phrase negation() {
    int start = tokens.current().start();
    int count = 0;
    while (tokens.skip("NOT")) {
      count++;
    }
    Phrase phrase = predicates.after(chain(true));
    if (count == 0) {
      return phrase;
    }
    Claim claim = typing.claim(phrase);
    return count % 2 == 0
        ? claim
        : new Claim(start, new Proposition.Not(claim.proposition()), claim.doubled());
  }

  private Phrase chain(boolean additive) {
    Phrase first = additive ? chain(false) : signed();
    Arithmetic operation = operation(additive);
    if (operation == null) {
      return first;
    }
    List<Expression> operands = new ArrayList<>(List.of(typing.number(first)));
    List<Arithmetic> operations = new ArrayList<>();
    for (; operation != null; operation = operation(additive)) {
      operations.add(operation);
      operands.add(typing.number(additive ? chain(false) : signed()));
    }
    return new Term(first.start(), Expression.chain(operands, operations));
  }

  private @Nullable Arithmetic operation(boolean additive) {
    return tokens.skipOneOf(additive ? ADDITIVE : MULTIPLICATIVE);
  }

  private Phrase signed() {
    int start = tokens.current().start();
    Arithmetic sign = null;
    for (Arithmetic next; (next = operation(true)) != null; ) {
      sign =
          (sign == Arithmetic.MINUS) == (next == Arithmetic.MINUS)
              ? Arithmetic.PLUS
              : Arithmetic.MINUS;
    }
    Phrase operand = primary();
    return sign == null
        ? operand
        : new Term(start, Expression.chain(List.of(ZERO, typing.number(operand)), List.of(sign)));
  }

  private Phrase primary() {
    Token token = tokens.current();
    if (token.is("(")) {
      return bracketed();
    } else if (token.is("TRUE") || token.is("FALSE")) {
      return literal(tokens.take(), token.is("TRUE"));
    } else if (token.is("NULL")) {
      throw new SyntaxError(
          token.start(), "NULL is not a value to compare with; write IS NULL or IS NOT NULL");
    }
    return switch (token.kind()) {
      case NUMBER -> literal(token, Numerals.read(tokens.take()));
      case STRING -> literal(tokens.take(), token.text());
      case WORD, QUOTED_NAME -> named(tokens.take());
      case FIXED, END ->
          throw tokens.expected(
              "a name, a value or '('",
              PlainNames.RESERVED.contains(token.text())
                  ? "; as a name, it needs \"double quotes\""
                  : "");
    };
  }

  private Phrase bracketed() {
    if (tokens.depth() < DEEPEST_RECURSION) {
      tokens.enter(tokens.current());
      Phrase inside = insideBrackets();
      tokens.leave();
      return inside;
    }
    int start = tokens.current().start();
    if (!ahead.containsKey(start)) {
      ahead.clear();
      tokens.bracketsInsideOut().forEach(bracket -> ahead.put(bracket, readAhead(bracket)));
    }
    return requireNonNull(ahead.get(start)).get();
  }

  private Supplier<Phrase> readAhead(int start) {
    try {
      tokens.seek(start);
      Phrase inside = insideBrackets();
      int next = tokens.current().start();
      return () -> {
        tokens.seek(next);
        return inside;
      };
    } catch (SyntaxError mistake) {
      return () -> {
        throw mistake; // Only now: the text before it may hold an earlier one.
      };
    }
  }

  private Phrase insideBrackets() {
    tokens.take();
    Phrase inside = junction(false);
    if (!tokens.skip(")")) {
      throw tokens.expected("')'", Repairs.ofLeftover(tokens.current()));
    }
    return inside;
  }

  private Phrase named(Token word) {
    if (tokens.current().is("(")) {
      if (Functions.isFunction(word)) {
        return new Functions(tokens, typing).call(word);
      } else if (!word.isWord("EXISTS")) {
        throw new SyntaxError(word.start(), Repairs.ofFunction(word));
      }
      Phrase inside = bracketed();
      Claim claim = typing.claim(inside);
      doubts.sawExists(word, inside);
      return new Claim(
          word.start(), new Proposition.Somewhere(claim.proposition()), claim.doubled());
    }
    if (tokens.current().kind() == Kind.STRING
        && (word.isWord("DATE") || word.isWord("TIMESTAMP"))) {
      Token text = tokens.take();
      Instant time = Times.parse(text.text().strip());
      if (time == null) {
        throw new SyntaxError(
            text.start(),
            text.describe()
                + " is not a time; put the year first, as in '2024-03-01' or '2024-03-01T09:30:00Z'");
      }
      return literal(word, time);
    }
    doubts.sawName(word);
    return new Term(word.start(), new Expression.Attribute(tokens.name(word)));
  }

  private static Term literal(Token token, Object value) {
    return new Term(token.start(), new Expression.Literal(value));
  }
}
