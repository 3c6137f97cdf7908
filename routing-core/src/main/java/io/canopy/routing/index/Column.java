package io.canopy.routing.index;

import io.canopy.filter.event.Name;
import io.canopy.filter.set.Line;
import org.jspecify.annotations.Nullable;

/**
 * An attribute read on one line, such as {@code price} as a number. A match reads each column of an
 * event once, and keeps its order key and its identity key (see {@link Keys}). Compared by
 * identity.
 */
final class Column {
  final Name name;
  final Line line;

  /** A small number, unique among the columns of one version of a tree. */
  final int slot;

  /** The attribute's bit in signatures. With more than 64 attributes, several share a bit. */
  final long nameBit;

  /** How many clauses read this column. Only the writer looks. */
  int uses;

  Column(Name name, Line line, int slot, long nameBit) {
    this.name = name;
    this.line = line;
    this.slot = slot;
    this.nameBit = nameBit;
  }

  /** Returns where the order key lies among an event's keys. */
  int orderAt() {
    return 2 * slot;
  }

  /** Returns where the identity key lies. */
  int identityAt() {
    return 2 * slot + 1;
  }

  /** Returns the bit in signatures that stands for this column having this value. */
  long valueBit(long identityKey) {
    long hash = ((identityKey ^ (identityKey >>> 32)) + slot * 0x632BE5ABL) * 0x9E3779B97F4A7C15L;
    return 1L << (hash >>> 58);
  }

  @Override
  public int hashCode() {
    return slot;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }
}
