package io.canopy.cli.option;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import io.canopy.filter.Limits;
import io.canopy.format.FilterFiles;
import io.canopy.format.TypedLine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How the files that people write are read: filters, schemas, scripts and specifications. */
public final class TypedFileOptions {
  @Option(
      names = "--filter-encoding",
      paramLabel = "NAME",
      description = "Encoding of the files that hold no events (default: UTF-8).")
  private Charset encoding = UTF_8;

  @Mixin private LimitOptions limits = new LimitOptions();

  public Limits limits() {
    return limits.limits();
  }

  public FilterFiles files() {
    return new FilterFiles().encoding(encoding).limits(limits());
  }

  /** Returns a file's lines, or stops the command for want of what it should hold. */
  public List<TypedLine> lines(Terminal terminal, String file, String contents)
      throws BadInputException {
    try (InputStream content = terminal.open(file)) {
      return files().readLines(content, file);
    } catch (IOException failure) {
      terminal.tell(Wording.failure(file, failure));
      throw new BadInputException("stopped without " + contents);
    }
  }
}
