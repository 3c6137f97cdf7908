package io.canopy.routing.merge.pack;

import io.canopy.filter.Conjunction;
import io.canopy.filter.internal.Parts;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A conjunction to be packed. Compared by identity. */
final class Parcel {
  static final Comparator<Parcel> LONGEST_FIRST =
      (a, b) -> a.size != b.size ? Long.compare(b.size, a.size) : Long.compare(a.serial, b.serial);

  final Conjunction filter;

  /** The room that it takes. */
  final long size;

  final boolean isOnePart;
  @Nullable Bin bin;
  private final long serial;

  Parcel(Conjunction filter, long size, long serial) {
    this.filter = filter;
    this.size = size;
    this.isOnePart = Parts.of(filter).count() == 1;
    this.serial = serial;
  }
}
