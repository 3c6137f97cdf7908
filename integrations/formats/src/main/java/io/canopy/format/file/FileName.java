package io.canopy.format.file;

import com.google.common.base.Ascii;

/** What the name of a file says about its content. */
public record FileName(String text) {
  private static final String GZIP = ".gz";

  boolean isCompressed() {
    return Ascii.toLowerCase(text).endsWith(GZIP);
  }

  /** Returns the extension before any {@code .gz}, in lower case and without its dot. */
  public String extension() {
    String plain = isCompressed() ? text.substring(0, text.length() - GZIP.length()) : text;
    int dot = plain.lastIndexOf('.');
    return dot < 0 ? "" : Ascii.toLowerCase(plain.substring(dot + 1));
  }
}
