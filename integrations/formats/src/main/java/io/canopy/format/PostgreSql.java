package io.canopy.format;

import static io.canopy.format.PostgreSqlTexts.column;
import static io.canopy.format.PostgreSqlTexts.ends;
import static io.canopy.format.PostgreSqlTexts.in;

import io.canopy.filter.Term;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a {@code WHERE} clause that loses no row. The types of the columns are not known, so each
 * condition is written to be right for all that may hold such values. It uses only what is built in
 * and immutable, as a publication's row filter must, and no setting of the session changes its
 * meaning. Arithmetic is dropped, since there it divides as integers do, and fails on overflow.
 */
final class PostgreSql implements CustomTarget {
  private static final String NO_ROW = "FALSE";

  /** The server counts no year 0. */
  private static final Instant FIRST_TIME = Instant.parse("0001-01-01T00:00:00.000001Z");

  /** A row cannot tell a null from a missing value. */
  @Override
  public Term loosen(Term term) {
    String absent = absentName(term);
    return absent != null
        ? new Term.Any(List.of(new Term.Null(absent), new Term.Missing(absent)))
        : PostgreSqlNumbers.loosen(term);
  }

  private static @Nullable String absentName(Term term) {
    return term instanceof Term.Null it
        ? it.name()
        : term instanceof Term.Missing it ? it.name() : null;
  }

  @Override
  public Optional<String> condition(Term term) {
    // No text or name can hold U+0000, so a condition with it is left to be widened.
    return Optional.ofNullable(conditionOrNull(term)).filter(text -> text.indexOf('\0') < 0);
  }

  private @Nullable String conditionOrNull(Term term) {
    String absent = absentName(term);
    if (absent != null) {
      return column(absent) + " IS NULL";
    } else if (term instanceof Term.HasValue it) {
      return column(it.name()) + " IS NOT NULL";
    } else if (term instanceof Term.OtherType it) {
      return switch (it.type()) {
        case NUMBER -> column(it.name()) + " = 'NaN'::numeric";
        case TIME -> "NOT isfinite(" + column(it.name()) + ")";
        default -> NO_ROW;
      };
    } else if (term instanceof Term.OneOf it) {
      return list(it);
    } else if (term instanceof Term.Range it) {
      return it.lower().isEmpty() && it.upper().isEmpty()
          ? column(it.name()) + " IS NOT NULL"
          : range(it);
    } else if (term instanceof Term.Within it) {
      return (it.negated() ? "NOT " : "")
          + network(it.name())
          + " <<= "
          + PostgreSqlTexts.literal(it.network());
    }
    return term instanceof Term.Like it ? PostgreSqlTexts.like(it) : null;
  }

  private @Nullable String list(Term.OneOf list) {
    return switch (list.type()) {
      case BOOLEAN -> in(column(list.name()), list.values(), list.negated(), Object::toString);
      case NUMBER -> anyOf(PostgreSqlNumbers.list(list));
      case TEXT -> anyOf(PostgreSqlTexts.list(list));
      case NETWORK ->
          in(network(list.name()), list.values(), list.negated(), PostgreSqlTexts::literal);
      case TIME -> list.negated() ? noneOfTimes(list) : null;
    };
  }

  private @Nullable String range(Term.Range range) {
    return switch (range.type()) {
      case NUMBER -> anyOf(PostgreSqlNumbers.range(range, this::allOf));
      case TEXT ->
          allOf(ends(PostgreSqlTexts.byCodePoint(range.name()), range, PostgreSqlTexts::literal));
      case TIME -> times(range);
      default -> null;
    };
  }

  /** Host bits do not count. A row filter would refuse to compare a {@code cidr} with a list. */
  private static String network(String name) {
    return "network(" + column(name) + "::inet)::inet";
  }

  private @Nullable String noneOfTimes(Term.OneOf list) {
    List<String> conditions = new ArrayList<>();
    for (Object time : list.values()) {
      Optional<Term.End> end = Optional.of(new Term.End(time, true));
      String equal = times(new Term.Range(list.name(), Term.Type.TIME, end, end));
      if (equal == null) {
        return null;
      }
      conditions.add("NOT " + equal);
    }
    conditions.add("isfinite(" + column(list.name()) + ")");
    return allOf(conditions);
  }

  /**
   * A literal with no type takes the column's, which cuts it down to a day or leaves it in UTC. An
   * open lower end and a closed upper one stay exact when they are cut down. {@code isfinite} makes
   * a column of text an error, where it would be compared as text.
   */
  private @Nullable String times(Term.Range range) {
    if (Stream.concat(range.lower().stream(), range.upper().stream())
        .anyMatch(end -> ((Instant) end.value()).isBefore(FIRST_TIME))) {
      return null;
    }
    Term.Range cut =
        new Term.Range(
            range.name(),
            range.type(),
            range.lower().map(end -> new Term.End(microsecondUpTo(end, !end.closed()), false)),
            range.upper().map(end -> new Term.End(microsecondUpTo(end, end.closed()), true)));
    List<String> conditions = ends(column(range.name()), cut, PostgreSqlTexts::literal);
    conditions.add("isfinite(" + column(range.name()) + ")");
    return allOf(conditions);
  }

  private static Instant microsecondUpTo(Term.End end, boolean inclusive) {
    return ((Instant) end.value()).minusNanos(inclusive ? 0 : 1).truncatedTo(ChronoUnit.MICROS);
  }

  @Override
  public String allOf(List<String> conditions) {
    return conditions.size() == 1 ? conditions.get(0) : CustomTarget.super.allOf(conditions);
  }

  @Override
  public String anyOf(List<String> conditions) {
    List<String> possible = conditions.stream().filter(each -> !each.equals(NO_ROW)).toList();
    return possible.size() == 1 ? possible.get(0) : CustomTarget.super.anyOf(possible);
  }
}
