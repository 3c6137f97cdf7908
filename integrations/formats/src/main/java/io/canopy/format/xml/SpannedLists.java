package io.canopy.format.xml;

import com.google.common.collect.Streams;
import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.event.ValueList;
import io.canopy.filter.notation.Literals;
import io.canopy.format.file.Fault;
import io.canopy.format.file.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamException;

/**
 * Warns, once, of a filter that reads two names of one repeated element. With flat lists, it may be
 * met by the values of different elements.
 */
public final class SpannedLists {
  /** A look parses the event again, so only the first events and then a few get one. */
  private static final int FIRST_SAMPLED = 64;

  private static final int SAMPLED_ONE_IN = 4096;
  private static final int MOST_GROUPS = 1000;

  /** The names of each filter that has several. */
  private final List<Set<String>> groups;

  private final Limits limits;
  private final Consumer<? super Fault> onWarning;
  private long events;
  private boolean warned;

  public SpannedLists(
      Iterable<? extends Filter> filters, Limits limits, Consumer<? super Fault> onWarning) {
    this.groups =
        Streams.stream(filters)
            .map(Filter::attributes)
            .filter(names -> names.size() > 1)
            .distinct()
            .limit(MOST_GROUPS)
            .toList();
    this.limits = limits;
    this.onWarning = onWarning;
  }

  /** Takes the text of an event that was read without fault. */
  void observe(String text, long line) {
    if (warned || groups.isEmpty() || (++events > FIRST_SAMPLED && events % SAMPLED_ONE_IN != 0)) {
      return;
    }
    try {
      NestedElement event = XmlValues.readNested(text, limits.maxDepth());
      for (int i = 0; i < groups.size() && !warned; i++) {
        look(event, groups.get(i), line);
      }
    } catch (XMLStreamException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private void look(NestedElement event, Set<String> names, long line) {
    Map<ValueList, String> readers = new HashMap<>();
    for (String name : names) {
      for (ValueList list : event.listsWith(name)) {
        String other = readers.putIfAbsent(list, name);
        if (other != null) {
          String reason =
              "a filter reads %s and %s, and may take them from different elements of one name; to take them from the same, write %s"
                  .formatted(
                      Literals.name(other),
                      Literals.name(name),
                      Setting.XML_LISTS.with(Choice.NESTED));
          onWarning.accept(Fault.onLine(line, reason));
          warned = true;
          return;
        }
      }
    }
  }

  /** The value of the setting, as the API calls it. */
  private enum Choice {
    NESTED
  }
}
