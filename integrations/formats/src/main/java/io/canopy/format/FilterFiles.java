package io.canopy.format;

import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.format.file.BadFileException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.Encoding;
import io.canopy.format.file.FileName;
import io.canopy.format.filterfile.CurlyQuotes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads files of filters, and of schemas. Each setting changes this object, which is for one
 * thread.
 *
 * <p>A filter file has one {@code name: selector} a line or, if it is called {@code .jsonl}, one
 * {@code {"name": ..., "selector": "..."}} or {@code {"name": ..., "pattern": {...}}}. Names are
 * unique, and one that is left out is the line number. Blank lines and those that start with {@code
 * #} are skipped. A {@code .gz} is unpacked.
 *
 * <p>A {@code .json}, {@code .yaml} or {@code .yml} file may instead be one pattern, which is named
 * by the file, a listing of EventBridge's rules, or a template of CloudFormation or SAM.
 */
public final class FilterFiles {
  /** Is told of each line in turn. */
  public interface Listener {
    /** Takes the next good filter as it was written. */
    default void written(Dialect dialect, String text) {}

    /** Takes a good filter. */
    void filter(long line, NamedFilter filter);

    /** Takes a bad line, with the name that its filter would have had. */
    void invalid(String name, Problem problem);

    /** Takes a doubt about a good filter, such as that {@code retry-count} is a subtraction. */
    default void warning(String name, Problem problem) {}
  }

  private Encoding encoding = Encoding.OF_FILTERS;
  private Dialect dialect = Dialect.SELECTOR;
  private Schema schema = Schema.NONE;
  private Limits limits = Limits.DEFAULT;

  /** Starts with UTF-8, the default limits and no schema. */
  public FilterFiles() {}

  /** Sets the encoding of files that have no byte order mark. */
  public FilterFiles encoding(Charset encoding) {
    this.encoding = this.encoding.as(encoding);
    return this;
  }

  /**
   * Sets the notation of a text file's filters. In a {@code .jsonl} file each line tells its own.
   */
  public FilterFiles dialect(Dialect dialect) {
    this.dialect = dialect;
    return this;
  }

  /** Refuses the filters whose names or literals do not fit a schema. */
  public FilterFiles schema(Schema schema) {
    this.schema = schema;
    return this;
  }

  /** Sets the limits that filters are parsed within. */
  public FilterFiles limits(Limits limits) {
    this.limits = limits;
    return this;
  }

  /**
   * Returns the filters of a file, in its order.
   *
   * @throws FormatException with every bad line, if there is any
   */
  public List<NamedFilter> read(Path file) throws IOException {
    List<NamedFilter> filters = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    try (InputStream content = Files.newInputStream(file)) {
      read(
          content,
          file.toString(),
          new Listener() {
            @Override
            public void filter(long line, NamedFilter filter) {
              filters.add(filter);
            }

            @Override
            public void invalid(String name, Problem problem) {
              problems.add(problem);
            }
          });
    }
    if (!problems.isEmpty()) {
      throw new FormatException(problems);
    }
    return filters;
  }

  /**
   * Reads a stream to its end and closes it. Of the text, only the names are kept meanwhile.
   *
   * @param name whose extension tells the format
   */
  public void read(InputStream content, String name, Listener listener) throws IOException {
    FileName file = new FileName(name);
    try (ByteWindow window = open(content, file)) {
      if (FilterDocumentReader.EXTENSIONS.contains(file.extension())) {
        new FilterDocumentReader(file, schema, limits, listener).readAll(window, dialect);
      } else {
        new FilterFileReader(file, dialect, schema, limits, listener).readAll(window);
      }
    } catch (BadFileException bad) {
      throw new FormatException(bad.fault);
    }
  }

  /**
   * Reads the {@linkplain Schema text of a schema} from a stream, and closes it.
   *
   * @throws FormatException with every bad line, if there is any
   */
  public Schema readSchema(InputStream content, String name) throws IOException {
    return SchemaFile.read(readLines(content, name));
  }

  /**
   * Reads a file in another notation as a filter file is read, and closes it. Blank lines and
   * comments are left out, and curly quotes made straight. All of it is held in memory.
   *
   * @throws FormatException at the first line that does not decode, or is longer than any filter
   */
  public List<TypedLine> readLines(InputStream content, String name) throws IOException {
    List<TypedLine> lines = new ArrayList<>();
    try (ByteWindow window = open(content, new FileName(name))) {
      while (window.beginLine()) {
        long line = window.line();
        window.skipToEndOfLine();
        String text = window.isPastLimit() ? null : window.text();
        if (text == null) {
          throw new FormatException(
              line, window.isPastLimit() ? "the line is too long" : window.complaint());
        } else if (FilterFileReader.saysSomething(text)) {
          // Only JSON escapes a quote, and past one there is no telling what is inside a string.
          lines.add(
              new TypedLine(line, text.contains("\\\"") ? text : CurlyQuotes.straighten(text)));
        }
      }
    } catch (BadFileException bad) {
      throw new FormatException(bad.fault);
    }
    return lines;
  }

  private ByteWindow open(InputStream content, FileName file) throws IOException {
    return ByteWindow.open(content, file, encoding, FilterFileReader.longestLine(limits));
  }
}
