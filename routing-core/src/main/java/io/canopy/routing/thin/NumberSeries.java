package io.canopy.routing.thin;

import io.canopy.filter.Notification;
import org.jspecify.annotations.Nullable;

/** Delta compression of one number: a value (DC1), its trend (DC2) or an average (DC3). */
final class NumberSeries extends RunSeries {
  private final Reading[] attributes;
  private final boolean isTrend;
  private final @Nullable Reading time;

  private double current;
  private double reference = FAR;
  private boolean hasLast;
  private double lastValue;
  private double lastTime;

  NumberSeries(
      CandidateSets sets,
      Need.Change need,
      boolean findsRuns,
      Reading[] attributes,
      @Nullable Reading time) {
    super(sets, need, findsRuns);
    this.attributes = attributes;
    this.isTrend = need.kind() == Kind.DC2;
    this.time = time;
  }

  @Override
  boolean read(Notification tuple, int position) {
    double value = attributes.length == 1 ? attributes[0].number(tuple) : average(tuple);
    return isTrend ? readTrend(tuple, position, value) : measure(position, value);
  }

  private double average(Notification tuple) {
    double sum = 0;
    for (Reading attribute : attributes) {
      sum += attribute.number(tuple);
    }
    return sum / attributes.length;
  }

  private boolean readTrend(Notification tuple, int position, double value) {
    double now = time == null ? lastTime + 1 : time.time(tuple);
    boolean isRead =
        hasLast
            ? measure(position, (value - lastValue) / (now - lastTime))
            : !Double.isNaN(value) && !Double.isNaN(now);
    if (isRead) {
      hasLast = true;
      lastValue = value;
      lastTime = now;
    }
    return isRead;
  }

  private boolean measure(int position, double number) {
    if (!Double.isFinite(number)) {
      return false;
    }
    current = number;
    if (place(position, number, Math.abs(number - reference))) {
      reference = number;
    }
    return true;
  }

  @Override
  double distanceTo(int slot) {
    return Math.abs(sets.value(slot) - current);
  }
}
