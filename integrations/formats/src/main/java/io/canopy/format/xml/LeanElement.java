package io.canopy.format.xml;

import io.canopy.filter.event.Fields;
import io.canopy.filter.event.ValueList;
import java.util.Collection;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * An XML event of which only the selected names were read. It keeps its text, and parses that again
 * when first asked for another name.
 */
final class LeanElement implements Fields {
  private final String text;
  private final XmlSelection selection;
  private final @Nullable Object[] contents;
  private final Runnable onSecondParse;
  private @Nullable WholeElement whole;

  LeanElement(
      String text, XmlSelection selection, List<XmlValues.Value> values, Runnable onSecondParse) {
    this.text = text;
    this.selection = selection;
    this.onSecondParse = onSecondParse;
    this.contents = new Object[selection.slotCount()];
    for (XmlValues.Value value : values) {
      for (int slot : value.path().slots()) {
        Object earlier = contents[slot];
        if (earlier instanceof ValueList list) {
          list.elements().add(value.text());
        } else {
          contents[slot] =
              earlier == null ? value.text() : ValueList.of(List.of(earlier, value.text()));
        }
      }
    }
  }

  @Override
  public @Nullable Object apply(String key) {
    Integer slot = selection.slot(key);
    return slot != null ? contents[slot] : whole().apply(key);
  }

  @Override
  public boolean hasAliases() {
    return true;
  }

  @Override
  public Collection<String> keys() {
    return whole().keys();
  }

  private synchronized WholeElement whole() {
    try {
      if (whole == null) {
        whole = new WholeElement(XmlValues.read(text, XmlPath.ofEvent(null), Integer.MAX_VALUE));
        onSecondParse.run();
      }
      return whole;
    } catch (XMLStreamException impossible) {
      throw new AssertionError("the same text was parsed before", impossible);
    }
  }
}
