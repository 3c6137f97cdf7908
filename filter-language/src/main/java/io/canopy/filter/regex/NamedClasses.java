package io.canopy.filter.regex;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The classes of characters that have names. Unicode's are as the running JDK knows them. */
final class NamedClasses {
  static final CodePoints DIGIT = CodePoints.ranges("09");
  static final CodePoints WORD = CodePoints.ranges("09AZ__az");
  static final CodePoints SPACE = CodePoints.ranges("\t\n\f\r  ");
  static final CodePoints NEWLINE = CodePoints.of('\n');
  static final CodePoints NO_NEWLINE = NEWLINE.complement();

  /** Each as the first and last characters of its ranges. */
  private static final ImmutableMap<String, String> POSIX =
      ImmutableMap.<String, String>builder()
          .put("alnum", "09AZaz")
          .put("alpha", "AZaz")
          .put("ascii", "\0\177")
          .put("blank", "\t\t  ")
          .put("cntrl", "\0\037\177\177")
          .put("digit", "09")
          .put("graph", "!~")
          .put("lower", "az")
          .put("print", " ~")
          .put("punct", "!/:@[`{~")
          .put("space", "\t\r  ")
          .put("upper", "AZ")
          .put("word", "09AZ__az")
          .put("xdigit", "09AFaf")
          .buildOrThrow();

  /** The general categories, by {@link Character#getType}. A dash is one that RE2 does not have. */
  private static final List<String> CATEGORIES =
      Splitter.on(' ')
          .splitToList(
              "- Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf - Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf");

  private static final Map<String, CodePoints> UNICODE = new ConcurrentHashMap<>();

  private NamedClasses() {}

  static @Nullable CodePoints posix(String name) {
    String ranges = POSIX.get(name);
    return ranges == null ? null : CodePoints.ranges(ranges);
  }

  /** Returns a general category or a script, or null if there is none of that name. */
  static @Nullable CodePoints unicode(String name) {
    if (name.equals("Any")) {
      return CodePoints.ALL;
    } else if (name.matches("[A-Z].?") && CATEGORIES.stream().anyMatch(c -> c.startsWith(name))) {
      return known(name, point -> CATEGORIES.get(Character.getType(point)).startsWith(name));
    }
    for (UnicodeScript script : UnicodeScript.values()) {
      if (Ascii.equalsIgnoreCase(script.name(), name)) {
        return known(script.name(), point -> UnicodeScript.of(point) == script);
      }
    }
    return null;
  }

  private static CodePoints known(String name, IntPredicate test) {
    return UNICODE.computeIfAbsent(name, unused -> CodePoints.where(test));
  }
}
