package io.canopy.filter.selector;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.formula.Proposition;
import io.canopy.filter.formula.Relation;
import io.canopy.filter.notation.Vocabulary;
import io.canopy.filter.selector.Phrase.Claim;
import io.canopy.filter.selector.Phrase.Term;
import io.canopy.filter.set.Line;
import io.canopy.filter.value.SyntaxError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each phrase is of the kind that its place needs, and that the vocabulary allows it.
 */
final class Typing {
  private final Vocabulary vocabulary;
  private final Doubts doubts;

  Typing(Vocabulary vocabulary, Doubts doubts) {
    this.vocabulary = vocabulary;
    this.doubts = doubts;
  }

  /** Returns a phrase as a condition, which a boolean literal or an attribute also is. */
  Claim claim(Phrase phrase) {
    if (phrase instanceof Claim claim) {
      return claim;
    }
    Term term = (Term) phrase;
    if (term.literal() instanceof Boolean truth) {
      return new Claim(term.start(), new Proposition.Constant(truth));
    } else if (term.expression() instanceof Expression.Attribute) {
      return compare(term, Relation.EQUAL, new Term(term.start(), new Expression.Literal(true)));
    }
    throw new SyntaxError(
        term.start(), "this is a value where a condition is needed; compare it with something");
  }

  static Term term(Phrase phrase) {
    if (phrase instanceof Term term) {
      return term;
    }
    throw new SyntaxError(phrase.start(), "this is a condition where a value is needed");
  }

  /** Returns a phrase as an operand of arithmetic. */
  Expression number(Phrase phrase) {
    Term term = term(phrase);
    if (term.line() != Line.NUMBER && term.line() != Line.PRESENCE) {
      throw new SyntaxError(term.start(), "arithmetic needs numbers, and this is none");
    }
    allow(term, Line.NUMBER, null);
    return term.expression();
  }

  /** Returns the name on the left of an operator that takes nothing else there. */
  Name attribute(Phrase phrase, String operator, Line line) {
    if (phrase instanceof Term term
        && term.expression() instanceof Expression.Attribute attribute) {
      allow(term, line, null);
      return attribute.name();
    }
    throw new SyntaxError(phrase.start(), operator + " needs the name of an attribute on its left");
  }

  Claim compare(Phrase left, Relation relation, Phrase right) {
    if (left instanceof Term a && right instanceof Term b) {
      allowComparing(a, relation, b);
      return new Claim(a.start(), Proposition.compare(a.expression(), relation, b.expression()));
    }
    Claim a = claim(left);
    Claim b = claim(right);
    if (relation.isOrder() || a.doubled() || b.doubled()) {
      throw new SyntaxError(
          a.start(), "conditions can be compared only with = or <>, and only once");
    }
    boolean equal = relation == Relation.EQUAL;
    Proposition ifTrue = new Proposition.Joined(true, List.of(is(left, true), is(right, equal)));
    Proposition ifFalse = new Proposition.Joined(true, List.of(is(left, false), is(right, !equal)));
    return new Claim(a.start(), new Proposition.Joined(false, List.of(ifTrue, ifFalse)), true);
  }

  /** Returns IS TRUE or IS FALSE. */
  Proposition surely(Phrase phrase, boolean truth) {
    claim(phrase); // Refuses a value that cannot be a condition.
    return new Proposition.Surely(is(phrase, truth));
  }

  /** Returns that a phrase has a truth value. An attribute of another type has neither. */
  private static Proposition is(Phrase phrase, boolean truth) {
    if (phrase instanceof Claim claim) {
      return truth ? claim.proposition() : new Proposition.Not(claim.proposition());
    }
    return Proposition.compare(
        ((Term) phrase).expression(), Relation.EQUAL, new Expression.Literal(truth));
  }

  void allowComparing(Term a, Relation relation, Term b) {
    if (relation.isOrder() && (a.line() == Line.BOOLEAN || b.line() == Line.BOOLEAN)) {
      int start = a.line() == Line.BOOLEAN ? a.start() : b.start();
      throw new SyntaxError(start, "TRUE and FALSE have no order; compare them with = or <>");
    }
    allow(a, b.line(), relation.isOrder() ? null : b.literal());
    allow(b, a.line(), relation.isOrder() ? null : a.literal());
    doubts.sawComparison(a, relation, b);
  }

  private void allow(Term term, Line line, @Nullable Object sought) {
    if (term.expression() instanceof Expression.Attribute attribute) {
      String objection = vocabulary.objection(attribute.name().text(), line, sought);
      if (objection != null) {
        throw new SyntaxError(term.start(), objection);
      }
    }
  }
}
