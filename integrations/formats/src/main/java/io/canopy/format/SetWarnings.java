package io.canopy.format;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.canopy.filter.Filter;
import io.canopy.filter.notation.Literals;
import io.canopy.format.file.Setting;
import io.canopy.format.upstream.PatternStyle;
import io.canopy.format.upstream.PatternWriter;
import io.canopy.format.upstream.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Says why a service may refuse a whole set of patterns, or miss events by it. */
final class SetWarnings {
  private static final int MOST_POLICIES_OF_A_TOPIC = 200;
  private static final int MOST_NAMES_SHOWN = 3;

  /** The keys of every event on a bus of EventBridge. */
  private static final Set<String> ENVELOPE =
      Set.of(
          "version",
          "id",
          "detail-type",
          "source",
          "account",
          "time",
          "region",
          "resources",
          "detail",
          "replay-name");

  private SetWarnings() {}

  static List<String> of(RuleSetWriter writer, PatternStyle style, List<Translation> written) {
    List<String> warnings = new ArrayList<>();
    List<Filter> filters = written.stream().map(Translation::filter).toList();
    if (style.service() == Service.EVENT_BRIDGE) {
      List<String> strangers = outsideTheEnvelope(filters, style.prefix());
      if (!strangers.isEmpty()) {
        warnings.add(
            "no event on a bus of EventBridge has %s%s at its top, so the rules that ask for that match nothing; if the names are those of the event's detail, see %s"
                .formatted(
                    String.join(", ", Iterables.limit(strangers, MOST_NAMES_SHOWN)),
                    strangers.size() > MOST_NAMES_SHOWN ? " and the like" : "",
                    Setting.UNDER.with("detail")));
      }
      long wild = filters.stream().filter(writer::isWildcardRule).count();
      if (wild > RuleSetWriter.MOST_WILDCARD_RULES) {
        warnings.add(
            "%s rules have wildcards, and a bus of EventBridge takes %s"
                .formatted(wild, RuleSetWriter.MOST_WILDCARD_RULES));
      }
    } else if (written.size() > MOST_POLICIES_OF_A_TOPIC) {
      warnings.add(
          "there are %s policies, and a topic of SNS takes %s by default"
              .formatted(written.size(), MOST_POLICIES_OF_A_TOPIC));
    }
    if (written.stream().anyMatch(one -> one.text().contains("{\"numeric\":"))) {
      warnings.add(
          "the service may miss an event whose number is past its range or precision; see docs/notations.md");
    }
    return warnings;
  }

  private static List<String> outsideTheEnvelope(List<Filter> filters, String prefix) {
    return filters.stream()
        .flatMap(filter -> filter.attributes().stream())
        .map(name -> Splitter.on('.').split(prefix + name).iterator().next())
        .filter(key -> !ENVELOPE.contains(key) && !key.equals(PatternWriter.NO_EVENTS_KEY))
        .distinct()
        .map(Literals::name)
        .toList();
  }
}
