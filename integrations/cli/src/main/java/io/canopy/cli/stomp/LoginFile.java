package io.canopy.cli.stomp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.canopy.cli.terminal.BadInputException;
import io.canopy.cli.terminal.Terminal;
import io.canopy.cli.terminal.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads lines of {@code name: passcode}. No message shows a line, which may hold a passcode. */
final class LoginFile {
  private static final CharMatcher BYTE_ORDER_MARK = CharMatcher.is('\uFEFF');

  private LoginFile() {}

  /** Returns the passcodes by login, of which there is at least one. */
  static Map<String, String> read(Terminal terminal, String file) throws BadInputException {
    Map<String, String> passcodes = new LinkedHashMap<>();
    List<String> lines = text(terminal, file).lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      String place = Wording.place(file, i + 1L);
      int colon = line.indexOf(':');
      if (colon <= 0 || colon == line.length() - 1 || line.indexOf('\0') >= 0) {
        throw new BadInputException(place + ": write a login as name: passcode, in UTF-8");
      }
      String name = line.substring(0, colon).strip();
      if (passcodes.put(name, line.substring(colon + 1).strip()) != null) {
        throw new BadInputException(place + ": '" + Wording.oneLine(name) + "' is there twice");
      }
    }
    if (passcodes.isEmpty()) {
      throw new BadInputException(Wording.file(file) + " has no login; write name: passcode");
    }
    return passcodes;
  }

  private static String text(Terminal terminal, String file) throws BadInputException {
    try (InputStream content = terminal.open(file)) {
      return BYTE_ORDER_MARK.trimLeadingFrom(
          UTF_8.newDecoder().decode(ByteBuffer.wrap(content.readAllBytes())));
    } catch (CharacterCodingException undecodable) {
      throw new BadInputException(Wording.file(file) + " is not UTF-8; save it as that");
    } catch (IOException failure) {
      terminal.tell(Wording.failure(file, failure));
      throw new BadInputException("stopped without logins");
    }
  }
}
