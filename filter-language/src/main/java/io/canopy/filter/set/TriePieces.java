package io.canopy.filter.set;

import io.canopy.filter.value.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Says a set of suffixes, or of texts and prefixes without case, in pieces that a pattern can. Its
 * cuts name nodes of a trie. Each node whose subtree is in the set becomes a piece, less the nodes
 * just under it that are not.
 */
public final class TriePieces {
  /** A place on the line, or all that start with it. If it is negated, all other texts. */
  public record Piece(Line line, String place, boolean isPrefix, boolean negated) {
    /** Returns the pattern, as the tokens of a {@link Glob}. */
    public IntStream tokens() {
      IntStream text = (line.isReversed() ? Texts.reverse(place) : place).codePoints();
      IntStream rest = isPrefix ? IntStream.of(Glob.ANY) : IntStream.empty();
      return line.isReversed() ? IntStream.concat(rest, text) : IntStream.concat(text, rest);
    }
  }

  /** A subtree, and the pieces that describe it if it is in the set. */
  private record Region(String prefix, boolean inside, List<Piece> pieces) {}

  private final Line line;
  private final List<List<Piece>> alternatives = new ArrayList<>();

  private TriePieces(Line line) {
    this.line = line;
  }

  /** Returns alternatives. A text is in the set if it is in all pieces of one of them. */
  public static List<List<Piece>> of(ValueSet set) {
    TriePieces found = new TriePieces(set.view().line());
    Deque<Region> enclosing = new ArrayDeque<>(List.of(new Region("", false, List.of())));
    for (String node : nodes(set)) {
      while (!node.startsWith(enclosing.element().prefix)) {
        enclosing.pop();
      }
      boolean subtreeInside = set.holdsJustBefore(Cut.past(found.line, node));
      if (subtreeInside != enclosing.element().inside) {
        enclosing.push(new Region(node, subtreeInside, found.add(node, true, enclosing.element())));
      }
      if (set.holds(node) != subtreeInside) {
        found.add(node, false, enclosing.element());
      }
    }
    return found.alternatives;
  }

  /** Adds an exception to a region that is inside, or else a new alternative, which it returns. */
  private List<Piece> add(String node, boolean prefix, Region region) {
    List<Piece> pieces = region.inside ? region.pieces : new ArrayList<>();
    // The root has a cut under it, and so an exception, which says "any text" already.
    if (!(prefix && node.isEmpty())) {
      pieces.add(new Piece(line, node, prefix, region.inside));
    }
    if (!region.inside) {
      alternatives.add(pieces);
    }
    return pieces;
  }

  /** Returns the root and the text of each cut, each before those that extend it. */
  private static Set<String> nodes(ValueSet set) {
    Set<String> nodes = new TreeSet<>(Texts::compare);
    nodes.add("");
    for (Interval interval : set.intervals()) {
      nodes.add((String) interval.lower().value());
      nodes.add((String) interval.upper().value());
    }
    return nodes;
  }
}
