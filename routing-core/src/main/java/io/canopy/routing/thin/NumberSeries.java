package io.canopy.routing.thin;

import io.canopy.filter.Notification;
import org.jspecify.annotations.Nullable;

/** Delta compression of one number: a value (DC1), its trend (DC2) or an average (DC3). */
final class NumberSeries extends RunSeries {
  private final Reading[] attributes;
  private final boolean isTrend;
  private final @Nullable Reading time;

  private double current;
  private boolean hasReference;
  private double reference;

  // The last tuple that was read, from which a trend is measured.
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
    double sum = 0;
    for (Reading attribute : attributes) {
      Number number = attribute.number(tuple);
      if (number == null) {
        return false;
      }
      sum += number.doubleValue();
    }
    double average = sum / attributes.length;
    if (!isTrend) {
      return measure(position, average);
    } else if (time == null) {
      return measureTrend(position, average, lastTime + 1);
    }
    Number now = time.time(tuple);
    return now != null && measureTrend(position, average, now.doubleValue());
  }

  private boolean measureTrend(int position, double value, double now) {
    boolean isRead = !hasLast || measure(position, (value - lastValue) / (now - lastTime));
    if (isRead) {
      hasLast = true;
      lastValue = value;
      lastTime = now;
    }
    return isRead;
  }

  private boolean measure(int position, double number) {
    // A sum can overflow, and two tuples of the same time have no trend.
    if (!Double.isFinite(number)) {
      return false;
    }
    current = number;
    if (!hasReference) {
      open(position, number);
      hasReference = true;
      reference = number;
    } else if (place(position, number, Math.abs(number - reference))) {
      reference = number;
    }
    return true;
  }

  @Override
  double distanceTo(int slot) {
    return Math.abs(sets.value(slot) - current);
  }
}
