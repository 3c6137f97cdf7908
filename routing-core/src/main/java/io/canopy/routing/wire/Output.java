package io.canopy.routing.wire;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;

/** Writes what {@link Input} reads. */
final class Output {
  private byte[] bytes = new byte[64];
  private int size;

  void octet(int octet) {
    bytes = ByteArrays.grow(bytes, size + 1);
    bytes[size++] = (byte) octet;
  }

  /** Writes the top bytes of a word, the highest first. */
  void top(long word, int count) {
    for (int i = 1; i <= count; i++) {
      octet((int) (word >>> (Long.SIZE - Byte.SIZE * i)));
    }
  }

  /** Writes seven bits a byte, the lowest first. A byte's top bit says that more follow. */
  void unsigned(long number) {
    long rest = number;
    for (; (rest & ~0x7F) != 0; rest >>>= 7) {
      octet((int) rest | 0x80);
    }
    octet((int) rest);
  }

  void signed(long number) {
    unsigned(zigzag(number));
  }

  /** Maps 0, -1, 1, -2 and so on to 0, 1, 2, 3, so that a small number is short with any sign. */
  static long zigzag(long number) {
    return (number << 1) ^ (number >> (Long.SIZE - 1));
  }

  /** Writes each UTF-16 unit as a number. UTF-8 could not hold half of a surrogate pair. */
  void units(String text, int from) {
    for (int i = from; i < text.length(); i++) {
      unsigned(text.charAt(i));
    }
  }

  void bytes(byte[] source, int from, int length) {
    bytes = ByteArrays.grow(bytes, size + length);
    System.arraycopy(source, from, bytes, size, length);
    size += length;
  }

  int size() {
    return size;
  }

  byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }
}
