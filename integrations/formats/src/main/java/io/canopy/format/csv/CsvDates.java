package io.canopy.format.csv;

import static io.canopy.format.csv.DateOrder.DAY_FIRST;
import static io.canopy.format.csv.DateOrder.MONTH_FIRST;

import com.google.common.base.Ascii;
import io.canopy.filter.value.Times;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.Setting;
import java.time.Month;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Respells the dates of one column with the year first. {@code 25/12/2024} and {@code 1 Feb 2024}
 * show their order. {@code 01/02/2024} follows the earlier dates of the column, and a row is
 * refused where there are none. A year of two digits is left alone, since it shows no century.
 */
public final class CsvDates {
  private static final String YEAR_AND_TIME = "(?<year>\\d{4})(?:,?(?<time>[ T].*+))?";
  private static final String WEEKDAY = "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*+,? )?";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
  private static final String MONTH = "(?<month>[A-Za-z]{3,9})\\.?";
  private static final Pattern IN_DIGITS =
      Pattern.compile("(?<first>\\d\\d?)(?<mark>[-/.])(?<second>\\d\\d?)\\k<mark>" + YEAR_AND_TIME);
  private static final Pattern DAY_THEN_WORD =
      Pattern.compile(WEEKDAY + DAY + "[- /]" + MONTH + ",?[- /]" + YEAR_AND_TIME);
  private static final Pattern WORD_THEN_DAY =
      Pattern.compile(WEEKDAY + MONTH + "[- /]" + DAY + ",?[- /]" + YEAR_AND_TIME);

  private final String column;
  private final CsvSettings settings;
  private @Nullable DateOrder shown;

  CsvDates(String column, CsvSettings settings) {
    this.column = column;
    this.settings = settings;
  }

  /** Tells whether a text has the form of a date that this can respell. */
  public static boolean hasYearLast(String text) {
    return IN_DIGITS.matcher(text).matches()
        || DAY_THEN_WORD.matcher(text).matches()
        || WORD_THEN_DAY.matcher(text).matches();
  }

  /**
   * Returns a date with the year first, and any other cell as it is.
   *
   * @throws BadRecordException if the cell can be two dates, or is against the order of its column
   */
  String respell(String cell, long line) {
    Matcher date = IN_DIGITS.matcher(cell);
    String respelled = null;
    if (date.matches()) {
      respelled = ofDigits(date, line);
    } else if (date.usePattern(DAY_THEN_WORD).matches()
        || date.usePattern(WORD_THEN_DAY).matches()) {
      respelled = yearFirst(date, month(date.group("month")), number(date, "day"));
    }
    return respelled == null ? cell : respelled;
  }

  private @Nullable String ofDigits(Matcher date, long line) {
    String dayFirst = yearFirst(date, number(date, "second"), number(date, "first"));
    String monthFirst = yearFirst(date, number(date, "first"), number(date, "second"));
    if (dayFirst == null ? monthFirst == null : dayFirst.equals(monthFirst)) {
      return dayFirst;
    }
    DateOrder order = settings.dates() != null ? settings.dates() : shown;
    if (order == null && dayFirst != null && monthFirst != null) {
      throw refusal(
          line,
          "%s may have the day or the month first; settle it with %s or %s"
              .formatted(
                  date.group(), Setting.DATES.with(DAY_FIRST), Setting.DATES.with(MONTH_FIRST)));
    } else if (order == null) {
      order = dayFirst != null ? DAY_FIRST : MONTH_FIRST;
      shown = order;
      String reason = "in column %s, %s shows that dates are %s; see %s";
      settings.warn(line, reason.formatted(column, date.group(), order, Setting.DATES));
    }
    String chosen = order == DAY_FIRST ? dayFirst : monthFirst;
    if (chosen == null) {
      String source =
          settings.dates() != null
              ? Setting.DATES + " says"
              : "earlier dates are; see " + Setting.DATES;
      throw refusal(line, "%s is not %s, as %s".formatted(date.group(), order, source));
    }
    return chosen;
  }

  private static @Nullable String yearFirst(Matcher date, int month, int day) {
    String time = date.group("time");
    String text =
        date.group("year")
            + "-"
            + twoDigits(month)
            + "-"
            + twoDigits(day)
            + (time == null ? "" : time);
    return Times.parse(text) == null ? null : text;
  }

  private static String twoDigits(int number) {
    return (number < 10 ? "0" : "") + number;
  }

  private static int number(Matcher date, String group) {
    return Integer.parseInt(date.group(group));
  }

  /** Returns the number of the month whose English name starts with a word, or else 0. */
  private static int month(String word) {
    for (Month month : Month.values()) {
      if (month.name().startsWith(Ascii.toUpperCase(word))) {
        return month.getValue();
      }
    }
    return 0;
  }

  private BadRecordException refusal(long line, String cause) {
    return new BadRecordException(line, "in column " + column + ", " + cause);
  }
}
