/** The command {@code canopy kafka}. It has no API. */
@NullMarked
package io.canopy.kafka.command;

import org.jspecify.annotations.NullMarked;
