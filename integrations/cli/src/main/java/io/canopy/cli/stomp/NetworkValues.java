package io.canopy.cli.stomp;

import com.google.common.base.Ascii;
import com.google.common.net.HostAndPort;
import io.canopy.broker.stomp.Names;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values that the options of a router and its clients take. */
final class NetworkValues {
  /** The port that STOMP brokers use by convention. */
  static final int USUAL_PORT = 61_613;

  private static final int HIGHEST_PORT = 65_535;

  private NetworkValues() {}

  /** Reads a port, or 0. */
  static final class Port implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > HIGHEST_PORT) {
        throw new TypeConversionException(
            "'" + text + "' is no port; write one up to " + HIGHEST_PORT);
      }
      return Integer.valueOf(text);
    }
  }

  /** Reads {@code HOST:PORT}, with brackets around an IPv6 address. */
  static final class Peer implements ITypeConverter<HostAndPort> {
    @Override
    public HostAndPort convert(String text) {
      try {
        HostAndPort peer = HostAndPort.fromString(text);
        if (peer.getPortOrDefault(0) > 0 && !peer.getHost().isEmpty()) {
          return peer;
        }
      } catch (IllegalArgumentException malformed) {
        // The message below says more.
      }
      throw new TypeConversionException("'" + text + "' is not HOST:PORT, as in localhost:61613");
    }
  }

  /** Reads a destination, of which {@code /topic/} may be left out. */
  static final class Topic implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      return text.startsWith("/") ? text : Names.TOPIC + text;
    }
  }

  /** Reads a number of bytes, KiB, MiB or GiB. */
  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      Matcher size =
          Pattern.compile("([1-9]\\d{0,8}) ?(?:([kmg])i?)?b?").matcher(Ascii.toLowerCase(text));
      if (!size.matches()) {
        throw new TypeConversionException(
            "'" + text + "' is no size; write one as 65536, 64K or 8M");
      }
      int power = size.group(2) == null ? 0 : 1 + "kmg".indexOf(size.group(2));
      return Long.parseLong(size.group(1)) << (10 * power);
    }
  }

  /** Reads a time in seconds. */
  static final class Seconds implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      long millis =
          text.matches("\\d{0,6}\\.?\\d{1,6}s?")
              ? Math.round(Double.parseDouble(text.replace("s", "")) * 1000)
              : 0;
      if (millis == 0) {
        throw new TypeConversionException("'" + text + "' is no time; write seconds, as 2 or 0.5");
      }
      return Duration.ofMillis(millis);
    }
  }
}
