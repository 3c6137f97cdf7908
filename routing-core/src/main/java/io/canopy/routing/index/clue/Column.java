package io.canopy.routing.index.clue;

import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Expression;
import io.canopy.filter.set.Line;
import org.jspecify.annotations.Nullable;

/**
 * An attribute read on one line, such as {@code price} as a number, or a calculation such as {@code
 * price * count}. A match reads a column when it first needs it, and keeps its order key and its
 * identity key (see {@link Keys}). Compared by identity.
 */
public final class Column {
  /** What the clues on a column come from. A search treats each role in its own way. */
  public enum Role {
    /** The conjunction's own constraints, which one flat tuple must meet together. */
    OWN,
    /** What its residuals imply. Any value of a list may meet each of those. */
    IMPLIED,
    /** Its {@link Clue.Mark}s, for which no event is read. */
    MARKS
  }

  public final Expression subject;

  /** The attribute, or the first one of a calculation. */
  public final Name name;

  public final Line line;
  public final Role role;

  /** The part of the attribute's text that is read, or null for all of the value. */
  public final @Nullable Level level;

  /** A small number, unique among the columns of one version of a tree. */
  public final int slot;

  /** The attribute's bit in signatures, or zero if it has none. */
  public final long nameBit;

  Column(Expression subject, Line line, Role role, @Nullable Level level, int slot, long nameBit) {
    this.level = level;
    this.subject = subject;
    this.name = Implications.firstName(subject);
    this.line = line;
    this.role = role;
    this.slot = slot;
    this.nameBit = nameBit;
  }

  public boolean isCalculated() {
    return !(subject instanceof Expression.Attribute);
  }

  /** Returns the bit in signatures that an entry has if a clue on this column needs a value. */
  public long neededBit() {
    return role == Role.OWN ? nameBit : 0;
  }

  /** Returns where the order key lies among an event's keys. */
  public int orderAt() {
    return 2 * slot;
  }

  /** Returns where the identity key lies. */
  public int identityAt() {
    return 2 * slot + 1;
  }

  /** Tells whether the key at a place among an event's keys is an identity key. */
  public static boolean isIdentityAt(int keyAt) {
    return keyAt % 2 == 1;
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
