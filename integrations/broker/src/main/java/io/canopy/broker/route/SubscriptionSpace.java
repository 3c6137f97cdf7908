package io.canopy.broker.route;

import io.canopy.broker.metric.Metric;
import io.canopy.broker.metric.Metrics;
import io.canopy.broker.stomp.StompException;
import io.canopy.filter.Filter;
import io.canopy.routing.thin.Specification;

/**
 * Counts what topics, subscriptions and the links' filters take against a total. The sizes are
 * estimates, which are a little above what each takes in a topic with a table. For the thread that
 * changes the tables.
 */
public final class SubscriptionSpace {
  /** An empty routing table. */
  static final int TABLE = 4096;

  private static final int SUBSCRIPTION = 700;
  private static final int CONJUNCTION = 900;
  private static final int CONDITION = 120;
  private static final int CHARACTER = 4;
  private static final int THINNING = 16_384;

  /** What each link keeps of a filter that it is told. */
  private static final int TOLD = 160;

  /** Other routers have taken their subscriptions already, so they may pass the total by a part. */
  private static final int PARTS_OF_THE_TOTAL = 4;

  private final long total;
  private final Metrics metrics;

  public SubscriptionSpace(long total, Metrics metrics) {
    this.total = total;
    this.metrics = metrics;
  }

  /** Returns the size of a subscription with a filter, and so many characters of names. */
  public static long sizeOf(Filter filter, int characters) {
    long size = SUBSCRIPTION + (long) CHARACTER * characters;
    return filter.equals(Filter.all())
        ? size
        : size
            + (long) CONJUNCTION * filter.conjunctions().size()
            + CONDITION * filter.size()
            + (long) CHARACTER * filter.toString().length();
  }

  /**
   * Returns the size of a thinned subscription. The keys that it remembers have their own limit.
   */
  public static long sizeOf(Specification thinning, int characters) {
    return THINNING + sizeOf(thinning.selector(), characters);
  }

  /** Counts a client's change, or throws {@link StompException} if it grows past the total. */
  public void take(long bytes) {
    take(bytes, 0, "subscription");
  }

  void takeForLink(long bytes) {
    take(bytes, total / PARTS_OF_THE_TOTAL, "link's filters");
  }

  private void take(long bytes, long headroom, String what) {
    long told =
        TOLD
            * metrics.get(Metric.LINKS)
            * (metrics.get(Metric.SUBSCRIPTIONS) + metrics.get(Metric.LINK_FILTERS));
    if (bytes > 0 && metrics.get(Metric.SUBSCRIPTION_BYTES) + told + bytes - headroom > total) {
      throw new StompException(
          "no room for this %s: the router's subscriptions are at their limit of %d bytes (--subscription-memory)"
              .formatted(what, total));
    }
    count(bytes);
  }

  /** Counts what cannot be refused. */
  public void count(long bytes) {
    metrics.add(Metric.SUBSCRIPTION_BYTES, bytes);
  }
}
