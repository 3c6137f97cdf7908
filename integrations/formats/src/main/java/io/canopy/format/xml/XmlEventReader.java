package io.canopy.format.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.canopy.filter.Limits;
import io.canopy.filter.Notification;
import io.canopy.format.file.BadRecordException;
import io.canopy.format.file.ByteWindow;
import io.canopy.format.file.EventSource;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses each record of an XML stream by itself, so that a bad one costs no other. */
public final class XmlEventReader implements EventSource {
  private static final char REPLACEMENT = 0xFFFD;

  private final ByteWindow window;
  private final XmlRecords records;
  private final XmlEventParser parser;
  private final SpannedLists spans;
  private final Limits limits;
  private String text = "";

  public XmlEventReader(
      ByteWindow window,
      XmlRecords records,
      XmlEventParser parser,
      SpannedLists spans,
      Limits limits) {
    this.window = window;
    this.records = records;
    this.parser = parser;
    this.spans = spans;
    this.limits = limits;
  }

  @Override
  public @Nullable Notification next() throws IOException {
    if (!records.advance()) {
      return null;
    } else if (window.isPastLimit()) {
      throw BadRecordException.tooLargeInFile(line(), limits);
    }
    // Decoding marks every fault, which spares most events a second pass to look for one.
    text = new String(window.record(), UTF_8);
    if ((text.indexOf(REPLACEMENT) >= 0 || text.indexOf('\0') >= 0) && window.text() == null) {
      throw new BadRecordException(line(), window.complaint());
    }
    Notification event = parser.read(text, line());
    spans.observe(text, line());
    return event;
  }

  @Override
  public Optional<String> advice() {
    return records.advice();
  }

  @Override
  public long line() {
    return records.line();
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
