package io.canopy.routing.thin;

import static io.canopy.routing.thin.CandidateSets.NONE;

import io.canopy.filter.Notification;
import org.jspecify.annotations.Nullable;

/**
 * Stratified sampling. A <i>stratum</i> is the tuples of one interval of time, and the part of it
 * that lies in one batch is a candidate set.
 */
final class StratumSeries extends Series {
  private final Need.Sample need;
  private final Reading attribute;
  private final @Nullable Reading time;

  private long tuples;
  private double origin;
  private double stratum;

  // Of the stratum so far.
  private double least;
  private double greatest;
  private long size;
  private long sent;

  // Of its part in this batch.
  private int held;
  private int owed;

  StratumSeries(CandidateSets sets, Need.Sample need, Reading attribute, @Nullable Reading time) {
    super(sets);
    this.need = need;
    this.attribute = attribute;
    this.time = time;
  }

  @Override
  void startBatch() {
    sent += owed;
    owed = 0;
  }

  @Override
  boolean read(Notification tuple, int position) {
    Number value = attribute.number(tuple);
    if (value == null) {
      return false;
    } else if (time == null) {
      take(position, value.doubleValue(), (double) tuples);
      return true;
    }
    Number now = time.time(tuple);
    if (now != null) {
      take(position, value.doubleValue(), now.doubleValue());
    }
    return now != null;
  }

  private void take(int position, double value, double now) {
    boolean isFirst = tuples++ == 0;
    if (isFirst) {
      origin = now;
    }
    double index = Math.floor((now - origin) / need.interval() + Need.ROUNDING);
    if (isFirst || index != stratum) {
      startStratum(index, value);
    }
    admit(append(position, value), value);
  }

  private void startStratum(double index, double value) {
    stratum = index;
    least = value;
    greatest = value;
    size = 0;
    sent = 0;
    set = NONE;
  }

  private void admit(int slot, double value) {
    if (set == NONE) {
      set = sets.open(slot, slot);
      held = 0;
    }
    held++;
    size++;
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
    boolean isLively = greatest - least >= need.threshold() * (1 - Need.ROUNDING);
    double share = (isLively ? need.high() : need.low()) * (double) size / 100;
    long due = (long) Math.ceil(share * (1 - Need.ROUNDING));
    owed = (int) Math.max(0, Math.min(held, due - sent));
    sets.extend(set, slot);
    sets.owe(set, owed);
  }
}
