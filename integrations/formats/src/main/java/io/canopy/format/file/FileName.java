package io.canopy.format.file;

import com.google.common.base.Ascii;

/**
 * What the name of a file says about its content.
 *
 * @param isCompressed whether it is gzip, which a user may also say of another name
 */
public record FileName(String text, boolean isCompressed) {
  private static final String GZIP = ".gz";

  public FileName(String text) {
    this(text, endsInGzip(text));
  }

  private static boolean endsInGzip(String text) {
    return Ascii.toLowerCase(text).endsWith(GZIP);
  }

  /** Returns the name without its folders and its extension. */
  public String stem() {
    return com.google.common.io.Files.getNameWithoutExtension(plain());
  }

  private String plain() {
    return endsInGzip(text) ? text.substring(0, text.length() - GZIP.length()) : text;
  }

  /** Returns the extension before any {@code .gz}, in lower case and without its dot. */
  public String extension() {
    String plain = plain();
    int dot = plain.lastIndexOf('.');
    return dot < 0 ? "" : Ascii.toLowerCase(plain.substring(dot + 1));
  }
}
