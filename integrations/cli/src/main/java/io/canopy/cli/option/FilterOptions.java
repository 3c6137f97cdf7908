package io.canopy.cli.option;

import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.format.Dialect;
import io.canopy.format.FilterFiles;
import io.canopy.format.NamedFilter;
import io.canopy.format.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The filter file of a command, and how it is read. */
public final class FilterOptions {
  @Parameters(
      index = "0",
      paramLabel = "FILTERS",
      description =
          "A file with one 'name: selector' a line, a .jsonl file, or rules in JSON or YAML.")
  private String file = "";

  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description =
          "How a text file's filters are written: selector (default), telescope or pattern.")
  private Dialect dialect = Dialect.SELECTOR;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description = "Declares the attributes, in lines such as 'volume: int'.")
  private @Nullable String schemaFile;

  @Mixin private TypedFileOptions typed = new TypedFileOptions();

  private boolean wereAllPatterns = true;
  private Consumer<String> texts = unused -> {};

  /** Names who is told the text of each good filter, as its file has it. */
  public void onText(Consumer<String> texts) {
    this.texts = texts;
  }

  /** Tells whether all the filters that were read so far were written as patterns. */
  public boolean wereAllPatterns() {
    return wereAllPatterns;
  }

  public String file() {
    return file;
  }

  public Limits limits() {
    return typed.limits();
  }

  public Schema readSchema(Terminal terminal) throws BadInputException {
    if (schemaFile == null) {
      return Schema.NONE;
    }
    try (InputStream content = terminal.open(schemaFile)) {
      return typed.files().readSchema(content, schemaFile);
    } catch (IOException failure) {
      terminal.tell(Wording.failure(schemaFile, failure));
      throw new BadInputException("stopped without a schema");
    }
  }

  /** Tells a listener of every line, good or bad. */
  public void read(Terminal terminal, Schema schema, FilterFiles.Listener listener)
      throws BadInputException {
    read(terminal, schema, file, listener);
  }

  private void read(Terminal terminal, Schema schema, String file, FilterFiles.Listener listener)
      throws BadInputException {
    try (InputStream content = terminal.open(file)) {
      // Any other file was printed by compact, which writes no dialect.
      Dialect written = file.equals(this.file) ? dialect : Dialect.SELECTOR;
      typed.files().dialect(written).schema(schema).read(content, file, listener);
    } catch (IOException failure) {
      terminal.tell(Wording.failure(file, failure));
      throw new BadInputException("stopped without filters");
    }
  }

  /** Returns the filters in file order, or lists every bad line and stops the command. */
  public List<NamedFilter> readValid(Terminal terminal, Schema schema) throws BadInputException {
    return readValid(terminal, schema, file);
  }

  /** Reads another file of filters in the same way. */
  public List<NamedFilter> readValid(Terminal terminal, Schema schema, String file)
      throws BadInputException {
    var listener =
        new FilterFiles.Listener() {
          final List<NamedFilter> filters = new ArrayList<>();
          long invalid;

          @Override
          public void written(Dialect dialect, String text) {
            texts.accept(text);
            wereAllPatterns &= dialect == Dialect.PATTERN;
          }

          @Override
          public void filter(long line, NamedFilter filter) {
            filters.add(filter);
          }

          @Override
          public void invalid(String name, Problem problem) {
            invalid++;
            terminal.tell(Wording.problem(file, "error", problem));
          }

          @Override
          public void warning(String name, Problem problem) {
            terminal.tell(Wording.problem(file, "warning", problem));
          }
        };
    read(terminal, schema, file, listener);
    if (listener.invalid > 0) {
      throw new BadInputException("stopped by " + Wording.count(listener.invalid, "bad filter"));
    }
    return listener.filters;
  }
}
