package io.canopy.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.EventSource;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses each record of a JSON stream by itself. */
public final class JsonEventReader implements EventSource {
  private final ByteWindow window;
  private final JsonRecords records;
  private final JsonEventParser parser;
  private final Limits limits;
  private byte[] text = {};

  public JsonEventReader(
      ByteWindow window, @Nullable String path, @Nullable Set<String> attributes, Limits limits) {
    this.window = window;
    this.records = new JsonRecords(window, path, limits.maxDepth());
    this.parser = new JsonEventParser(attributes, limits);
    this.limits = limits;
  }

  @Override
  public @Nullable Notification next() throws IOException {
    if (!records.advance()) {
      return null;
    } else if (window.isPastLimit()) {
      throw BadRecordException.tooLargeInFile(line(), limits);
    }
    text = window.record();
    if (!Utf8.isWellFormed(text)) {
      throw new BadRecordException(line(), window.complaint());
    }
    try {
      return parser.readChecked(text);
    } catch (BadRecordException bad) {
      throw ByteWindow.isText(text)
          ? new BadRecordException(bad.fault.inRecordOn(line()))
          : new BadRecordException(line(), window.complaint());
    }
  }

  @Override
  public long line() {
    return records.line();
  }

  @Override
  public String text() {
    return new String(text, UTF_8);
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
