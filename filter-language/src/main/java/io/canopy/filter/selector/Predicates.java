package io.canopy.filter.selector;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Containment;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.selector.Phrase.Claim;
import io.canopy.filter.selector.Phrase.Term;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import io.canopy.filter.value.SyntaxError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads what can follow a value and make it a condition: a comparison, IS, BETWEEN, IN or a
 * pattern.
 */
final class Predicates {
  private static final Map<String, Relation> RELATIONS =
      Maps.uniqueIndex(List.of(Relation.values()), Relation::symbol);
  private static final Map<String, Containment> CONTAINMENTS =
      Maps.uniqueIndex(List.of(Containment.values()), Containment::symbol);

  private final Tokens tokens;
  private final Typing typing;
  private final Doubts doubts;
  private final Supplier<Phrase> operands;

  Predicates(Tokens tokens, Typing typing, Doubts doubts, Supplier<Phrase> operands) {
    this.doubts = doubts;
    this.tokens = tokens;
    this.typing = typing;
    this.operands = operands;
  }

  /** Returns the predicate on a subject, or the subject itself if none follows. */
  Phrase after(Phrase subject) {
    Phrase phrase = beforeIs(subject);
    return tokens.skip("IS")
        ? new Claim(phrase.start(), is(phrase), phrase instanceof Claim claim && claim.doubled())
        : phrase;
  }

  private Phrase beforeIs(Phrase subject) {
    Relation relation = tokens.skipOneOf(RELATIONS);
    if (relation != null) {
      return typing.compare(subject, relation, operands.get());
    }
    Proposition predicate = negatable(subject);
    return predicate == null ? subject : new Claim(subject.start(), predicate);
  }

  private @Nullable Proposition negatable(Phrase subject) {
    boolean negated = tokens.skip("NOT");
    if (tokens.skip("BETWEEN")) {
      return between(Typing.term(subject), negated);
    } else if (tokens.skip("IN")) {
      return in(Typing.term(subject), negated);
    } else if (tokens.current().is("LIKE") || tokens.current().isWord("ILIKE")) {
      return like(subject, !tokens.take().is("LIKE"), negated);
    } else if (tokens.skipWord("REGEXP")) {
      Name name = typing.attribute(subject, "REGEXP", Line.TEXT);
      return member(name, tokens.takeString("a pattern", Regexp::parse).fitting(), negated);
    } else if (negated) {
      throw tokens.expected(
          "BETWEEN, IN, LIKE, ILIKE or REGEXP",
          tokens.current().is("NULL") ? "; write IS NOT NULL" : "");
    }
    Containment containment = tokens.skipOneOf(CONTAINMENTS);
    return containment == null ? null : network(subject, containment);
  }

  private Proposition is(Phrase subject) {
    boolean negated = tokens.skip("NOT");
    Token word = tokens.current();
    if (word.is("TRUE") || word.is("FALSE")) {
      return not(typing.surely(subject, tokens.take().is("TRUE")), negated);
    } else if (tokens.skipWord("DISTINCT")) {
      return not(same(subject), !negated);
    } else if (word.is("NULL") || word.isWord("MISSING")) {
      return absent(subject, negated);
    }
    throw tokens.expected(
        "NULL, MISSING, TRUE, FALSE or DISTINCT FROM",
        "; to compare, write " + (negated ? "<>" : "="));
  }

  private static Proposition not(Proposition condition, boolean negated) {
    return negated ? new Proposition.Not(condition) : condition;
  }

  /** Reads the rest of IS NOT DISTINCT FROM. */
  private Proposition same(Phrase subject) {
    if (!tokens.skipWord("FROM")) {
      throw tokens.expected("FROM");
    } else if (tokens.current().is("NULL")) {
      return absent(subject, false);
    }
    Term other = Typing.term(operands.get());
    if (other.literal() == null) {
      throw new SyntaxError(
          other.start(), "DISTINCT FROM takes a literal; a string needs 'single quotes'");
    }
    return new Proposition.Surely(
        typing.compare(Typing.term(subject), Relation.EQUAL, other).proposition());
  }

  private Proposition absent(Phrase subject, boolean negated) {
    Name name = typing.attribute(subject, "IS", Line.PRESENCE);
    ValueSet absent = tokens.take().is("NULL") ? ValueSet.NULL_OR_MISSING : ValueSet.ONLY_MISSING;
    return new Proposition.Is(name, negated ? absent.complement() : absent);
  }

  private Proposition between(Term subject, boolean negated) {
    Term low = Typing.term(operands.get());
    tokens.expect("AND", "the AND of BETWEEN");
    Term high = Typing.term(operands.get());
    typing.allowComparing(subject, Relation.AT_LEAST, low);
    typing.allowComparing(subject, Relation.AT_MOST, high);
    return Proposition.between(subject.expression(), low.expression(), high.expression(), negated);
  }

  private Proposition in(Term subject, boolean negated) {
    tokens.expect("(", "a list in round brackets");
    List<Object> literals = new ArrayList<>();
    do {
      Term element = Typing.term(operands.get());
      Object literal = element.literal();
      if (literal == null) {
        throw new SyntaxError(
            element.start(), "IN lists only literals; a string needs 'single quotes'");
      } else if (!literals.isEmpty() && element.line() != Line.of(literals.get(0))) {
        throw new SyntaxError(
            element.start(), "this list mixes types; write one list for each, joined with OR");
      }
      typing.allowComparing(subject, Relation.EQUAL, element);
      literals.add(literal);
    } while (tokens.skip(","));
    tokens.expect(")", "',' or ')'");

    if (subject.expression() instanceof Expression.Attribute attribute) {
      return member(
          attribute.name(), ValueSet.ofValues(Line.of(literals.get(0)), literals), negated);
    }
    Relation relation = negated ? Relation.UNEQUAL : Relation.EQUAL;
    return new Proposition.Joined(
        negated,
        Lists.transform(
            literals,
            value ->
                Proposition.compare(
                    subject.expression(), relation, new Expression.Literal(value))));
  }

  private Proposition like(Phrase subject, boolean ignoresCase, boolean negated) {
    Name name = typing.attribute(subject, ignoresCase ? "ILIKE" : "LIKE", Line.TEXT);
    for (TopicKind kind : ignoresCase ? new TopicKind[0] : TopicKind.values()) {
      if (tokens.skipWord(kind.name())) {
        Token string = tokens.current();
        TopicPattern topic = tokens.takeString("a pattern", text -> TopicPattern.parse(kind, text));
        doubts.sawTopic(string, topic);
        return member(name, topic.fitting(), negated);
      }
    }
    String pattern = tokens.takeString("a pattern").text();
    String escape = null;
    if (tokens.skip("ESCAPE")) {
      Token token = tokens.takeString("a character");
      escape = token.text();
      if (escape.codePointCount(0, escape.length()) != 1) {
        throw new SyntaxError(token.start(), "ESCAPE takes exactly one character");
      }
    }
    return member(name, Glob.parse(pattern, escape, ignoresCase).fitting(), negated);
  }

  private Proposition network(Phrase subject, Containment containment) {
    Name name = typing.attribute(subject, containment.symbol(), Line.NETWORK);
    Token text = tokens.takeString("a network");
    Network network = NetworkText.parse(text.text());
    if (network == null) {
      throw new SyntaxError(
          text.start(),
          text.describe() + " is not a network such as '10.0.0.0/8' or '2001:db8::/32'");
    }
    return new Proposition.Member(name, containment.valuesTo(network));
  }

  private static Proposition member(Name name, ValueSet values, boolean negated) {
    return new Proposition.Member(name, negated ? values.restOfType() : values);
  }
}
