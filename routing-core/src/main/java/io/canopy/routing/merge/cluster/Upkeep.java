package io.canopy.routing.merge.cluster;

/**
 * The work that can wait: looking for pairs ahead of need, keeping a little room free, and reviews.
 * Changes pay for it, as do the events that a table learns from, and it stops before an update gets
 * large.
 */
final class Upkeep {
  /** It stops once it has added or removed this many filters, beyond one for each of the change. */
  private static final int SMALL_UPDATE = 10;

  /** One change makes no more reviews than this, beyond those that it pays for itself. */
  private static final int MOST_REVIEWS = 40;

  /** The searches that a change pays for: until the budget first binds, and after. */
  private static final double CATCHING_UP = 8;

  private static final double KEEPING_UP = 0.1;

  /** While there is room to spare, a change pays for so many reviews, which hand it back. */
  private static final double RESTORING = 2;

  /** Each event that the estimate learns from pays for so many. */
  private static final double REVIEWS_FOR_A_LESSON = 1;

  /** A change makes one of those, and one more for every so many events between two changes. */
  private static final int EVENTS_FOR_HASTE = 8;

  /** A refresh makes so many for each input, but no more than so many for each cluster. */
  private static final int REVIEWS_FOR_AN_INPUT = 2;

  private static final int REVIEWS_FOR_A_CLUSTER = 32;

  /** Reviews that are paid for and not made pile up to at most so many for each input. */
  private static final int MOST_SAVED_UP = 4;

  /** The review of a large cluster counts as one for every so many members. */
  private static final double MEMBERS_IN_A_REVIEW = 16;

  private final Clusters clusters;
  private final Space space;
  private final Greedy greedy;
  private final Reviewer reviewer;
  private final Steering steering;
  private double searchesDue;
  private double reviewsDue;
  private long lessons;
  private long changesSinceLesson;
  private int pace = 1;

  Upkeep(Clusters clusters, Space space, Greedy greedy, Reviewer reviewer, Steering steering) {
    this.clusters = clusters;
    this.space = space;
    this.greedy = greedy;
    this.reviewer = reviewer;
    this.steering = steering;
    this.lessons = steering.traffic().lessons();
  }

  /** Does what a change of so many inputs pays for. */
  void after(int changes) {
    int mostChanged = space.changed() + SMALL_UPDATE + changes;
    if (space.isTight() && !steering.effort().inBulk() && greedy.canSearch()) {
      prepare(changes, mostChanged);
    }
    long learnt = steering.traffic().lessons() - lessons;
    lessons += learnt;
    changesSinceLesson++;
    if (learnt > 0) {
      pace = (int) Math.min(MOST_REVIEWS, 1 + learnt / changesSinceLesson / EVENTS_FOR_HASTE);
      changesSinceLesson = 0;
    }
    double paid =
        changes * (space.hasToSpare(space.of(0)) ? RESTORING : steering.effort().reviews());
    reviewsDue =
        Math.min(
            reviewsDue + paid + learnt * REVIEWS_FOR_A_LESSON,
            (double) MOST_SAVED_UP * space.inputs());
    if (steering.rate() > 0 && (changes > 0 || learnt > 0)) {
      reviewer.checkRate();
    }
    review(mostChanged, (long) paid + (changes == 0 ? MOST_REVIEWS : pace));
    if (reviewsDue >= MOST_REVIEWS) {
      steering.traffic().postpone();
    }
  }

  private void prepare(int changes, int mostChanged) {
    searchesDue +=
        changes
            * (clusters.forced.size() == 0 && 2 * clusters.unpaired.size() > clusters.size()
                ? CATCHING_UP
                : KEEPING_UP);
    greedy.pairWaiting((int) searchesDue);
    searchesDue %= 1;
    for (int i = 0;
        i < SMALL_UPDATE * changes
            && space.lacksSlack()
            && clusters.size() > 1
            && space.changed() < mostChanged;
        i++) {
      greedy.squeeze();
    }
    greedy.settle();
  }

  /** Reviews as much as a refresh may, however large the update gets. */
  void reviewAll() {
    reviewsDue =
        Math.min(
            (double) REVIEWS_FOR_AN_INPUT * space.inputs(),
            (double) REVIEWS_FOR_A_CLUSTER * clusters.size());
    review(Integer.MAX_VALUE, Long.MAX_VALUE);
  }

  private void review(int mostChanged, long mostReviews) {
    for (long made = 0;
        made < mostReviews
            && reviewsDue > 0
            && clusters.forced.size() > 0
            && space.changed() < mostChanged;
        made++) {
      Cluster cluster = reviewer.choose();
      reviewsDue -= Math.max(1, cluster.size() / MEMBERS_IN_A_REVIEW);
      reviewer.review(cluster);
      greedy.settle();
    }
    reviewsDue = clusters.forced.size() == 0 ? 0 : reviewsDue;
    greedy.tidy();
  }
}
