package io.canopy.format.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/** The encoding of a file, and the setting that would set another. */
public record Encoding(Charset charset, Setting setting) {
  public static final Encoding OF_EVENTS = new Encoding(UTF_8, Setting.ENCODING);
  public static final Encoding OF_FILTERS = new Encoding(UTF_8, Setting.FILTER_ENCODING);

  public Encoding as(Charset other) {
    return new Encoding(other, setting);
  }

  /** Returns what to say of a text that turns out to be compressed. */
  String gzipComplaint() {
    return "this is gzip, and not text; end its name with .gz"
        + (setting == Setting.ENCODING ? ", or unpack it with " + Setting.GZIP : "");
  }

  /** Returns what to say of bytes that do not decode. */
  public String complaint() {
    return "the text is not %s; name its encoding with %s, such as windows-1252 or UTF-16LE"
        .formatted(charset, setting);
  }
}
