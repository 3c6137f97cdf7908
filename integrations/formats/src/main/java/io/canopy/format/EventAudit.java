package io.canopy.format;

import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.event.FieldMap;
import io.canopy.filter.event.Fields;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.notation.Literals;
import io.canopy.format.audit.AskedTypes;
import io.canopy.format.audit.AttributeAudit;
import io.canopy.format.audit.SeenNames;
import io.canopy.format.audit.SeenWrappers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Watches events for the usual reasons that filters miss them unnoticed: an attribute that no event
 * has, and values that are not of the type that a condition asks for. For one thread.
 *
 * <p>An event costs a look at each attribute that the filters read. Memory does not grow with the
 * number of events.
 */
public final class EventAudit {
  /** Past this many attributes it is cheaper to go by the keys that an event has. */
  private static final int MOST_LOOKED_UP = 64;

  /** Listing its names parses a lean event again, so only the first and then a few are asked. */
  private static final int FIRST_SAMPLED = 64;

  private static final int SAMPLED_ONE_IN = 1024;

  private final List<AttributeAudit> attributes = new ArrayList<>();
  private final Map<String, List<AttributeAudit>> byFirstWord = new HashMap<>();
  private final SeenNames seen = new SeenNames();
  private final SeenWrappers wrappers = new SeenWrappers();
  private Optional<String> advice = Optional.empty();
  private long events;

  /** Starts to watch for what these filters read. */
  public EventAudit(Iterable<? extends Filter> filters) {
    new TreeMap<>(new AskedTypes(filters).byName())
        .forEach(
            (name, types) -> {
              AttributeAudit audit = new AttributeAudit(name, types);
              attributes.add(audit);
              byFirstWord.computeIfAbsent(firstWord(name), word -> new ArrayList<>()).add(audit);
            });
  }

  /**
   * Looks at the event that a reader has just returned. A warning may then name a setting of the
   * reader.
   */
  public void observe(Notification event, String file, EventReader source) {
    if (events < FIRST_SAMPLED && advice.isEmpty()) {
      advice = source.advice();
    }
    observe(event, file, source.line());
  }

  /** Looks at an event, whose file and line a warning may name. */
  public void observe(Notification event, String file, long line) {
    events++;
    Fields fields = Internals.fieldsOf(event);
    if (attributes.size() > MOST_LOOKED_UP && fields instanceof FieldMap listed) {
      for (String key : listed.keys()) {
        observe(byFirstWord.getOrDefault(firstWord(key), List.of()), fields, file, line);
      }
    } else {
      observe(attributes, fields, file, line);
    }
    if ((events <= FIRST_SAMPLED || events % SAMPLED_ONE_IN == 0)
        && !attributes.stream().allMatch(AttributeAudit::wasSeen)) {
      seen.add(event);
      wrappers.add(event);
    }
  }

  private void observe(List<AttributeAudit> audits, Fields fields, String file, long line) {
    for (int i = 0; i < audits.size(); i++) {
      audits.get(i).observe(events, fields, file, line);
    }
  }

  private static String firstWord(String name) {
    int dot = name.indexOf('.');
    return dot < 0 ? name : name.substring(0, dot);
  }

  /** Returns a sentence for each doubt so far, by attribute, with the likely cause. */
  public List<String> warnings() {
    return events == 0
        ? List.of()
        : attributes.stream().flatMap(audit -> audit.warnings(this::hintOn).stream()).toList();
  }

  private String hintOn(String missing) {
    Optional<String> opening = wrappers.adviceOn(missing);
    Optional<String> meant =
        seen.nearest(missing).filter(name -> !missing.startsWith(name + ".") || opening.isEmpty());
    Optional<String> setting = opening.or(() -> advice);
    return meant
        .map(
            name ->
                "; did you mean %s?".formatted(Literals.name(name))
                    + setting.map(text -> " Or, " + text).orElse(""))
        .orElse(setting.map(text -> "; " + text).orElse(""));
  }
}
