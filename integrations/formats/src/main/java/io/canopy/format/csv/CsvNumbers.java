package io.canopy.format.csv;

import static io.canopy.format.csv.DecimalMark.COMMA;
import static io.canopy.format.csv.DecimalMark.POINT;
import static io.canopy.format.csv.DecimalMark.VERBATIM;

import com.google.common.base.CharMatcher;
import io.canopy.filter.value.Numbers;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.Setting;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Respells the numbers of one column, so that {@code 1,234.5} and {@code 1.234,5} are 1234.5.
 *
 * <p>Most numbers show their decimal mark, but {@code 1,234} and {@code 1.234} do not. They follow
 * the earlier numbers of the column or else the custom of the separator, and a row is refused where
 * there is neither, or where it proves that custom wrong.
 */
final class CsvNumbers {
  private static final char MINUS_SIGN = '−';
  private static final String OTHER_GROUPERS = "'’ \u00A0\u202F";
  private static final CharMatcher GROUPER = CharMatcher.anyOf(OTHER_GROUPERS);
  private static final Pattern WITH_POINT = number(',', '.');
  private static final Pattern WITH_COMMA = number('.', ',');

  /** Telephone numbers, versions and IPv4 addresses are grouped as thousands are. */
  private static final Pattern CODE = Pattern.compile("[+\\d ]+|\\d{1,3}(\\.\\d{3}){3}");

  private final String column;
  private final char separator;
  private final CsvSettings settings;
  private final boolean wanted;
  private @Nullable DecimalMark shown;
  private @Nullable DecimalMark assumed;
  private boolean warned;

  CsvNumbers(String column, char separator, CsvSettings settings, boolean wanted) {
    this.column = column;
    this.separator = separator;
    this.settings = settings;
    this.wanted = wanted;
  }

  private static Pattern number(char grouper, char mark) {
    return Pattern.compile(
        "[-+−]?(\\d++|[1-9]\\d{0,2}([%c%s]\\d{3}){1,20}+|[1-9]\\d?(,\\d\\d){1,20},\\d{3})?([%c]\\d++)?([eE][-+]?\\d++)?"
            .formatted(grouper, OTHER_GROUPERS, mark));
  }

  /**
   * Returns a number in plain form, and any other cell as it is.
   *
   * @throws BadRecordException if the cell can be two numbers, and its column is wanted
   */
  String respell(String cell, long line) {
    if (settings.decimal() == VERBATIM || !mayBeRespelled(cell)) {
      return cell;
    }
    DecimalMark mark = settings.decimal() != null ? settings.decimal() : markOf(cell, line);
    if (mark == null || !(mark == POINT ? WITH_POINT : WITH_COMMA).matcher(cell).matches()) {
      return cell;
    }
    String plain = GROUPER.removeFrom(cell).replace(MINUS_SIGN, '-');
    plain = mark == POINT ? plain.replace(",", "") : plain.replace(".", "").replace(',', '.');
    if (Numbers.parse(plain) == null) {
      return cell;
    }
    if (wanted && !warned && settings.decimal() == null && !plain.equals(cell)) {
      warned = true;
      settings.warn(
          line,
          "in column %s, %s is read as %s; see %s".formatted(column, cell, plain, Setting.DECIMAL));
    }
    return plain;
  }

  /** A quick test, so that words, integers and settled plain decimals skip the slow patterns. */
  private boolean mayBeRespelled(String cell) {
    boolean pointIsSettled =
        settings.decimal() == null ? shown == POINT : settings.decimal() == POINT;
    boolean marked = false;
    for (int i = 0; i < cell.length(); i++) {
      char unit = cell.charAt(i);
      if (unit == '.') {
        marked |= !pointIsSettled;
      } else if (unit < '0' || unit > '9') {
        boolean needsRespelling = unit == ',' || unit == MINUS_SIGN || GROUPER.matches(unit);
        if (!needsRespelling && "+-eE".indexOf(unit) < 0) {
          return false;
        }
        marked |= needsRespelling;
      }
    }
    return marked && !CODE.matcher(cell).matches();
  }

  private @Nullable DecimalMark markOf(String cell, long line) {
    boolean point = WITH_POINT.matcher(cell).matches();
    boolean comma = WITH_COMMA.matcher(cell).matches();
    if (point && comma) {
      return CharMatcher.anyOf(",.").matchesNoneOf(cell) ? POINT : settle(cell, line);
    } else if (!point && !comma) {
      return null;
    } else if (comma && cell.indexOf(',') < 0 && shown != COMMA && separator != ';') {
      return null; // 1.200.300 is as likely a version.
    }
    shown = point ? POINT : COMMA;
    if (assumed != null && assumed != shown) {
      assumed = null;
      refuse(line, cell + " shows that earlier numbers were read with the wrong decimal mark");
    }
    return shown;
  }

  private @Nullable DecimalMark settle(String cell, long line) {
    if (shown != null) {
      return shown;
    }
    boolean hasComma = cell.indexOf(',') >= 0;
    DecimalMark custom = separator == ';' ? COMMA : POINT;
    if (separator == ',' || hasComma == (custom == COMMA)) {
      assumed = custom;
      return custom;
    }
    refuse(line, cell + " may have decimals or thousands");
    return null;
  }

  private void refuse(long line, String cause) {
    if (wanted) {
      throw new BadRecordException(
          line,
          "in column %s, %s; settle it with %s or %s"
              .formatted(column, cause, Setting.DECIMAL.with(POINT), Setting.DECIMAL.with(COMMA)));
    }
  }
}
