package io.canopy.format.audit;

import com.google.common.collect.Iterables;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.ValueList;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.notation.Literals;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.Setting;
import io.canopy.format.json.EmbeddedJson;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The things in some events that hide attributes from filters, and the settings that open them. */
public final class SeenWrappers {
  /** It bounds the memory for a stream that keeps making up names. */
  private static final int MOST_NAMES = 2000;

  private static final Pattern IN_SNS =
      Pattern.compile("(?:.*\\.)?[Mm]essageAttributes\\.(.+)\\.(?:Type|[Dd]ataType)");

  private final EmbeddedJson json = new EmbeddedJson(Limits.DEFAULT);

  /** What to do, for each name that a filter might use for something hidden. */
  private final Map<String, String> advice = new HashMap<>();

  /** What to do for any name that starts with one of these and a dot. */
  private final Map<String, String> adviceBelow = new LinkedHashMap<>();

  public void add(Notification event) {
    Fields fields = Internals.fieldsOf(event);
    for (String name : event.names()) {
      if (advice.size() + adviceBelow.size() >= MOST_NAMES) {
        return;
      }
      java.util.regex.Matcher attribute = IN_SNS.matcher(name);
      if (attribute.matches()) {
        advice.put(
            attribute.group(1),
            "it is an attribute of an SNS message, for which write "
                + Setting.FORMAT.with(Choice.SNS));
      }
      int dot = name.indexOf('.');
      String key = name.substring(0, Math.max(dot, 0));
      boolean isInList = dot > 0 && !fields.hasAliases() && fields.apply(key) instanceof ValueList;
      if (isInList) {
        advice.putIfAbsent(
            name.substring(dot + 1),
            "if the events are the elements of %s, write %s"
                .formatted(key, Setting.RECORDS.with(key)));
      }
      Object content = opened(name, event.values(name));
      if (content instanceof Fields || content instanceof ValueList) {
        addJson(name, content, "");
        if (isInList) {
          addJson(name.substring(dot + 1), content, Setting.RECORDS.with(key) + " and ");
        }
      }
    }
  }

  private @Nullable Object opened(String name, List<Object> values) {
    try {
      return values.isEmpty() ? null : json.open(name, values.get(0));
    } catch (BadRecordException broken) {
      return null;
    }
  }

  private void addJson(String name, Object content, String also) {
    String opening =
        "%s holds JSON, which is read with %s%s"
            .formatted(Literals.name(name), also, Setting.UNWRAP.with(name));
    adviceBelow.putIfAbsent(name, opening);
    if (content instanceof Fields object) {
      for (String inner : Iterables.limit(Notification.backedBy(object).names(), MOST_NAMES)) {
        advice.putIfAbsent(inner, opening + ", and then has " + Literals.name(name + "." + inner));
      }
    }
  }

  /** Returns what would bring an attribute to light that no event had. */
  public Optional<String> adviceOn(String missing) {
    return adviceBelow.entrySet().stream()
        .filter(wrapper -> missing.startsWith(wrapper.getKey() + "."))
        .map(Map.Entry::getValue)
        .findFirst()
        .or(() -> Optional.ofNullable(advice.get(missing)));
  }

  /** The value of the setting, as the API calls it. */
  private enum Choice {
    SNS
  }
}
