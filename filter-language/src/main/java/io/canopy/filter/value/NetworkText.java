package io.canopy.filter.value;

import com.google.common.net.InetAddresses;
import java.net.Inet6Address;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes networks. The libraries' readers will not do: they accept zones or short forms,
 * turn {@code ::ffff:1.2.3.4} into IPv4, and throw on text that is no address.
 */
public final class NetworkText {
  private static final int GROUPS = 8;

  private NetworkText() {}

  /** Returns the network or address that the text names, or null if it names none. */
  public static @Nullable Network parse(String text) {
    int slash = text.indexOf('/');
    int end = slash < 0 ? text.length() : slash;
    boolean v6 = text.indexOf(':') >= 0;
    int bits = v6 ? 128 : 32;
    int length = slash < 0 ? bits : decimal(text, slash + 1, text.length());
    if (length < 0 || length > bits) {
      return null;
    }
    if (v6) {
      return parseV6(text, end, length);
    }
    long address = parseV4(text, 0, end);
    return address < 0 ? null : new Network(false, address << 32, 0, length);
  }

  /** Returns the 32 bits of a text that is an IPv4 address, or -1. Allocates nothing. */
  public static long parseV4(String text) {
    return parseV4(text, 0, text.length());
  }

  /** Returns the 32 bits of a dotted quad, or -1. */
  private static long parseV4(String text, int from, int end) {
    long address = 0;
    int start = from;
    for (int octets = 1; octets <= 4; octets++) {
      int stop = octets == 4 ? end : text.indexOf('.', start);
      int octet = stop > end ? -1 : decimal(text, start, stop);
      if (octet < 0 || octet > 255) {
        return -1;
      }
      address = address << 8 | octet;
      start = stop + 1;
    }
    return address;
  }

  /** Returns the value of one to three digits with no leading zero, or -1. */
  private static int decimal(String text, int from, int to) {
    if (to <= from || to - from > 3 || (to - from > 1 && text.charAt(from) == '0')) {
      return -1;
    }
    int value = 0;
    for (int at = from; at < to; at++) {
      int digit = text.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  private static @Nullable Network parseV6(String text, int end, int length) {
    int gap = text.indexOf("::");
    char[] groups = new char[GROUPS];
    int before = readGroups(text, 0, gap < 0 ? end : gap, end, groups, 0);
    int count =
        gap < 0 || before < 0 ? before : readGroups(text, gap + 2, end, end, groups, before);
    if (count < 0 || (count == GROUPS) != (gap < 0)) {
      return null;
    }
    int pastGap = before + GROUPS - count;
    System.arraycopy(groups, before, groups, pastGap, count - before);
    Arrays.fill(groups, before, pastGap, (char) 0);
    return new Network(true, half(groups, 0), half(groups, GROUPS / 2), length);
  }

  private static long half(char[] groups, int from) {
    long bits = 0;
    for (int at = from; at < from + GROUPS / 2; at++) {
      bits = bits << Character.SIZE | groups[at];
    }
    return bits;
  }

  /**
   * Reads groups between colons, and a dotted quad at the end, after so many others. Returns the
   * number of all, or -1.
   */
  private static int readGroups(String text, int from, int to, int end, char[] groups, int others) {
    int count = others;
    for (int start = from; from < to && start <= to; ) {
      int colon = text.indexOf(':', start);
      int stop = colon < 0 ? to : Math.min(colon, to);
      int group = hexadecimal(text, start, stop);
      long quad = group < 0 && stop == end ? parseV4(text, start, stop) : -1;
      if (group >= 0 && count < GROUPS) {
        groups[count++] = (char) group;
      } else if (quad >= 0 && count + 2 <= GROUPS) {
        groups[count++] = (char) (quad >>> 16);
        groups[count++] = (char) quad;
      } else {
        return -1;
      }
      start = stop + 1;
    }
    return count;
  }

  /** Returns the value of one to four hexadecimal digits, or -1. */
  private static int hexadecimal(String text, int from, int to) {
    boolean isGroup = to > from && to - from <= 4;
    for (int at = from; isGroup && at < to; at++) {
      isGroup = HexFormat.isHexDigit(text.charAt(at));
    }
    return isGroup ? HexFormat.fromHexDigits(text, from, to) : -1;
  }

  /** Writes the usual short form, and an address without its length. */
  public static String print(Network network) {
    String length = network.isAddress() ? "" : "/" + network.length();
    if (!network.v6()) {
      return InetAddresses.fromInteger((int) (network.high() >>> 32)).getHostAddress() + length;
    }
    byte[] bytes = ByteBuffer.allocate(16).putLong(network.high()).putLong(network.low()).array();
    try {
      return InetAddresses.toAddrString(Inet6Address.getByAddress(null, bytes, -1)) + length;
    } catch (UnknownHostException wrongLength) {
      throw new AssertionError(wrongLength);
    }
  }
}
