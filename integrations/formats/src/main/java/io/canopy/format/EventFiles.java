package io.canopy.format;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import io.canopy.filter.Filter;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.filter.Schema;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.set.Line;
import io.canopy.format.audit.AskedTypes;
import io.canopy.format.csv.CsvColumns;
import io.canopy.format.csv.CsvEventReader;
import io.canopy.format.csv.CsvSettings;
import io.canopy.format.csv.DateOrder;
import io.canopy.format.csv.DecimalMark;
import io.canopy.format.file.BadFileException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.Encoding;
import io.canopy.format.file.EventSource;
import io.canopy.format.file.Fault;
import io.canopy.format.file.FileName;
import io.canopy.format.file.ReadingAhead;
import io.canopy.format.file.Setting;
import io.canopy.format.json.EmbeddedJson;
import io.canopy.format.json.JsonEventReader;
import io.canopy.format.json.SnsAttributes;
import io.canopy.format.json.Unwrapping;
import io.canopy.format.xml.SpannedLists;
import io.canopy.format.xml.XmlEventParser;
import io.canopy.format.xml.XmlEventReader;
import io.canopy.format.xml.XmlRecords;
import io.canopy.format.xml.XmlSyntax;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Opens files and streams of events. Each setting changes this object, and applies to what is
 * opened afterwards. For one thread.
 *
 * <pre>{@code
 * try (EventReader events = new EventFiles().selecting(index.attributes()).open(path)) {
 *   for (Notification event = events.next(); event != null; event = events.next()) { ... }
 * }
 * }</pre>
 */
public final class EventFiles {
  /** How events are written. */
  public enum Format {
    /** Objects on lines, in an array, or one after the other. */
    JSON,
    /** A header and rows, whose cells are untyped text. The header shows the separator. */
    CSV,
    /** As {@link #CSV}, but a tab in the header is always the separator. */
    TSV,
    /**
     * The root's children, or the top-level elements where there are several. A value is untyped
     * text, known by its dotted path below the event and by each ending of that path. DTDs and
     * external entities are never loaded.
     */
    XML,
    /**
     * JSON in which each object is a message of Amazon SNS. The event is the message's attributes,
     * each read by its type. The message may lie in a record of Lambda or SQS.
     */
    SNS
  }

  /** What XML elements mean that repeat. */
  public enum XmlLists {
    /** Each name has a list of its own, so two conditions may be met by two elements. */
    FLAT,
    /** They are a list of objects, as in JSON: the conditions on it must be met by one element. */
    NESTED
  }

  /** How a table writes the dates that end with the year. */
  public enum Dates {
    /** 01/02/2024 is in February. */
    DAY_FIRST,
    /** 01/02/2024 is in January. */
    MONTH_FIRST;

    /** Returns {@code day-first} or {@code month-first}. */
    @Override
    public String toString() {
      return Ascii.toLowerCase(name()).replace('_', '-');
    }
  }

  /** How the numbers in a table are written. */
  public enum Decimal {
    /** As in 1,234.5. */
    POINT,
    /** As in 1.234,5. */
    COMMA,
    /** Every cell stays as it is, so that 1,5 is text. */
    VERBATIM
  }

  private @Nullable Format format;
  private Encoding encoding = Encoding.OF_EVENTS;
  private boolean encodingIsGiven;
  private @Nullable String records;
  private boolean gzip;
  private final List<String> wrappers = new ArrayList<>();
  private XmlLists xmlLists = XmlLists.FLAT;
  private List<String> columns = List.of();
  private @Nullable Set<String> attributes;
  private Schema schema = Schema.NONE;
  private Limits limits = Limits.DEFAULT;
  private @Nullable Character separator;
  private int headerLine;
  private boolean readsAhead;
  private @Nullable Decimal decimal;
  private @Nullable Dates dates;
  private Iterable<? extends Filter> filters = List.of();
  private Consumer<Fault> onWarning = warning -> {};

  /** Starts with UTF-8, the default limits, no schema, and the format that a file's name says. */
  public EventFiles() {}

  /** Sets the format, whatever a file is called. */
  public EventFiles format(Format format) {
    this.format = format;
    return this;
  }

  /** Sets the encoding of files that have no byte order mark, whatever XML may declare. */
  public EventFiles encoding(Charset encoding) {
    this.encoding = this.encoding.as(encoding);
    this.encodingIsGiven = true;
    return this;
  }

  /**
   * Takes the events from the JSON array at a dotted path, such as {@code data.items}, or from the
   * XML elements of this name.
   */
  public EventFiles records(String path) {
    this.records = path;
    return this;
  }

  /** Sets whether the content is gzip, whatever it is called. */
  public EventFiles gzip(boolean gzip) {
    this.gzip = gzip;
    return this;
  }

  /**
   * Adds an attribute that holds JSON, as text or in base64. Filters then find that JSON under its
   * name. Any other value stays as it is. Several are opened in the order given, so a later one may
   * lie in an earlier one.
   */
  public EventFiles unwrap(String attribute) {
    wrappers.add(attribute);
    return this;
  }

  /** Sets what repeated XML elements mean, which is at first {@link XmlLists#FLAT}. */
  public EventFiles xmlLists(XmlLists lists) {
    this.xmlLists = lists;
    return this;
  }

  /**
   * Names the columns of a table that has no header. A column with an empty name is left out. Lines
   * above the rows that start with {@code #} are skipped.
   */
  public EventFiles columns(List<String> names) {
    checkArgument(
        names.stream().anyMatch(name -> !name.isBlank()), "at least one column needs a name");
    this.columns = List.copyOf(names);
    return this;
  }

  /**
   * Tells which attributes will be read. JSON and XML are then read {@linkplain
   * JsonEvents#selecting lean}. In a table they tell the header from a title, and say in which
   * columns a doubtful number counts.
   */
  public EventFiles selecting(Set<String> attributes) {
    this.attributes = attributes;
    return this;
  }

  /**
   * Tells which filters the events are for. In a table, a column that they read as times may then
   * hold {@code 25/12/2024} or {@code 1 Feb 2024}, and one that they read as numbers {@code $12} or
   * {@code (3.75)}. A column that one of them reads as text keeps such cells as they are.
   */
  public EventFiles expecting(Iterable<? extends Filter> filters) {
    this.filters = filters;
    return this;
  }

  /** Refuses the events that break a schema. */
  public EventFiles schema(Schema schema) {
    this.schema = schema;
    return this;
  }

  /** Sets the limits that events are read and matched within. */
  public EventFiles limits(Limits limits) {
    this.limits = limits;
    return this;
  }

  /** Sets what stands between the cells of a table: an ASCII character. */
  public EventFiles separator(char separator) {
    checkArgument(
        separator > 0
            && separator <= Ascii.MAX
            && separator != '"'
            && !ByteWindow.isBreak(separator),
        "a separator must be an ASCII character, and no quote or line break");
    this.separator = separator;
    return this;
  }

  /** Sets the line, from 1, of a table's header. What is above it is skipped. */
  public EventFiles headerLine(int line) {
    checkArgument(line > 0, "lines are counted from 1");
    this.headerLine = line;
    return this;
  }

  /** Sets how a table writes numbers. Without it, the numbers and the separator decide. */
  public EventFiles decimal(Decimal decimal) {
    this.decimal = decimal;
    return this;
  }

  /** Sets how a table writes dates. Without it, a row whose date has two readings is refused. */
  public EventFiles dates(Dates dates) {
    this.dates = dates;
    return this;
  }

  /**
   * Sets whether XML is parsed on a second thread, which is faster where the caller has work to do
   * on each event. Events then come in batches, so this is for files and not for live streams, and
   * warnings come from that thread.
   */
  public EventFiles readingAhead(boolean ahead) {
    this.readsAhead = ahead;
    return this;
  }

  /** Sets who is told when a title is skipped, a column is respelled, or XML has no events. */
  public EventFiles onWarning(Consumer<? super Problem> listener) {
    this.onWarning = doubt -> listener.accept(Problem.of(doubt));
    return this;
  }

  /** Opens a file. */
  public EventReader open(Path file) throws IOException {
    InputStream content = Files.newInputStream(file);
    try {
      return open(content, file.toString());
    } catch (IOException | RuntimeException failure) {
      content.close();
      throw failure;
    }
  }

  /**
   * Opens a stream, which the reader will close.
   *
   * @param name may end in {@code .csv}, {@code .tsv} or {@code .xml}, and then in {@code .gz}; all
   *     else is JSON, unless {@link #columns} are named
   */
  public EventReader open(InputStream content, String name) throws IOException {
    FileName file = gzip ? new FileName(name, true) : new FileName(name);
    Format chosen = format != null ? format : formatOf(file);
    boolean isTable = chosen == Format.CSV || chosen == Format.TSV;
    if (records != null && isTable) {
      throw new FormatException(
          1, Setting.RECORDS + " is for JSON and XML, and this is read as " + chosen);
    } else if (!columns.isEmpty() && !isTable) {
      throw new FormatException(
          1, Setting.COLUMNS + " is for tables, and this is read as " + chosen);
    }
    try {
      EventSource source = source(content, file, chosen);
      return new CheckedReader(
          readsAhead && chosen == Format.XML ? new ReadingAhead(source) : source,
          opening(chosen),
          schema);
    } catch (BadFileException bad) {
      throw new FormatException(bad.fault);
    }
  }

  private EventSource source(InputStream content, FileName file, Format chosen) throws IOException {
    ByteWindow window =
        chosen == Format.XML && !encodingIsGiven
            ? ByteWindow.openDeclared(
                content, file, XmlSyntax::declaredEncoding, limits.maxEventSize())
            : ByteWindow.open(content, file, encoding, limits.maxEventSize());
    return switch (chosen) {
      case JSON -> new JsonEventReader(window, records, selected(), limits);
      case SNS -> new JsonEventReader(window, records, null, limits);
      case XML ->
          new XmlEventReader(
              window,
              new XmlRecords(window, records, onWarning),
              new XmlEventParser(selected(), xmlLists == XmlLists.NESTED, limits),
              new SpannedLists(xmlLists == XmlLists.FLAT ? filters : List.of(), limits, onWarning),
              limits);
      case CSV, TSV -> new CsvEventReader(window, csvSettings(chosen));
    };
  }

  private UnaryOperator<Notification> opening(Format chosen) {
    if (wrappers.isEmpty() && chosen != Format.SNS) {
      return UnaryOperator.identity();
    }
    Limits within = limits;
    EmbeddedJson json = new EmbeddedJson(within);
    List<Unwrapping> steps =
        wrappers.stream().map(name -> new Unwrapping(Name.of(name), json)).toList();
    return event -> {
      Fields fields = Internals.fieldsOf(event);
      fields = chosen == Format.SNS ? new SnsAttributes(json).of(fields) : fields;
      for (Unwrapping step : steps) {
        fields = step.applyTo(fields);
      }
      return Notification.backedBy(fields, within);
    };
  }

  private Format formatOf(FileName file) {
    return switch (file.extension()) {
      case "csv" -> Format.CSV;
      case "tsv", "tab" -> Format.TSV;
      case "xml" -> Format.XML;
      default -> columns.isEmpty() ? Format.JSON : Format.CSV;
    };
  }

  private @Nullable Set<String> selected() {
    return attributes == null || (schema.attributes().isEmpty() && wrappers.isEmpty())
        ? attributes
        : wanted();
  }

  private CsvSettings csvSettings(Format chosen) {
    return new CsvSettings(
        separator,
        chosen == Format.TSV,
        headerLine,
        columns,
        decimal == null ? null : DecimalMark.valueOf(decimal.name()),
        dates == null ? null : DateOrder.valueOf(dates.name()),
        typesByColumn(),
        wanted(),
        limits,
        onWarning);
  }

  private Map<String, Set<Line>> typesByColumn() {
    Map<String, Set<Line>> types = new HashMap<>();
    AskedTypes asked = new AskedTypes(filters);
    Internals.declarationsOf(schema)
        .byName()
        .forEach((name, declared) -> asked.ask(name, declared.type().line()));
    asked
        .byName()
        .forEach(
            (name, lines) ->
                types
                    .computeIfAbsent(CsvColumns.fold(name), column -> EnumSet.noneOf(Line.class))
                    .addAll(lines));
    return types;
  }

  private Set<String> wanted() {
    Set<String> names = new HashSet<>(schema.attributes());
    if (attributes != null) {
      names.addAll(attributes);
      names.addAll(wrappers);
    }
    return names;
  }
}
