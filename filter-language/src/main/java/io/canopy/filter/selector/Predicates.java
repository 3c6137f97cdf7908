package io.canopy.filter.selector;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Containment;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.notation.SyntaxError;
import io.canopy.filter.selector.Phrase.Claim;
import io.canopy.filter.selector.Phrase.Term;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what can follow a value and make it a condition: a comparison, IS, BETWEEN, IN or LIKE. */
final class Predicates {
  private static final Map<String, Relation> RELATIONS =
      Maps.uniqueIndex(List.of(Relation.values()), Relation::symbol);
  private static final Map<String, Containment> CONTAINMENTS =
      Maps.uniqueIndex(List.of(Containment.values()), Containment::symbol);

  private final Tokens tokens;
  private final Typing typing;
  private final Supplier<Phrase> operands;

  Predicates(Tokens tokens, Typing typing, Supplier<Phrase> operands) {
    this.tokens = tokens;
    this.typing = typing;
    this.operands = operands;
  }

  /** Returns the predicate on a subject, or the subject itself if none follows. */
  Phrase after(Phrase subject) {
    Relation relation = tokens.skipOneOf(RELATIONS);
    if (relation != null) {
      return typing.compare(subject, relation, operands.get());
    }
    Proposition predicate = tokens.skip("IS") ? is(subject) : negatable(subject);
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
    } else if (negated) {
      throw tokens.expected(
          "BETWEEN, IN, LIKE or ILIKE", tokens.current().is("NULL") ? "; write IS NOT NULL" : "");
    }
    Containment containment = tokens.skipOneOf(CONTAINMENTS);
    return containment == null ? null : network(subject, containment);
  }

  private Proposition is(Phrase subject) {
    Name name = typing.attribute(subject, "IS", Line.PRESENCE);
    boolean negated = tokens.skip("NOT");
    if (!tokens.current().is("NULL") && !tokens.current().isWord("MISSING")) {
      throw tokens.expected("NULL or MISSING", "; to compare, write " + (negated ? "<>" : "="));
    }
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
