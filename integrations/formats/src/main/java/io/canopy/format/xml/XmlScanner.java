package io.canopy.format.xml;

import static io.canopy.format.file.ByteWindow.END;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.canopy.format.file.ByteWindow;
import java.io.IOException;
import java.util.Arrays;

/**
 * Finds the tags in a stream of XML, and passes comments, instructions, CDATA and declarations.
 * Woodstox cannot do this job: it cannot go on after a fault, and one bad event must not cost the
 * rest of the stream. So this checks nothing, and Woodstox then parses each event that it finds.
 */
final class XmlScanner {
  /** Names are told apart by this many bytes, which bounds the memory that one can take. */
  private static final int LONGEST_NAME = 1 << 10;

  /** What a {@code <} opens. */
  enum Markup {
    START_TAG,
    END_TAG,
    /** No tag. All of it has been passed. */
    OTHER
  }

  private final ByteWindow window;
  private final byte[] name = new byte[LONGEST_NAME];
  private int nameLength;
  private boolean ranOut;

  XmlScanner(ByteWindow window) {
    this.window = window;
  }

  /** Moves to the next {@code <}, and tells whether there is one. */
  boolean skipText() throws IOException {
    while (true) {
      int stop = window.skipTo('<', '<');
      if (!ByteWindow.isBreak(stop)) {
        return stop != END;
      }
      window.skipBreak();
    }
  }

  /** As {@link #skipText}, but may also pass tags that cannot have this name. */
  boolean skipTowards(byte[] sought) throws IOException {
    window.skipTagsBut(sought[0]);
    return skipText();
  }

  /** Moves past white space, and peeks at what follows. */
  int skipSpace() throws IOException {
    while (isSpace(window.peek())) {
      take();
    }
    return window.peek();
  }

  /** Passes the {@code <} at the cursor and, if it opens a tag, no more than that tag's name. */
  Markup open() throws IOException {
    Markup markup = openUnnamed();
    nameLength = 0;
    while (markup != Markup.OTHER && !endsName(window.peek())) {
      if (nameLength < LONGEST_NAME) {
        name[nameLength++] = (byte) window.peek();
      }
      window.skip();
    }
    return markup;
  }

  /** As {@link #open}, but stops before the name, for {@link #passesName}. */
  Markup openUnnamed() throws IOException {
    window.skip();
    switch (window.peek()) {
      case '/' -> {
        window.skip();
        return Markup.END_TAG;
      }
      case '?' -> skipPast('?', 1);
      case '!' -> skipExclaimed();
      default -> {
        return Markup.START_TAG;
      }
    }
    return Markup.OTHER;
  }

  /** Tells whether the tag has this name. Most differ in the first byte, and cost no more. */
  boolean passesName(byte[] sought) throws IOException {
    for (byte unit : sought) {
      if (window.peek() != (unit & 0xFF)) {
        return false;
      }
      window.skip();
    }
    return sought.length == LONGEST_NAME || endsName(window.peek());
  }

  /** Tells whether the last markup that was no tag lacked its end. */
  boolean wasUnclosed() {
    return ranOut;
  }

  /** Returns the name that {@link #open} passed. */
  byte[] nameBytes() {
    return Arrays.copyOf(name, nameLength);
  }

  String name() {
    return new String(name, 0, nameLength, UTF_8);
  }

  /**
   * Passes the rest of a tag, and tells whether it closes itself. No tag holds a {@code <}, even in
   * quotes, so a broken one ends there.
   */
  boolean closeTag() throws IOException {
    int quote = END;
    for (int last = END; window.peek() != '<' && window.peek() != END; ) {
      int unit = take();
      if (quote != END) {
        quote = unit == quote ? END : quote;
      } else if (unit == '>') {
        return last == '/';
      } else if (unit == '"' || unit == '\'') {
        quote = unit;
      }
      last = unit;
    }
    return false;
  }

  private void skipExclaimed() throws IOException {
    window.skip();
    switch (window.peek()) {
      case '-' -> skipPast('-', 2);
      case '[' -> skipPast(']', 2);
      default -> skipDeclaration();
    }
  }

  /** Passes all up to a {@code >} that follows a run of one character. */
  private void skipPast(char closer, int times) throws IOException {
    int run = 0;
    int unit = take();
    for (; unit != END && (unit != '>' || run < times); unit = take()) {
      run = unit == closer ? run + 1 : 0;
    }
    ranOut = unit == END;
  }

  /** Passes a DOCTYPE, with the declarations, comments and instructions in its brackets. */
  private void skipDeclaration() throws IOException {
    boolean inSubset = false;
    ranOut = false;
    while (window.peek() != END && (inSubset || window.peek() != '<')) {
      int unit = take();
      if (unit == '"' || unit == '\'') {
        while (window.peek() != END && take() != unit) {}
      } else if (unit == '[' || unit == ']') {
        inSubset = unit == '[';
      } else if (unit == '>' && !inSubset) {
        return;
      } else if (unit == '<' && window.peek() == '?') {
        skipPast('?', 1);
      } else if (unit == '<' && take() == '!' && window.peek() == '-') {
        skipPast('-', 2);
      }
    }
    ranOut = true;
  }

  private int take() throws IOException {
    int unit = window.peek();
    if (ByteWindow.isBreak(unit)) {
      window.skipBreak();
    } else if (unit != END) {
      window.skip();
    }
    return unit;
  }

  private static boolean isSpace(int unit) {
    return unit == ' ' || unit == '\t' || ByteWindow.isBreak(unit);
  }

  private static boolean endsName(int unit) {
    return unit == '>' || unit == '/' || unit == '<' || unit == END || isSpace(unit);
  }
}
