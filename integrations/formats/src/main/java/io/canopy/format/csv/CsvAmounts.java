package io.canopy.format.csv;

import io.canopy.filter.value.Numbers;
import io.canopy.format.file.Setting;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the numbers of one column as accounts write them: {@code (3.75)} and {@code 3.75-} are
 * negative, and the column's first currency sign is dropped. Another currency, a unit or a percent
 * sign changes what the digits mean, so such a cell stays text.
 */
final class CsvAmounts {
  private static final Pattern CURRENCY = Pattern.compile("\\h*+(\\p{Sc})\\h*+");
  private static final Pattern NEGATIVE =
      Pattern.compile("\\(([\\d.,][^()]*+)\\)|([\\d.,][^-]*+)-");

  private final String column;
  private final CsvNumbers numbers;
  private final CsvSettings settings;
  private String currency = "";
  private boolean warned;

  CsvAmounts(String column, CsvNumbers numbers, CsvSettings settings) {
    this.column = column;
    this.numbers = numbers;
    this.settings = settings;
  }

  /** Returns a number in plain form, and any other cell as it is. */
  String respell(String cell, long line) {
    if (isBare(cell)) {
      return numbers.respell(cell, line);
    }
    Matcher sign = CURRENCY.matcher(cell);
    boolean hasSign = sign.find() && !isBetweenDigits(cell, sign);
    String own = hasSign ? sign.group(1) : currency;
    if (!currency.isEmpty() && !own.equals(currency)) {
      return cell;
    }
    String digits = hasSign ? cell.substring(0, sign.start()) + cell.substring(sign.end()) : cell;
    Matcher negative = NEGATIVE.matcher(digits);
    if (negative.matches()) {
      digits = "-" + negative.group(negative.group(1) != null ? 1 : 2);
    }
    String plain = numbers.respell(digits, line);
    if (Numbers.parse(plain) == null) {
      return cell;
    }
    currency = own;
    if (!warned) {
      warned = true;
      String reason = "in column %s, %s is read as %s; see %s";
      settings.warn(
          line, reason.formatted(column, cell, plain, Setting.DECIMAL.with(DecimalMark.VERBATIM)));
    }
    return plain;
  }

  private static boolean isBare(String cell) {
    return cell.isEmpty()
        || (Character.isDigit(cell.charAt(cell.length() - 1))
            && cell.chars()
                .noneMatch(unit -> Character.getType(unit) == Character.CURRENCY_SYMBOL));
  }

  /** In {@code 12€50} the sign is the decimal mark. */
  private static boolean isBetweenDigits(String cell, Matcher sign) {
    return sign.start() > 0
        && sign.end() < cell.length()
        && Character.isDigit(cell.charAt(sign.start() - 1))
        && Character.isDigit(cell.charAt(sign.end()));
  }
}
