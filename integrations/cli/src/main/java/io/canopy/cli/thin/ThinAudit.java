package io.canopy.cli.thin;

import static io.canopy.filter.Condition.attribute;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.format.EventAudit;
import io.canopy.format.EventFiles;
import io.canopy.format.EventReader;
import io.canopy.routing.thin.Specification;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;

/**
 * Finds why applications get less than they should. Readers and audits go by what filters ask of an
 * attribute, so each attribute of a specification is given a filter that asks the same.
 */
final class ThinAudit {
  private static final Pattern TIME = Pattern.compile("(?i)(date)?_?time_?(stamp)?|ts|date");
  private static final int LONGEST_SHOWN = 40;

  private final List<String> names;
  private final List<Specification> specifications;
  private final IntToLongFunction skipped;
  private final List<Filter> asked = new ArrayList<>();
  private final EventAudit values;
  private final Map<Integer, String> firstSkips = new TreeMap<>();
  private final List<String> unusedTimes = new ArrayList<>();
  private boolean hasSeenEvents;

  /** An application is known by its position among the specifications. */
  ThinAudit(Map<String, Specification> named, IntToLongFunction skipped) {
    this.names = List.copyOf(named.keySet());
    this.specifications = List.copyOf(named.values());
    this.skipped = skipped;
    for (Specification each : specifications) {
      asked.add(each.selector());
      each.attributes().forEach(name -> asked.add(attribute(name).atLeast(0).toFilter()));
      each.key().ifPresent(name -> asked.add(attribute(name).isNull().toFilter()));
      each.time().ifPresent(name -> asked.add(attribute(name).isNull().toFilter()));
    }
    this.values = new EventAudit(asked);
  }

  /** Tells the readers what will be read. A time may be a date, though it need not be. */
  EventFiles prepare(EventFiles files) {
    List<Filter> expected = new ArrayList<>(asked);
    specifications.stream()
        .flatMap(each -> each.time().stream())
        .forEach(name -> expected.add(attribute(name).atLeast(Instant.EPOCH).toFilter()));
    return files
        .expecting(expected)
        .selecting(asked.stream().flatMap(each -> each.attributes().stream()).collect(toSet()));
  }

  /** Looks at an event that the group has just been offered. */
  void observe(Notification event, String file, EventReader source) {
    values.observe(event, file, source);
    for (int application = 0; application < names.size(); application++) {
      if (skipped.applyAsLong(application) == 1) {
        firstSkips.computeIfAbsent(
            application, which -> file + ":" + source.line() + timeOf(which, event));
      }
    }
    if (!hasSeenEvents) {
      hasSeenEvents = true;
      event.names().stream().filter(TIME.asMatchPredicate()).findFirst().ifPresent(this::suggest);
    }
  }

  /** A time may be of two types, so the audit of values cannot say what is wrong with it. */
  private String timeOf(int application, Notification event) {
    String name = specifications.get(application).time().orElse(null);
    return name == null || event.values(name).size() != 1
        ? ""
        : ", where %s is '%s'; a time is a number, or a date and time"
            .formatted(
                name, Ascii.truncate(event.values(name).get(0).toString(), LONGEST_SHOWN, "..."));
  }

  private void suggest(String time) {
    for (int application = 0; application < names.size(); application++) {
      Specification each = specifications.get(application);
      if (each.usesTime() && each.time().isEmpty()) {
        unusedTimes.add(
            "%s counts time in tuples; did you mean %s?"
                .formatted(names.get(application), each.timedBy(time)));
      }
    }
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>(values.warnings());
    firstSkips.forEach(
        (application, place) ->
            warnings.add(
                "%s skipped %s with a missing or unreadable value%s; the first is at %s"
                    .formatted(
                        names.get(application),
                        Wording.count(skipped.applyAsLong(application), "tuple"),
                        specifications.get(application).time().isPresent()
                            ? " (or, for a trend, a repeated time)"
                            : "",
                        place)));
    warnings.addAll(unusedTimes);
    return warnings;
  }
}
