package io.canopy.routing.wire;

/** Reads a message or a spelling. A length is refused if it exceeds the bytes that are left. */
final class Input {
  private final byte[] bytes;
  private final String subject;
  private int position;

  /** Takes the bytes, and the words that name them in an error, such as "the message". */
  Input(byte[] bytes, String subject) {
    this.bytes = bytes;
    this.subject = subject;
  }

  int octet() {
    need(1);
    return Byte.toUnsignedInt(bytes[position++]);
  }

  long top(int count) {
    long word = 0;
    for (int i = 1; i <= count; i++) {
      word |= (long) octet() << (Long.SIZE - Byte.SIZE * i);
    }
    return word;
  }

  long unsigned() {
    long number = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int octet = octet();
      number |= (octet & 0x7FL) << shift;
      if (octet < 0x80) {
        return number;
      }
    }
    throw refusal("has a number of more than 64 bits");
  }

  long signed() {
    return unzigzag(unsigned());
  }

  static long unzigzag(long number) {
    return (number >>> 1) ^ -(number & 1);
  }

  /** Reads a number from 0 to the given one. */
  int atMost(int most, String what) {
    long number = unsigned();
    if (number < 0 || number > most) {
      throw refusal("has " + what + " that is out of range");
    }
    return (int) number;
  }

  /** Reads a count of things that follow, each of which takes a byte or more. */
  int count() {
    return need(unsigned());
  }

  String units(int count) {
    char[] units = new char[need(count)];
    for (int i = 0; i < count; i++) {
      units[i] = (char) atMost(Character.MAX_VALUE, "a character");
    }
    return new String(units);
  }

  void copyTo(Output out, long length) {
    int count = need(length);
    out.bytes(bytes, position, count);
    position += count;
  }

  private int need(long count) {
    if (count < 0 || count > bytes.length - position) {
      throw refusal("is cut short");
    }
    return (int) count;
  }

  int position() {
    return position;
  }

  boolean isAtEnd() {
    return position == bytes.length;
  }

  IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException(
        subject + " " + cause + ", at byte " + position + " of " + bytes.length);
  }
}
