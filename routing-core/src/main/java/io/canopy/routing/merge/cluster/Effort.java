package io.canopy.routing.merge.cluster;

/**
 * How hard imperfect merging tries.
 *
 * @param steps how far along each curve partners are looked for, on either side
 * @param strangers how many clusters from anywhere are looked at beside those
 * @param finalists how many of them are weighed with the whole estimate
 * @param contentment the part of the usual price at which a pair is good enough to weigh no other
 * @param reviews how many reviews each input pays for, when it comes or goes
 * @param inBulk whether all inputs come at once, so that every cluster can look for a partner
 *     before any merge is chosen
 */
public record Effort(
    int steps, int strangers, int finalists, double contentment, double reviews, boolean inBulk) {
  /** For a table, whose changes must be quick. */
  public static final Effort LIVE = new Effort(2, 3, 3, 0.5, 0.1, false);

  /** For a table that learns, whose mergers are made blind and must be moved when it sees more. */
  public static final Effort LEARNING = new Effort(4, 8, 5, 0.2, 0.1, false);

  /** For a whole set at once. Its reviews are those of the refresh that follows. */
  private static final Effort THOROUGH = new Effort(5, 10, 5, 0, 0, true);

  /** For a set of more filters than this, weighing so many pairs would take minutes. */
  private static final int LARGE_SET = 20_000;

  private static final Effort BRISK = new Effort(1, 2, 1, 0, 0, true);

  /** Returns the effort for a whole set of so many filters. */
  public static Effort forSetOf(int filters) {
    return filters > LARGE_SET ? BRISK : THOROUGH;
  }

  /** Tells whether a set is small enough to be reviewed once it has been merged. */
  public boolean reviewsSet() {
    return equals(THOROUGH);
  }
}
