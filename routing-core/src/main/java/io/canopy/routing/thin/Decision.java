package io.canopy.routing.thin;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;

/**
 * The paper's second stage: picks the tuples of one batch.
 *
 * <p>Serving every set with the fewest tuples is the hitting-set problem, which is NP-hard. But the
 * sets of DC filters on one stream are intervals, and for those a greedy sweep is exact: the
 * interval that ends first must be pierced somewhere, and its last tuple lies in every other
 * interval that any of its tuples lies in. All other batches go to {@link UtilityRule}.
 *
 * <p>Every set holds the tuples that its application would pick alone, even where a batch cuts it
 * short. So the self-interested choice is always one way to serve a batch: the sweep cannot do
 * worse, and it takes the place of a heuristic's choice that does.
 */
final class Decision {
  private final List<ApplicationState> applications;
  private final int tuples;

  /** Random samples depend on this alone, so that a run can be repeated. */
  private final long seed;

  Decision(List<ApplicationState> applications, int tuples, long batchNumber) {
    this.applications = applications;
    this.tuples = tuples;
    this.seed = HashCommon.murmurHash3(batchNumber);
  }

  BatchPicks by(Strategy strategy) {
    if (strategy == Strategy.SELF_INTERESTED) {
      return alone();
    } else if (strategy == Strategy.FEWEST
        && applications.stream().allMatch(ApplicationState::hasOnlyIntervals)) {
      return pierce();
    }
    BatchPicks shared = new UtilityRule(applications, tuples, strategy, seed).pick();
    int sent = shared.tuplesSent();
    // No choice sends fewer tuples than one application is owed.
    if (applications.stream().anyMatch(application -> application.sets.owedInAll() == sent)) {
      return shared;
    }
    BatchPicks alone = alone();
    return sent <= alone.tuplesSent() ? shared : alone;
  }

  private BatchPicks alone() {
    BatchPicks picks = new BatchPicks(tuples, applications.size());
    for (int index = 0; index < applications.size(); index++) {
      ApplicationState application = applications.get(index);
      application.sets.pickAlone(picks, index, seed + application.serial);
    }
    return picks;
  }

  /** Takes time linear in the tuples and the sets, with no sorting. */
  private BatchPicks pierce() {
    // For each position, one past the latest start of an interval that ends there.
    int[] at = new int[tuples];
    for (ApplicationState application : applications) {
      CandidateSets sets = application.sets;
      for (int set = 0; set < sets.count(); set++) {
        int last = sets.lastPosition(set);
        at[last] = Math.max(at[last], sets.firstPosition(set) + 1);
      }
    }
    // The sweep replaces that with the tuple that serves the intervals that end there.
    int pierced = -1;
    for (int position = 0; position < tuples; position++) {
      pierced = at[position] - 1 > pierced ? position : pierced;
      at[position] = pierced;
    }
    BatchPicks picks = new BatchPicks(tuples, applications.size());
    for (int index = 0; index < applications.size(); index++) {
      CandidateSets sets = applications.get(index).sets;
      for (int set = 0; set < sets.count(); set++) {
        picks.add(at[sets.lastPosition(set)], index);
      }
    }
    return picks;
  }
}
