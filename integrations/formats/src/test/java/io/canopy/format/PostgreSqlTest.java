package io.canopy.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.filter.notation.Literals;
import io.canopy.format.json.JsonOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs clauses in a real server, and compares with what Canopy makes of the rows as JSON. */
class PostgreSqlTest {
  /**
   * A column, the values that it has, and conditions on it in which {@code $} is any of some
   * literals.
   */
  private record Column(
      String name, String type, String values, List<String> conditions, String literals) {
    List<String> selectors() {
      return conditions.stream()
          .flatMap(
              condition ->
                  Splitter.on('|')
                      .splitToStream(literals)
                      .map(literal -> Literals.name(name) + " " + condition.replace("$", literal)))
          .flatMap(selector -> Stream.of(selector, "NOT (" + selector + ")"))
          .toList();
    }
  }

  private static final List<String> ORDERED =
      List.of("= $", "<> $", "< $", "<= $", "> $", ">= $", "IS NULL");
  private static final List<String> TEXTUAL =
      List.of(
          "= '$'",
          "IN ('$', 'ab')",
          "NOT IN ('$', 'ab')",
          "< '$'",
          ">= '$'",
          "LIKE '$%'",
          "LIKE '%$'",
          "LIKE '_$%'",
          "ILIKE '$'",
          "ILIKE '%$%'",
          "NOT ILIKE '$%'");
  private static final String DECIMALS =
      "0|5|0.1|0.7|-0.7|0.10000000149011612|16777217|33554450|4.9E-324";
  private static final String TIMES =
      "DATE '2024-03-01'|TIMESTAMP '2024-03-01T10:00:00Z'|TIMESTAMP '2024-03-01T10:00:00.0000005Z'|TIMESTAMP '2024-03-01T23:30:00-05:00'";
  private static final String ID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";

  private static final List<Column> COLUMNS =
      List.of(
          new Column(
              "userId", "int", "0|5|6|16777216|16777217|33554448|33554450", ORDERED, DECIMALS),
          new Column(
              "big",
              "bigint",
              "9007199254740992|9007199254740993|9007199254740994|9223372036854775807",
              ORDERED,
              "9007199254740992|9007199254740993|9223372036854775807|1e19"),
          new Column(
              "price",
              "numeric",
              "0.1|0.10000000000000000001|0.09999999999999999999|5.00000000000000000001|4.99|NaN",
              ORDERED,
              DECIMALS),
          new Column("single", "real", "0.1|0.7|-0.7|5|16777216|33554450|NaN", ORDERED, DECIMALS),
          new Column(
              "double", "float8", "0.1|0.10000000149011612|-0|5|4.9E-324|NaN", ORDERED, DECIMALS),
          new Column(
              "note",
              "text COLLATE \"en-x-icu\"",
              "ab|aB|Banana|a\\b|a\\|it's|50%|Straße|STRASSE|ẞ|ſ|\u212A|Müller|ὈΔΥΣ|ﬁn|🌲|a\nb|",
              TEXTUAL,
              "a|b|a\\|it''s|''; DROP TABLE t; --|ss|s|ẞ|k|MÜLLER|υς|f|🌲|a\nb|a\0"),
          new Column("order \"by\"\n", "varchar(9)", "a|b", TEXTUAL, "a"),
          new Column("state", "states", "new|paid|done", TEXTUAL, "new|unknown"),
          new Column(
              "id",
              "uuid",
              ID + "|b" + ID.substring(1),
              TEXTUAL,
              ID + "|" + ID.toUpperCase(Locale.ROOT) + "|a0"),
          new Column(
              "urgent", "boolean", "true|false", List.of("= $", "<> $", "IS NOT $"), "TRUE|FALSE"),
          new Column(
              "at",
              "timestamptz",
              "2024-03-01T00:00Z|2024-03-01T10:00Z|2024-03-01T10:00:00.000001Z|2024-03-02T04:30Z|infinity",
              ORDERED,
              TIMES),
          new Column(
              "local",
              "timestamp",
              "2024-03-01T00:00|2024-03-01T10:00|2024-03-01T23:30|2024-03-02T04:30",
              ORDERED,
              TIMES),
          new Column("day", "date", "2024-02-29|2024-03-01|2024-03-02", ORDERED, TIMES),
          new Column(
              "source",
              "inet",
              "10.1.2.3|10.1.2.3/8|10.200.0.1|10.0.0.0/9|0.0.0.0/0|2001:db8::1|::ffff:10.1.2.3",
              List.of("<<= $", "<< $", ">>= $", ">> $"),
              "'10.0.0.0/8'|'10.1.2.3'|'2001:db8::/32'|'0.0.0.0/0'"));

  private static final int ROWS = 20;
  private static final List<Notification> EVENTS = new ArrayList<>();
  private static Postgres server;

  @BeforeAll
  static void fill() throws Exception {
    server = new Postgres();
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      Map<String, Object> values = new HashMap<>(Map.of("k", row));
      for (Column column : COLUMNS) {
        List<String> all = Splitter.on('|').splitToList(column.values);
        if (row < all.size()) {
          values.put(column.name, all.get(row));
        }
      }
      rows.add(values);
    }
    String columns =
        COLUMNS.stream()
            .map(each -> PostgreSqlTexts.column(each.name) + " " + each.type)
            .collect(Collectors.joining(", "));
    server
        .sql(
            """
            CREATE TYPE states AS ENUM ('new', 'paid', 'done');
            CREATE TABLE t (k int, %s);
            INSERT INTO t SELECT * FROM json_populate_recordset(NULL::t, $rows$%s$rows$);
            SELECT row_to_json(t) FROM t ORDER BY k;
            """
                .formatted(columns, JsonOutput.of(rows)))
        .forEach(line -> EVENTS.add(JsonEvents.all().read(line)));
    assertThat(EVENTS).hasSize(ROWS);
  }

  @AfterAll
  static void stop() throws IOException {
    if (server != null) {
      server.close();
    }
  }

  private static List<Integer> rowsOf(Filter filter) {
    return IntStream.range(0, ROWS).filter(row -> filter.matches(EVENTS.get(row))).boxed().toList();
  }

  /**
   * Returns the selectors for which the server gives more rows than Canopy does. None gives less.
   */
  private static List<String> run(String settings, List<String> selectors) throws Exception {
    List<Translation> clauses =
        selectors.stream().map(Filter::parse).map(Target.POSTGRESQL::write).toList();
    List<String> results =
        server.sql(
            settings
                + clauses.stream()
                    .map(
                        each ->
                            "SELECT 'k', string_agg(k::text, '|' ORDER BY k) FROM t WHERE "
                                + each.text()
                                + ";\n")
                    .collect(Collectors.joining()));
    List<String> wider = new ArrayList<>();
    for (int i = 0; i < selectors.size(); i++) {
      String story = selectors.get(i) + " as " + clauses.get(i).text();
      assertThat(results.get(i)).as(story).startsWith("k|");
      List<Integer> found =
          Splitter.on('|')
              .omitEmptyStrings()
              .splitToStream(results.get(i))
              .skip(1)
              .map(Integer::valueOf)
              .toList();
      List<Integer> wanted = rowsOf(Filter.parse(selectors.get(i)));
      assertThat(found.containsAll(wanted))
          .as("%s gives %s, and not all of %s", story, found, wanted)
          .isTrue();
      if (!found.equals(wanted) && clauses.get(i).widenings().isEmpty()) {
        wider.add(selectors.get(i));
      }
    }
    return wider;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "SET standard_conforming_strings = off; SET timezone = 'Asia/Kolkata'; SET datestyle = 'SQL, DMY';"
      })
  void noRowIsLostAndOnlyEdgesOfNumbersPassUnannounced(String settings) throws Exception {
    List<String> wider =
        run(settings, COLUMNS.stream().flatMap(column -> column.selectors().stream()).toList());

    assertThat(wider)
        .allMatch(selector -> selector.matches("(NOT \\()?(big|price|single|double) .*"));
  }

  @Test
  void whatSqlCannotSayIsWidened() throws Exception {
    List<String> selectors =
        List.of(
            "userId / 2 = 2.5",
            "big + 1 > big",
            "NOT EXISTS (userId = 5)",
            "note IS MISSING OR urgent",
            "note REGEXP '(?i)^stra.+e$'",
            "note LIKE TOPIC '+/#'",
            "note ILIKE 'stra_se'",
            "DISTANCE(price, double, 0, 0) < 50000",
            "day > DATE '0000-01-01'",
            "source = '10.1.2.3' OR source = 'none'");

    assertThat(run("", selectors)).isEmpty();
    assertThat(Target.POSTGRESQL.widenings(Filter.parse("userId / 2 = 2.5 AND urgent")))
        .containsExactly("userId / 2 = 2.5 is dropped");
  }

  @Test
  void aPublicationTakesEveryClauseButThoseOnAnEnumOrOnAUuidAsText() throws Exception {
    for (Column column : COLUMNS) {
      String script =
          column.selectors().stream()
              .map(
                  selector ->
                      "BEGIN; CREATE PUBLICATION p FOR TABLE t WHERE (%s); ROLLBACK;\n"
                          .formatted(Target.POSTGRESQL.write(Filter.parse(selector)).text()))
              .collect(Collectors.joining());

      List<String> errors = server.sql(script);
      assertThat(errors.isEmpty())
          .as("%s: %s", column.name, errors)
          .isEqualTo(!Set.of("state", "id").contains(column.name));
    }
  }

  @Test
  void aRowFilterPassesTheRowsThatMatch() throws Exception {
    Filter filter =
        Filter.parse(
            "id = '"
                + ID
                + "' OR note ILIKE 'strasse' OR (price <= 0.1 AND at > DATE '2024-03-01')");
    String script =
        """
        CREATE TABLE copy (LIKE t);
        CREATE PUBLICATION few FOR TABLE copy WHERE (%s) WITH (publish = 'insert');
        SELECT FROM pg_create_logical_replication_slot('slot', 'pgoutput', true);
        INSERT INTO copy SELECT * FROM t;
        SELECT count(*) FROM pg_logical_slot_get_binary_changes('slot', NULL, NULL, 'proto_version', '1', 'publication_names', 'few')
          WHERE get_byte(data, 0) = ascii('I');
        """;

    assertThat(rowsOf(filter)).containsExactly(0, 1, 2, 7, 8);
    assertThat(server.sql(script.formatted(Target.POSTGRESQL.write(filter).text())))
        .last()
        .isEqualTo("5");
  }
}
