package io.canopy.routing.wire;

import com.google.common.primitives.Bytes;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;

/** What edits copy from: the spellings of the filters that a message removes, end to end. */
final class Sources {
  /**
   * How many bytes may be copied, beyond the size of the sources, for each byte of the message so
   * far. It keeps a small message from expanding to fill the receiver's heap.
   */
  static final int GROWTH = 64;

  static final Sources NONE = new Sources(List.of());

  final byte[] bytes;
  private final NavigableSet<Integer> ends = new TreeSet<>();

  Sources(List<byte[]> spellings) {
    bytes = Bytes.concat(spellings.toArray(new byte[0][]));
    int end = 0;
    for (byte[] spelling : spellings) {
      end += spelling.length;
      ends.add(end);
    }
  }

  /** Returns the end of the spelling that a place is in. Past the last one, it is the place. */
  int endOf(int place) {
    return Objects.requireNonNullElse(ends.higher(place), place);
  }

  /** Returns how much may have been copied in all, once so many bytes of the message are read. */
  long allowance(int messageBytes) {
    return bytes.length + (long) GROWTH * messageBytes;
  }
}
