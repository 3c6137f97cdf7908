package io.canopy.filter.selector;

import static io.canopy.filter.formula.Containment.AROUND_OR_EQUAL;
import static io.canopy.filter.formula.Containment.INSIDE;
import static io.canopy.filter.formula.Containment.INSIDE_OR_EQUAL;

import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import io.canopy.filter.formula.Containment;
import io.canopy.filter.notation.Clause;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Network;
import io.canopy.filter.value.NetworkText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Writes a set of networks in few terms. From the leaves of the trie up, it describes both what is
 * in the set and what is not, each either directly or as a whole network less the other.
 */
final class NetworkPrinter {
  /**
   * So many levels of the trie with nothing in the set beside them are shortest as an exception.
   */
  private static final int LONG_WAY = 3;

  private static final Ordering<Cut> ORDER =
      Ordering.from((a, b) -> Cut.compare(Line.NETWORK, a, b));

  private final String name;
  private final ValueSet set;
  private final List<Interval> intervals;
  private final List<Cut> starts;

  private sealed interface Term {
    /** Returns how many networks it names. */
    int cost();
  }

  /** All that is inside a network, and the network itself unless {@code strictly}. */
  private record Subtree(Network top, boolean strictly) implements Term {
    @Override
    public int cost() {
      return 1;
    }
  }

  /** The networks on the way from one down to another, both included. */
  private record Path(Network top, Network bottom) implements Term {
    @Override
    public int cost() {
      return top.length() == 0 || top.isAddress() ? 1 : 2;
    }
  }

  /** A network and all inside it, less some terms. */
  private record Excepting(Network top, List<Term> exceptions, int cost) implements Term {}

  /** A network and all inside it: the terms for what is in the set, and those for what is not. */
  private record Described(List<Term> in, List<Term> out) {}

  NetworkPrinter(String name, ValueSet set) {
    this.name = name;
    this.set = set;
    this.intervals = set.intervals();
    this.starts = Lists.transform(intervals, Interval::lower);
  }

  Clause print() {
    List<Term> terms = new ArrayList<>(describe(Network.ALL_V4).in);
    terms.addAll(describe(Network.ALL_V6).in);
    return anyOf(terms);
  }

  private Described describe(Network network) {
    boolean held = set.holds(network);
    Interval subtree = Interval.under(Line.NETWORK, network);
    if (held ? set.encloses(subtree) : set.avoids(subtree)) {
      List<Term> whole =
          List.of(network.isAddress() ? new Path(network, network) : new Subtree(network, false));
      return held ? new Described(whole, List.of()) : new Described(List.of(), whole);
    }
    Network core = held ? network : aroundAllIn(subtree);
    if (core.length() >= network.length() + LONG_WAY) {
      List<Term> in = describe(core).in;
      return new Described(in, List.of(new Excepting(network, in, 1 + cost(in))));
    }
    Described lower = describe(network.lowerHalf());
    Described upper = describe(network.upperHalf());
    List<Term> strictlyInside = List.of(new Subtree(network, true));
    List<Term> in = join(network, held, lower.in, upper.in);
    List<Term> out = join(network, !held, lower.out, upper.out);
    if (lower.out.isEmpty() && upper.out.isEmpty()) {
      in = strictlyInside;
    } else if (lower.in.isEmpty() && upper.in.isEmpty()) {
      out = strictlyInside;
    }
    return new Described(shorter(network, in, out), shorter(network, out, in));
  }

  /** Returns the least network around the set's part of a subtree whose top is not in the set. */
  private Network aroundAllIn(Interval subtree) {
    Network around = (Network) starts.get(startsBefore(subtree.lower())).value();
    Cut end = ORDER.min(intervals.get(startsBefore(subtree.upper()) - 1).upper(), subtree.upper());
    while (ORDER.compare(end, Cut.past(Line.NETWORK, around)) > 0) {
      around = around.shortened(around.length() - 1);
    }
    return around;
  }

  private int startsBefore(Cut cut) {
    int found = Collections.binarySearch(starts, cut, ORDER);
    return found >= 0 ? found : ~found;
  }

  /** Joins the terms of two halves and, if it is included, the network that they make up. */
  private static List<Term> join(
      Network network, boolean included, List<Term> lower, List<Term> upper) {
    List<Term> terms = new ArrayList<>(lower);
    terms.addAll(upper);
    boolean onAPath = false;
    for (int i = 0; included && i < terms.size(); i++) {
      if (terms.get(i) instanceof Path path && path.top.length() == network.length() + 1) {
        terms.set(i, new Path(network, path.bottom));
        onAPath = true;
      }
    }
    if (included && !onAPath) {
      terms.add(0, new Path(network, network));
    }
    return terms;
  }

  private static List<Term> shorter(Network network, List<Term> direct, List<Term> opposite) {
    int cost = 1 + cost(opposite);
    return cost < cost(direct) ? List.of(new Excepting(network, opposite, cost)) : direct;
  }

  private static int cost(List<Term> terms) {
    int cost = 0;
    for (Term term : terms) {
      cost += term.cost();
    }
    return cost;
  }

  private Clause anyOf(List<Term> terms) {
    List<Clause> clauses = new ArrayList<>();
    for (Term term : terms) {
      clauses.add(clause(term));
    }
    return Clause.any(clauses);
  }

  private Clause clause(Term term) {
    if (term instanceof Subtree subtree) {
      return predicate(subtree.strictly ? INSIDE : INSIDE_OR_EQUAL, subtree.top);
    } else if (term instanceof Excepting rest) {
      return Clause.all(
          List.of(predicate(INSIDE_OR_EQUAL, rest.top), anyOf(rest.exceptions).negated()));
    }
    Path path = (Path) term;
    Clause below = predicate(INSIDE_OR_EQUAL, path.top);
    Clause above = predicate(AROUND_OR_EQUAL, path.bottom);
    if (path.top.isAddress()) {
      return below;
    }
    return path.top.length() == 0 ? above : Clause.all(List.of(below, above));
  }

  private Clause predicate(Containment containment, Network network) {
    return Clause.of(name + " " + containment.symbol() + " '" + NetworkText.print(network) + "'");
  }
}
