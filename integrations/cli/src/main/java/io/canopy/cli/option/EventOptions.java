package io.canopy.cli.option;

import com.google.common.base.Splitter;
import io.canopy.filter.Limits;
import io.canopy.format.EventFiles;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** How the event files of a command are read. */
public final class EventOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "json, csv, tsv, xml or sns (default: by the extension, or else json).")
  private EventFiles.@Nullable Format format;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Encoding of event files with no byte order mark (default: UTF-8).")
  private @Nullable Charset encoding;

  @Option(
      names = "--records",
      paramLabel = "PATH",
      description = "The dotted path of the JSON array, or the name of the XML elements, to read.")
  private @Nullable String records;

  @Option(names = "--gzip", description = "Unpacks the events, whatever their file is called.")
  private boolean gzip;

  @Option(
      names = "--unwrap",
      paramLabel = "NAME",
      description = "Reads the JSON that an attribute holds as text or in base64. May be repeated.")
  private List<String> wrappers = new ArrayList<>();

  @Option(
      names = "--xml-lists",
      paramLabel = "KIND",
      description = "Repeated XML elements are flat (default), or nested as in JSON.")
  private EventFiles.XmlLists xmlLists = EventFiles.XmlLists.FLAT;

  @Option(
      names = "--columns",
      paramLabel = "NAMES",
      converter = Columns.class,
      description = "The columns of a table that has no header, with commas between.")
  private @Nullable String columns;

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      converter = Separator.class,
      description = "What divides CSV cells, or 'tab' (default: as in the header).")
  private @Nullable Character separator;

  @Option(
      names = "--header-line",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "The line of the CSV header (default: the first after any title).")
  private @Nullable Integer headerLine;

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "CSV numbers have a decimal point or comma, or stay verbatim.")
  private EventFiles.@Nullable Decimal decimal;

  @Option(
      names = "--dates",
      paramLabel = "ORDER",
      description = "CSV dates such as 01/02/2024 are day-first or month-first.")
  private EventFiles.@Nullable Dates dates;

  @Option(
      names = "--max-event-size",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "Most bytes in an event (default: ${DEFAULT-VALUE}).")
  private int maxEventSize = Limits.DEFAULT.maxEventSize();

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      converter = LimitOptions.Positive.class,
      description = "Most steps in a search over lists (default: ${DEFAULT-VALUE}).")
  private int maxSteps = Math.toIntExact(Limits.DEFAULT.maxSteps());

  /** Adds the limits on events to the given ones. */
  public Limits limits(Limits others) {
    return others.withMaxEventSize(maxEventSize).withMaxSteps(maxSteps);
  }

  /** Returns these settings, with the limits on events added to the given ones. */
  public EventFiles files(Limits limits) {
    EventFiles files = new EventFiles().limits(limits(limits)).gzip(gzip).xmlLists(xmlLists);
    wrappers.forEach(files::unwrap);
    if (columns != null) {
      files.columns(Splitter.on(',').splitToList(columns));
    }
    if (encoding != null) {
      files.encoding(encoding);
    }
    if (format != null) {
      files.format(format);
    }
    if (records != null) {
      files.records(records);
    }
    if (separator != null) {
      files.separator(separator);
    }
    if (headerLine != null) {
      files.headerLine(headerLine);
    }
    if (decimal != null) {
      files.decimal(decimal);
    }
    if (dates != null) {
      files.dates(dates);
    }
    return files;
  }

  /** Refuses a list of columns that names none. */
  static final class Columns implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      if (text.replace(',', ' ').isBlank()) {
        throw new TypeConversionException("name at least one column");
      }
      return text;
    }
  }

  /** Reads a separator, with a spelling for the tab that is easy to type. */
  static final class Separator implements ITypeConverter<Character> {
    @Override
    public Character convert(String text) {
      if (text.equals("tab") || text.equals("\\t")) {
        return '\t';
      } else if (!text.matches("[\\t\\p{Print}&&[^\"]]")) {
        throw new TypeConversionException("write 'tab', or one ASCII character that is no quote");
      }
      return text.charAt(0);
    }
  }
}
