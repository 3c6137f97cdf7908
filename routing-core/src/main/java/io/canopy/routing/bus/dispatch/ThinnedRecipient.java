package io.canopy.routing.bus.dispatch;

/** A subscription that a stream is thinned for, in this process or in another. */
public sealed interface ThinnedRecipient permits Subscriber, Transport.Remote {}
