package io.canopy.broker.route;

import static java.util.Comparator.comparingLong;

import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.StompException;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One connection between two routers, as every router knows it.
 *
 * @param rank its age: higher than that of every edge that either end knew of when it came up
 * @param number distinguishes the connections that one router has dialled
 */
public record Edge(long rank, String dialler, long number, String acceptor) {
  /** The order in which edges are taken into the tree: the older first. */
  static final Comparator<Edge> SENIORITY =
      comparingLong(Edge::rank).thenComparing(Edge::dialler).thenComparingLong(Edge::number);

  private static final Pattern TEXT = Pattern.compile("(\\d{1,18})/(\\w+)/(\\d{1,18})/(\\w*)");

  /** Reads what {@link #toString} wrote. The acceptor is empty until it has answered. */
  public static Edge parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (!parts.matches()) {
      throw new StompException(Frame.quote(text) + " names no link");
    }
    return new Edge(
        Long.parseLong(parts.group(1)),
        parts.group(2),
        Long.parseLong(parts.group(3)),
        parts.group(4));
  }

  @Override
  public String toString() {
    return rank + "/" + dialler + "/" + number + "/" + acceptor;
  }
}
