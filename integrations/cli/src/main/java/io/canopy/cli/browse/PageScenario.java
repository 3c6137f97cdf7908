package io.canopy.cli.browse;

import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.format.NamedFilter;
import io.canopy.routing.Merging;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a page is about.
 *
 * @param filters in the order in which they are added, and then deleted
 * @param written the text of each as its file has it, or none if there is no file
 * @param mergingInWords the merging, as the page names it
 * @param sample the events to count, if any
 * @param steps the most steps in which to add the filters, or null for as many as are cheap
 * @param patience how long the changes to one structure may take before it is left out
 */
record PageScenario(
    String title,
    List<NamedFilter> filters,
    List<String> written,
    Schema schema,
    Merging merging,
    String mergingInWords,
    List<Notification> sample,
    @Nullable Integer steps,
    Duration patience) {}
