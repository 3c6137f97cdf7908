package io.canopy.routing.merge.pack;

import com.google.common.collect.Lists;
import io.canopy.filter.Filter;
import io.canopy.filter.internal.Parts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the filters of a budget, and the conjunctions in it. Compared by identity. */
final class Bin {
  static final Comparator<Bin> FULLEST_FIRST =
      (a, b) -> a.room != b.room ? Long.compare(a.room, b.room) : Long.compare(a.serial, b.serial);

  final List<Parcel> parcels = new ArrayList<>(1);
  long room;

  /** The filter as it was last made. */
  @Nullable Filter output;

  private final long serial;

  /** Room that the sizes promised, and the upstream's measure did not bear out. */
  private long withheld;

  Bin(long room, long serial) {
    this.room = room;
    this.serial = serial;
  }

  static Filter joined(List<Parcel> parcels) {
    return parcels.size() == 1
        ? parcels.get(0).filter
        : Filter.anyOf(Lists.transform(parcels, parcel -> parcel.filter));
  }

  /**
   * Tells whether joining a parcel would unite it with another, so that both must be measured anew.
   */
  boolean wouldRewrite(Parcel parcel) {
    return parcel.isOnePart
        && parcels.stream()
            .anyMatch(
                other ->
                    other.isOnePart
                        && other.filter.attributes().equals(parcel.filter.attributes()));
  }

  void hold(Parcel parcel) {
    // In the order of a disjunction, which then has next to nothing to sort.
    parcels.add(
        -1
            - Collections.binarySearch(
                parcels, parcel, Comparator.comparing(each -> Parts.of(each.filter))),
        parcel);
    parcel.bin = this;
    room -= parcel.size;
  }

  void release(Parcel parcel) {
    parcels.remove(parcel);
    parcel.bin = null;
    room += parcel.size + withheld;
    withheld = 0;
  }

  /** Takes no more until a parcel goes. */
  void close() {
    withheld += room;
    room = 0;
  }

  /**
   * Returns parcels whose going makes room for a longer one: the shortest that is enough, or else
   * several. Each is shorter than it is, so that a chain of moves ends. None if there are no such.
   */
  List<Parcel> toMakeRoomFor(Parcel parcel) {
    long needed = parcel.size - room;
    List<Parcel> shorter = new ArrayList<>(parcels);
    shorter.removeIf(each -> each.size >= parcel.size || withheld > 0);
    shorter.sort(Parcel.LONGEST_FIRST);
    List<Parcel> leaving = new ArrayList<>();
    long freed = 0;
    for (int i = 0; i < shorter.size() && freed < needed; i++) {
      if (i + 1 == shorter.size() || freed + shorter.get(i + 1).size < needed) {
        leaving.add(shorter.get(i));
        freed += shorter.get(i).size;
      }
    }
    return freed >= needed ? leaving : List.of();
  }
}
