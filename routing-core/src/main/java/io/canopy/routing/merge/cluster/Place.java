package io.canopy.routing.merge.cluster;

import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Line;
import org.jspecify.annotations.Nullable;

/**
 * Where a member lies on one curve: in a family, and within that by two of its sides. The places of
 * a curve are linked in their order, so that neighbours are found without a search.
 */
final class Place implements Comparable<Place> {
  Member member;
  @Nullable Place previous;
  @Nullable Place next;
  private final long family;
  private final Key first;
  private final Key second;

  /** The keys' numbers, copied so that most comparisons read nothing but the two places. */
  private final long firstNumber;

  private final long secondNumber;
  private final boolean interleaved;
  final long serial;

  /** Where a side lies on its line: at a number and, among those with the same, at a cut. */
  record Key(Line line, Cut cut, long number) {
    static final Key NONE = new Key(Line.PRESENCE, Cut.FIRST, 0);

    int compareTo(Key other) {
      return line != other.line ? line.compareTo(other.line) : Cut.compare(line, cut, other.cut);
    }
  }

  /**
   * Makes a place.
   *
   * @param interleaved whether to order by the bits of both numbers in turn (a Z-curve), which
   *     keeps together what is near on both, and not by the first cut and then the second
   */
  Place(Member member, long family, Key first, Key second, boolean interleaved, long serial) {
    this.member = member;
    this.family = family << 1 | (interleaved ? 1 : 0);
    this.first = first;
    this.second = second;
    this.firstNumber = first.number;
    this.secondNumber = second.number;
    this.interleaved = interleaved;
    this.serial = serial;
  }

  @Override
  public int compareTo(Place other) {
    if (family != other.family) {
      return Long.compare(family, other.family);
    }
    int order = interleaved ? compareBits(other) : Long.compare(firstNumber, other.firstNumber);
    order = order != 0 || interleaved ? order : first.compareTo(other.first);
    order = order != 0 || interleaved ? order : second.compareTo(other.second);
    return order != 0 ? order : Long.compare(serial, other.serial);
  }

  private int compareBits(Place other) {
    return Long.numberOfLeadingZeros(firstNumber ^ other.firstNumber)
            <= Long.numberOfLeadingZeros(secondNumber ^ other.secondNumber)
        ? Long.compare(firstNumber, other.firstNumber)
        : Long.compare(secondNumber, other.secondNumber);
  }
}
