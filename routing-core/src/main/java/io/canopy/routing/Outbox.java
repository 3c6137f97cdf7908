package io.canopy.routing;

import com.google.common.collect.ImmutableSet;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.pack.Splitting;
import io.canopy.routing.merge.share.Share;
import io.canopy.routing.merge.stage.Origin;
import io.canopy.routing.merge.stage.Stage;
import io.canopy.routing.structure.Delta;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one neighbour holds from this table, and the last steps on the way to it: the advertisements
 * that it needs, the cutting of filters that are too long, and merging.
 *
 * <p>Mergers are shared, so a neighbour's own subscription may rearrange some that it holds. It is
 * not told so until what it is owed changes too. Otherwise two routers could answer each other's
 * rearrangements without end.
 */
final class Outbox<I> {
  final Port<I> neighbour;
  private final @Nullable Gate gate;
  private final Stage<Conjunction> splitting;
  private final @Nullable Share share;

  /** The changes that have gathered since the last message. */
  final Delta<Conjunction> owed = new Delta<>();

  final Delta<Conjunction> theirAdvertisements = new Delta<>();
  final Delta<Conjunction> ourAdvertisements;
  private final Delta<Filter> unsent;
  private boolean hasNews;

  /** Starts from what the neighbour holds, all of which goes unless it comes to be owed again. */
  Outbox(Port<I> neighbour, boolean gated, @Nullable Share share) {
    this.neighbour = neighbour;
    this.gate = gated ? new Gate() : null;
    this.share = share;
    this.splitting =
        share != null && neighbour.budget.limitsLength()
            ? new Splitting(share.budget())
            : Stage.NONE;
    unsent = Delta.removing(neighbour.forwarded);
    ourAdvertisements = Delta.removing(neighbour.advertised);
  }

  /** Passes what has gathered on to merging. */
  void offer() {
    Delta<Conjunction> theirs = theirAdvertisements.drain();
    Delta<Conjunction> change = gate == null ? owed.drain() : gate.apply(owed.drain(), theirs);
    hasNews |= !change.isEmpty();
    if (share == null) {
      unsent.include(change);
    } else {
      share.owe(splitting.apply(change));
    }
  }

  /**
   * Takes what merging has made of it. If asked to, that is sent even where nothing new is owed.
   */
  void collect(boolean refreshes, boolean sends) {
    hasNews |= sends;
    if (share != null) {
      unsent.include(share.take(refreshes));
    }
  }

  /** Returns the next message, which the neighbour holds from then on. */
  Changes send() {
    Delta<Filter> sent = hasNews ? unsent.drain() : new Delta<>();
    hasNews = false;
    if (sent.isEmpty() && ourAdvertisements.isEmpty()) {
      return Changes.NONE;
    }
    Delta<Conjunction> ours = ourAdvertisements.drain();
    Changes changes =
        new Changes(
            sent.added(),
            sent.removed(),
            ImmutableSet.copyOf(ours.added()),
            ImmutableSet.copyOf(ours.removed()));
    sent.applyTo(neighbour.forwarded);
    ours.applyTo(neighbour.advertised);
    return changes;
  }

  /** Returns what the next message will add. */
  Set<Filter> additions() {
    return hasNews ? unsent.added() : Set.of();
  }

  /** Returns what a filter stands for, or null if it is held only until the next message. */
  @Nullable List<Origin> originsOf(Filter filter) {
    return share == null ? Stage.NONE.originsOf(filter) : share.originsOf(filter);
  }

  /** Returns the conjunctions that the neighbour is owed, if it has any filter with no origin. */
  List<Conjunction> owedNow() {
    return share == null ? List.of() : share.owedNow();
  }

  void close() {
    if (share != null) {
      share.close();
    }
  }
}
