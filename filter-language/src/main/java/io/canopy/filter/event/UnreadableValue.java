package io.canopy.filter.event;

/** A Java object in an event that stands for no value, or is nested past the limit. */
public final class UnreadableValue extends IllegalArgumentException {
  public UnreadableValue(String message) {
    super(message);
  }
}
