package io.canopy.nats.node;

import io.canopy.routing.EventBus;
import io.canopy.routing.Merging;
import io.canopy.routing.thin.ThinningGroup;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * How a node behaves. The nodes of a bus need to agree only on the subjects.
 *
 * @param multicast whether it asks for events in groups, and not at its own subject
 * @param heartbeat the time between calls of {@link BusNode#tick}
 */
public record NodeSettings(
    Subjects subjects,
    boolean multicast,
    Merging merging,
    Duration heartbeat,
    Consumer<? super EventBus.Failure> onFailure,
    ThinningGroup.Builder thinning) {}
