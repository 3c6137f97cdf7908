package io.canopy.routing.thin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Serves candidate sets of any shape, in the order in which they end, each with its best tuples.
 *
 * <p>For {@link Strategy#UTILITY} the best have the highest group utility. For {@link
 * Strategy#FEWEST} they are those that are sent anyway, and utility counts only the sets that are
 * still to be served. With ties going to the latest tuple, that is the exact sweep of {@link
 * Decision} again wherever the sets are runs of one stream, as they are for each value of a shared
 * key. Strata come last there, since any tuple that the runs have picked will do for them.
 */
final class UtilityRule {
  private final List<ApplicationState> applications;
  private final boolean isFewest;
  private final SplittableRandom random;
  private final BatchPicks picks;
  private final int[] utility;

  /** The positions of the set at hand. */
  private final int[] members;

  /** How many of them have each score. */
  private final int[] withScore;

  /** A set, in a list of those that end at one position. */
  private record Ending(int application, int set, @Nullable Ending next) {}

  UtilityRule(List<ApplicationState> applications, int tuples, Strategy strategy, long seed) {
    this.applications = applications;
    this.isFewest = strategy == Strategy.FEWEST;
    this.random = new SplittableRandom(seed);
    this.picks = new BatchPicks(tuples, applications.size());
    this.utility = new int[tuples];
    this.members = new int[tuples];
    this.withScore = new int[2 * applications.size() + 2];
  }

  BatchPicks pick() {
    List<Ending> strata = new ArrayList<>();
    for (Ending first : countUtility()) {
      for (Ending ending = first; ending != null; ending = ending.next()) {
        if (isFewest && applications.get(ending.application()).sets.areStrata()) {
          strata.add(ending);
        } else {
          serve(ending);
        }
      }
    }
    strata.forEach(this::serve);
    return picks;
  }

  /** Returns the sets that are owed a tuple, by their last positions. */
  private @Nullable Ending[] countUtility() {
    @Nullable Ending[] endings = new Ending[utility.length];
    for (int index = 0; index < applications.size(); index++) {
      CandidateSets sets = applications.get(index).sets;
      for (int set = 0; set < sets.count(); set++) {
        if (sets.owed(set) > 0) {
          addUtility(sets.members(set, members), 1);
          endings[members[0]] = new Ending(index, set, endings[members[0]]);
        }
      }
    }
    return endings;
  }

  private void addUtility(int size, int change) {
    for (int i = 0; i < size; i++) {
      utility[members[i]] += change;
    }
  }

  private void serve(Ending ending) {
    CandidateSets sets = applications.get(ending.application()).sets;
    int size = sets.members(ending.set(), members);
    if (isFewest) {
      addUtility(size, -1);
    }
    if (sets.areStrata()) {
      pickSample(size, sets.owed(ending.set()), ending.application());
    } else {
      picks.add(latestOfTheBest(size), ending.application());
    }
  }

  private int latestOfTheBest(int size) {
    int best = members[0];
    for (int i = 1; i < size; i++) {
      if (score(members[i]) > score(best)) {
        best = members[i];
      }
    }
    return best;
  }

  /** Ties are drawn at random, or else a sample would crowd at one end of its stratum. */
  private void pickSample(int size, int owed, int application) {
    Arrays.fill(withScore, 0);
    for (int i = 0; i < size; i++) {
      withScore[score(members[i])]++;
    }
    int cutoff = withScore.length - 1;
    int wanted = owed;
    while (withScore[cutoff] < wanted) {
      wanted -= withScore[cutoff--];
    }
    int ties = 0;
    for (int i = 0; i < size; i++) {
      int score = score(members[i]);
      if (score > cutoff) {
        picks.add(members[i], application);
      } else if (score == cutoff) {
        members[ties++] = members[i];
      }
    }
    picks.addSample(members, ties, wanted, application, random);
  }

  private int score(int position) {
    int sent = picks.isSent(position) ? 1 : 0;
    return isFewest
        ? sent * (applications.size() + 1) + utility[position]
        : 2 * utility[position] + sent;
  }
}
