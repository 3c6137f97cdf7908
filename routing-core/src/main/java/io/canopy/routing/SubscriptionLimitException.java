package io.canopy.routing;

/**
 * Says which limit of a {@link SubscriptionTable} a subscription would pass. The table is as it
 * was.
 */
public final class SubscriptionLimitException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  SubscriptionLimitException(String message) {
    super(message);
  }
}
