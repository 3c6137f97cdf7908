package io.canopy.format.body;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.net.MediaType;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** What a {@code content-type} header says of a body. */
public record ContentType(String subtype, @Nullable Charset charset) {
  /** A parameter may be empty, as in {@code application/json;}, which Guava refuses. */
  private static final CharMatcher PADDING = CharMatcher.anyOf("; \t");

  private static final ContentType JSON = new ContentType("json", null);

  /** Reads a header's value, or throws {@link IllegalArgumentException} with what is wrong. */
  public static ContentType parse(String header) {
    // Most events have this one, and parsing it takes longer than reading a small body.
    if (header.equals("application/json")) {
      return JSON;
    }
    String fault = "is not of the form type/subtype;name=value";
    try {
      MediaType type = MediaType.parse(PADDING.trimFrom(header));
      fault = "does not name one known charset";
      return new ContentType(type.subtype(), type.charset().orNull());
    } catch (IllegalArgumentException | IllegalStateException cause) {
      throw new IllegalArgumentException("the content-type " + quoted(header) + " " + fault, cause);
    }
  }

  private static String quoted(String header) {
    return "'"
        + CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(header, 80, "..."), '?')
        + "'";
  }

  /** Tells whether it is {@code text/plain}, which some clients call every body. */
  public boolean isPlainText() {
    return subtype.equals("plain");
  }

  /** Tells whether the body is in a notation, such as {@code json}. */
  public boolean is(String notation) {
    return subtype.equals(notation) || subtype.endsWith("+" + notation);
  }
}
