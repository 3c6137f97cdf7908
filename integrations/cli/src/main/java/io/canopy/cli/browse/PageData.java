package io.canopy.cli.browse;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.FormatMethod;
import io.canopy.cli.browse.Descriptions.FilterEntry;
import io.canopy.cli.browse.Descriptions.MergerEntry;
import io.canopy.cli.browse.Descriptions.SubscriptionEntry;
import io.canopy.cli.browse.NeighbourHistory.Neighbour;
import io.canopy.format.NamedFilter;
import io.canopy.routing.Structure;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a page draws.
 *
 * @param total the lines of the filter file
 * @param events the size of the sample, or 0 without one
 * @param notes what the page leaves out, in sentences
 * @param stops how many filters have been added or deleted after each step
 */
record PageData(
    String title,
    int total,
    int events,
    String merging,
    boolean whole,
    List<String> notes,
    List<Integer> stops,
    Map<Structure, List<StructureHistory.Frame>> structures,
    List<Neighbour> neighbours,
    List<SubscriptionEntry> subscriptions,
    List<FilterEntry> filters,
    List<MergerEntry> mergers,
    @Nullable Plane plane,
    List<List<Double>> points) {

  static PageData of(PageScenario scenario, Detail detail, IntConsumer progress) {
    Timeline timeline = new Timeline(scenario, detail.steps());
    Catalogue catalogue = new Catalogue();
    StructureHistory history = new StructureHistory(timeline, catalogue, detail);
    Map<Structure, List<StructureHistory.Frame>> structures = new EnumMap<>(Structure.class);
    for (Structure structure : Structure.values()) {
      structures.put(structure, history.record(structure, scenario.patience(), progress));
    }
    List<Neighbour> neighbours =
        NeighbourHistory.record(timeline, scenario.merging(), catalogue, detail, progress);
    Descriptions descriptions = new Descriptions(scenario, catalogue, detail);
    List<SubscriptionEntry> subscriptions = descriptions.subscriptions(timeline);
    Plane plane = Plane.of(Lists.transform(scenario.filters(), NamedFilter::filter)).orElse(null);
    List<FilterEntry> filters = descriptions.filters(plane);
    List<String> notes = notes(scenario, timeline, structures, subscriptions.size());
    if (!detail.whole()) {
      notes.add(
          sentence(
              "For each step it has at most %,d filters of a neighbour and %,d parts of a merger, so not every filter names its merger.",
              detail.held(), detail.listed()));
    }
    if (Stream.concat(
            filters.stream().map(FilterEntry::text),
            subscriptions.stream().flatMap(SubscriptionEntry::texts))
        .anyMatch(text -> text.endsWith(Detail.CUT))) {
      notes.add(sentence("Texts of over %,d characters are cut short.", detail.characters()));
    }
    return new PageData(
        scenario.title(),
        scenario.filters().size(),
        scenario.sample().size(),
        scenario.mergingInWords(),
        detail.whole(),
        notes,
        timeline.stops(),
        structures,
        neighbours,
        subscriptions,
        filters,
        descriptions.mergers(),
        plane,
        plane == null ? List.of() : plane.points(scenario.sample()));
  }

  private static List<String> notes(
      PageScenario scenario,
      Timeline timeline,
      Map<Structure, ? extends List<?>> frames,
      int named) {
    List<String> notes = new ArrayList<>();
    int total = scenario.filters().size();
    if (named < total) {
      notes.add(
          sentence(
              "The page has the largest roots and mergers of each step, and leaves out %,d of the %,d filters. Its counts are of all filters.",
              total - named, total));
    }
    int steps = timeline.stops().size() / 2;
    if (steps < total) {
      notes.add(
          sentence(
              "A step is a batch of about %,d filters%s.",
              Math.round((double) total / steps),
              steps < Detail.of(scenario).steps()
                  ? ", because more steps would not fit in 10 MB"
                  : "; --steps makes it finer"));
    }
    if (timeline.surplusPrefixes() > 0) {
      notes.add(
          sentence(
              "A page has at most %d neighbours, so each further prefix (%,d in all) is a local client.",
              Timeline.MOST_NEIGHBOURS, timeline.surplusPrefixes()));
    }
    frames.forEach(
        (structure, recorded) -> {
          if (recorded.isEmpty()) {
            notes.add(
                sentence(
                    "The %s is left out, because its changes took over %d s; --patience allows more.",
                    structure
                        .name()
                        .toLowerCase(Locale.ROOT)
                        .replace("non_", "non-")
                        .replace('_', ' '),
                    scenario.patience().toSeconds()));
          }
        });
    return notes;
  }

  @FormatMethod
  private static String sentence(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
