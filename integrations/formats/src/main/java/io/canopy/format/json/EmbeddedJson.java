package io.canopy.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.CharMatcher;
import io.canopy.filter.Limits;
import io.canopy.filter.notation.Literals;
import io.canopy.format.file.BadRecordException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the JSON that a value of an event holds, as text or in base64. Threads may share it. */
public final class EmbeddedJson {
  private static final Pattern OPENS = Pattern.compile("\\s*+[{\\[]");

  /** Plain text may start with a bracket too, but hardly with a key. */
  private static final Pattern OPENS_WITH_A_KEY = Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+\"");

  private final JsonFactory factory;

  public EmbeddedJson(Limits limits) {
    this.factory = JsonSyntax.factory(limits.maxDepth());
  }

  /**
   * Returns the object or list that a value holds, or else the value. An empty list is null.
   *
   * @throws BadRecordException if the value starts as JSON, and is broken
   */
  public @Nullable Object open(String name, Object value) {
    if (!(value instanceof CharSequence written)) {
      return value;
    }
    String text = OPENS.matcher(written).lookingAt() ? written.toString() : decoded(written);
    if (!OPENS.matcher(text).lookingAt()) {
      return value;
    }
    String reason = "more text follows it";
    try (JsonParser parser = factory.createParser(text)) {
      Object content = JsonTree.content(parser, parser.nextToken());
      if (parser.nextToken() == null) {
        return content;
      }
    } catch (JsonProcessingException error) {
      reason = JsonSyntax.explain(error, 1, text, factory).reason();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    if (OPENS_WITH_A_KEY.matcher(text).lookingAt()) {
      throw new BadRecordException(
          1, "in the JSON that " + Literals.name(name) + " holds: " + reason);
    }
    return value;
  }

  /** Returns the text that some base64 stands for, or an empty one if it is no such thing. */
  private static String decoded(CharSequence written) {
    String code = CharMatcher.whitespace().removeFrom(written).replace('-', '+').replace('_', '/');
    try {
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(Base64.getDecoder().decode(code)))
          .toString();
    } catch (IllegalArgumentException | CharacterCodingException plainText) {
      return "";
    }
  }
}
