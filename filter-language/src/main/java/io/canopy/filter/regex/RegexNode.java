package io.canopy.filter.regex;

import java.util.List;

/** A pattern, or a part of one. Only whether it is found counts, so it has no groups or greed. */
public abstract sealed class RegexNode {
  /** About how many instructions it takes, with each repeat written out. */
  final long steps;

  private RegexNode(long steps) {
    this.steps = steps;
  }

  private static long stepsOf(List<RegexNode> nodes) {
    return nodes.stream().mapToLong(node -> node.steps).sum();
  }

  /** One code point of a set. */
  static final class One extends RegexNode {
    final CodePoints set;

    One(CodePoints set) {
      super(1);
      this.set = set;
    }
  }

  /** No text, but a place of some kind. */
  static final class At extends RegexNode {
    final Anchor anchor;

    At(Anchor anchor) {
      super(1);
      this.anchor = anchor;
    }
  }

  static final class InTurn extends RegexNode {
    final List<RegexNode> parts;

    InTurn(List<RegexNode> parts) {
      super(Math.max(1, stepsOf(parts)));
      this.parts = parts;
    }
  }

  static final class Either extends RegexNode {
    final List<RegexNode> options;

    Either(List<RegexNode> options) {
      super(stepsOf(options) + options.size() - 1);
      this.options = options;
    }
  }

  static final class Repeat extends RegexNode {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    final RegexNode body;
    final int least;
    final int most;

    Repeat(RegexNode body, int least, int most) {
      super(
          most == UNBOUNDED
              ? Math.max(1, least) * body.steps + 1
              : Math.max(1, most) * body.steps + most - least);
      this.body = body;
      this.least = least;
      this.most = most;
    }
  }
}
