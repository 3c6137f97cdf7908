package io.canopy.broker.server;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Utf8;
import io.canopy.broker.stomp.Frame;
import io.canopy.broker.stomp.Names;
import io.canopy.broker.stomp.StompException;
import io.canopy.filter.Filter;
import io.canopy.filter.FilterException;
import io.canopy.filter.FilterWarning;
import io.canopy.filter.Limits;
import io.canopy.filter.Schema;
import io.canopy.format.Dialect;
import io.canopy.routing.thin.Specification;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the filters of frames. Anything doubtful is refused, so that a mistake never subscribes a
 * client to everything.
 */
final class Selectors {
  private static final List<String> HEADERS =
      List.of(Names.SELECTOR, Names.DIALECT, Names.THINNING);

  private Selectors() {}

  /** Returns the filter of a SUBSCRIBE frame. */
  static Filter ofSubscription(Frame frame, Consumer<FilterWarning> warnings) {
    if (frame.body().length > 0) {
      throw new StompException("SUBSCRIBE takes no body; its filter is the selector header");
    }
    for (String name : frame.headers().keySet()) {
      String meant = Ascii.toLowerCase(name.strip());
      if (!meant.equals(name) && HEADERS.contains(meant)) {
        throw new StompException("write the header " + Frame.quote(name) + " as '" + meant + "'");
      }
    }
    return parse(frame, frame.headers().getOrDefault(Names.SELECTOR, ""), warnings);
  }

  /** Returns the filter that is a frame's body, or else its selector header. */
  static Filter ofBody(Frame frame, Consumer<FilterWarning> warnings) {
    if (!Utf8.isWellFormed(frame.body())) {
      throw new StompException("bad selector: it is not UTF-8");
    }
    String text = frame.text();
    return parse(
        frame, text.isBlank() ? frame.headers().getOrDefault(Names.SELECTOR, "") : text, warnings);
  }

  /** Returns the specification of a SUBSCRIBE frame, narrowed to its filter, or null. */
  static @Nullable Specification thinningOf(Frame frame, Filter filter) {
    String text = frame.headers().getOrDefault(Names.THINNING, "");
    return text.isBlank() ? null : thinning(text, Specification::parse).where(filter);
  }

  static Specification thinning(String text, Function<String, Specification> parser) {
    try {
      return parser.apply(text);
    } catch (FilterException mistake) {
      throw new StompException("bad thinning: " + mistake.getMessage());
    }
  }

  private static Filter parse(Frame frame, String text, Consumer<FilterWarning> warnings) {
    String name = frame.headers().getOrDefault(Names.DIALECT, "selector");
    Dialect dialect = Enums.getIfPresent(Dialect.class, Ascii.toUpperCase(name.strip())).orNull();
    if (dialect == null) {
      throw new StompException(
          "the selector-dialect %s is not selector, pattern or telescope"
              .formatted(Frame.quote(name)));
    }
    try {
      return text.isBlank()
          ? Filter.all()
          : dialect.parse(text, Schema.NONE, Limits.DEFAULT, warnings);
    } catch (FilterException mistake) {
      boolean isPattern = dialect != Dialect.PATTERN && text.stripLeading().startsWith("{");
      throw new StompException(
          isPattern
              ? "bad selector: a JSON pattern needs the header selector-dialect:pattern"
              : "bad selector: " + mistake.getMessage());
    }
  }
}
