package io.canopy.routing.thin;

import static io.canopy.routing.thin.CandidateSets.NONE;

import io.canopy.filter.Notification;

/**
 * The paper's first stage, for the tuples of one application that have one key: it finds their
 * candidate sets. A set never reaches past the batch of its reference point.
 */
abstract class Series {
  final CandidateSets sets;

  /** The slot of the latest tuple, if that is in this batch. */
  int latest = NONE;

  /** The latest set, unless an earlier batch has served it. */
  int set = NONE;

  private long batch;

  Series(CandidateSets sets) {
    this.sets = sets;
    this.batch = sets.batch();
  }

  /** Takes the tuple at a position of the batch. One that cannot be read changes nothing. */
  final boolean offer(Notification tuple, int position) {
    if (batch != sets.batch()) {
      batch = sets.batch();
      latest = NONE;
      set = NONE;
      startBatch();
    }
    return read(tuple, position);
  }

  /** Lets a subclass forget the slots that it remembers, which belong to the last batch. */
  void startBatch() {}

  abstract boolean read(Notification tuple, int position);

  /** Gives a tuple a slot, with a number to keep there. */
  final int append(int position, double value) {
    latest = sets.add(position, latest, value);
    return latest;
  }
}
