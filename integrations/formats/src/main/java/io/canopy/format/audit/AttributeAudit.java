package io.canopy.format.audit;

import com.google.common.base.Ascii;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.notation.Literals;
import io.canopy.filter.set.Line;
import io.canopy.filter.value.Null;
import io.canopy.filter.value.Numbers;
import io.canopy.filter.value.Untyped;
import io.canopy.format.csv.CsvDates;
import io.canopy.format.csv.DateOrder;
import io.canopy.format.file.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Whether any event had one attribute, and which of its values were not of a type asked for. */
public final class AttributeAudit {
  private static final int LONGEST_SHOWN = 60;
  private static final Pattern SHORT_YEAR = Pattern.compile("\\d\\d?[-/. ]\\w+[-/. ]\\d\\d\\b.*");
  private static final Pattern MARKED_NUMBER = Pattern.compile("[-+]?\\d[\\d.,' ]*+");

  private final Name name;
  private final Misfits[] misfits;
  private boolean seen;
  private long lastEvent;

  /** The values that are not of one type. */
  private static final class Misfits {
    final Line type;
    long count;
    Object first = "";
    String place = "";

    Misfits(Line type) {
      this.type = type;
    }
  }

  public AttributeAudit(String name, Set<Line> types) {
    this.name = Name.of(name);
    this.misfits = types.stream().map(Misfits::new).toArray(Misfits[]::new);
  }

  public boolean wasSeen() {
    return seen;
  }

  /** Looks at an event, unless it has the number of the last one. */
  public void observe(long number, Fields event, String file, long line) {
    if (number == lastEvent || (seen && misfits.length == 0)) {
      return;
    }
    lastEvent = number;
    Object content = name.read(event);
    if (content == Name.SEVERAL) {
      for (Object value : name.values(event)) {
        check(value, file, line);
      }
    } else if (content != null) {
      check(content, file, line);
    }
  }

  private void check(Object value, String file, long line) {
    seen = true;
    for (Misfits each : misfits) {
      if (!fits(value, each.type) && each.count++ == 0) {
        each.first = value;
        each.place = file + ":" + line;
      }
    }
  }

  private static boolean fits(Object value, Line type) {
    return value == Null.VALUE
        || (type == Line.NUMBER && value instanceof Untyped text && isPlainDecimal(text))
        || type.read(value) != null;
  }

  /** Spares most numbers a second conversion, which is slow for decimals. */
  private static boolean isPlainDecimal(CharSequence text) {
    int points = 0;
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if ((unit < '0' || unit > '9') && (unit != '.' || i == 0 || ++points > 1)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the doubts, given what to add if the attribute of some name was never seen. */
  public List<String> warnings(UnaryOperator<String> hint) {
    String shown = Literals.name(name.text());
    if (!seen) {
      return List.of("no event had a value for " + shown + hint.apply(name.text()));
    }
    List<String> warnings = new ArrayList<>();
    for (Misfits each : misfits) {
      if (each.count > 0) {
        warnings.add(
            String.format(
                Locale.ROOT,
                "%,d %s of %s could not be read as %s; %s %s at %s%s",
                each.count,
                each.count == 1 ? "value" : "values",
                shown,
                each.type == Line.TEXT ? "text" : "a " + Ascii.toLowerCase(each.type.name()),
                each.count == 1 ? "it is" : "the first is",
                show(each.first),
                each.place,
                hint(each.first, each.type)));
      }
    }
    return warnings;
  }

  private static String show(Object value) {
    String text = Ascii.truncate(value.toString(), LONGEST_SHOWN, "...");
    return value instanceof CharSequence ? Literals.string(text) : text;
  }

  private static String hint(Object value, Line type) {
    String text = value.toString();
    if (type == Line.TEXT) {
      return "; to match it, write it without quotes";
    } else if (type == Line.TIME && CsvDates.hasYearLast(text)) {
      return "; a date starts with the year, unless a table is read with %s or %s"
          .formatted(
              Setting.DATES.with(DateOrder.DAY_FIRST), Setting.DATES.with(DateOrder.MONTH_FIRST));
    } else if (type == Line.TIME && SHORT_YEAR.matcher(text).matches()) {
      return "; a year needs four digits";
    } else if (type == Line.NUMBER && value instanceof String && Numbers.parse(text) != null) {
      return "; it is a string, which only a literal in quotes matches";
    } else if (type == Line.NUMBER && MARKED_NUMBER.matcher(text).matches()) {
      return "; a number has a decimal point and no other marks, unless a table is read with "
          + Setting.DECIMAL;
    } else if (type == Line.NUMBER && text.chars().anyMatch(Character::isDigit)) {
      return "; a number has no unit or other text around it";
    }
    return type == Line.BOOLEAN ? "; only true and false are" : "";
  }
}
