package io.canopy.routing.table;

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
 * Prepares the messages to one neighbour. The subscriptions that the neighbour is owed pass three
 * steps here, each only where it applies: those that overlap none of its advertisements are held
 * back, those too long for its budget are cut up, and the rest are merged.
 *
 * <p>Neighbours share mergers, so a neighbour's own subscription may rearrange some that it holds.
 * It is not told so until what it is owed changes too. Otherwise two routers could answer each
 * other's rearrangements without end.
 */
final class Outbox<I> {
  final TableInterface<I> neighbour;
  private final @Nullable Gate gate;
  private final Stage<Conjunction> splitting;
  private final @Nullable Share share;

  /** How the subscriptions that the neighbour is owed have changed since the last offer. */
  final Delta<Conjunction> owed = new Delta<>();

  final Delta<Conjunction> theirAdvertisements = new Delta<>();
  final Delta<Conjunction> ourAdvertisements;
  private final Delta<Filter> unsent;

  /** Whether the next message takes what is unsent. If not, that waits for a later one. */
  private boolean hasNews;

  /**
   * Starts from what the neighbour holds now. The first message removes all of that which is not
   * owed again by then.
   */
  Outbox(TableInterface<I> neighbour, boolean gated, @Nullable Share share) {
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

  /** Hands the changes in what is owed to merging or, with no merging, to the next message. */
  void offer() {
    Delta<Conjunction> change =
        gate == null ? owed : gate.apply(owed.drain(), theirAdvertisements.drain());
    hasNews |= !change.isEmpty();
    if (share == null) {
      unsent.include(change);
    } else {
      share.owe(splitting.apply(change));
    }
    owed.clear();
    theirAdvertisements.clear();
  }

  /**
   * Takes the changes of the mergers, for the next message.
   *
   * @param refreshes whether merging is to redo what it has put off
   * @param sends whether to send them even if what the neighbour is owed has not changed
   */
  void collect(boolean refreshes, boolean sends) {
    hasNews |= sends;
    if (share != null) {
      share.handOver(unsent, refreshes);
    }
  }

  /** Returns the next message, or null if there is nothing to tell, and records it as sent. */
  News.@Nullable Message send() {
    Delta<Filter> sent = hasNews ? unsent : new Delta<>();
    hasNews = false;
    if (sent.isEmpty() && ourAdvertisements.isEmpty()) {
      return null;
    }
    Delta<Conjunction> ours = ourAdvertisements;
    News.Message message =
        new News.Message(
            sent.frozenAdded(), sent.frozenRemoved(), ours.frozenAdded(), ours.frozenRemoved());
    sent.applyTo(neighbour.forwarded);
    ours.applyTo(neighbour.advertised);
    sent.clear();
    ours.clear();
    return message;
  }

  /** Returns what the next message will add. */
  Set<Filter> additions() {
    return hasNews ? unsent.added() : Set.of();
  }

  /**
   * Returns what a filter stands for, or null if merging has dropped it and the neighbour has not
   * yet been told.
   */
  @Nullable List<Origin> originsOf(Filter filter) {
    return share == null ? Stage.NONE.originsOf(filter) : share.originsOf(filter);
  }

  /**
   * Returns the conjunctions that the neighbour is owed, from which to work out what a dropped
   * merger stands for. With no merging, none is needed or returned.
   */
  List<Conjunction> owedNow() {
    return share == null ? List.of() : share.owedNow();
  }

  TableImage.Link image() {
    Delta<Filter> waiting = new Delta<>();
    waiting.include(unsent);
    return new TableImage.Link(
        neighbour.standing,
        neighbour.budget,
        neighbour.subscriptions.repeated(),
        List.copyOf(neighbour.forwarded),
        List.copyOf(neighbour.advertised),
        waiting,
        share == null ? null : share.image());
  }

  /** Makes the first offer follow an image. */
  void resume(TableImage.Link image) {
    if (share != null && image.share() != null) {
      share.resume(image.share());
    }
  }

  /** Keeps back what is unsent, if it is just what an image's table was keeping back. */
  void keepBack(TableImage.Link image) {
    hasNews = !unsent.isSameAs(image.unsent());
  }

  void close() {
    if (share != null) {
      share.close();
    }
  }
}
