package io.canopy.routing.thin;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * One application's candidate sets in the current batch.
 *
 * <p>A <i>position</i> counts the tuples of the batch, and a <i>slot</i> those that this
 * application has seen. Each slot links to the one before it in its {@link Series}, and a set is
 * the chain from its last slot back to its first. So a series has no arrays of its own, and memory
 * is bounded by the batch however many keys there are.
 */
final class CandidateSets {
  static final int NONE = -1;
  private static final int FIRST_CAPACITY = 8;

  private final boolean areStrata;
  private long batch;

  private int slots;
  private int[] positions = new int[FIRST_CAPACITY];
  private int[] previous = new int[FIRST_CAPACITY];
  private double[] values = new double[FIRST_CAPACITY];

  private int count;
  private int[] firsts = new int[FIRST_CAPACITY];
  private int[] lasts = new int[FIRST_CAPACITY];

  /** For a stratum, how many of its tuples are owed. For any other set, its reference point. */
  private int[] claims = new int[FIRST_CAPACITY];

  CandidateSets(boolean areStrata) {
    this.areStrata = areStrata;
  }

  /** Returns a new slot. There are never more sets than slots, so their arrays grow here too. */
  int add(int position, int previousSlot, double value) {
    if (slots == positions.length) {
      grow();
    }
    positions[slots] = position;
    previous[slots] = previousSlot;
    values[slots] = value;
    return slots++;
  }

  private void grow() {
    int capacity = slots + slots / 2;
    positions = Arrays.copyOf(positions, capacity);
    previous = Arrays.copyOf(previous, capacity);
    values = Arrays.copyOf(values, capacity);
    firsts = Arrays.copyOf(firsts, capacity);
    lasts = Arrays.copyOf(lasts, capacity);
    claims = Arrays.copyOf(claims, capacity);
  }

  /** Returns a new set, which so far ends at its reference point. */
  int open(int firstSlot, int referenceSlot) {
    firsts[count] = firstSlot;
    lasts[count] = referenceSlot;
    claims[count] = referenceSlot;
    return count++;
  }

  void extend(int set, int lastSlot) {
    lasts[set] = lastSlot;
  }

  void owe(int stratum, int tuples) {
    claims[stratum] = tuples;
  }

  void clear() {
    slots = 0;
    count = 0;
    batch++;
  }

  /** Returns a number that changes whenever the slots and sets are cleared. */
  long batch() {
    return batch;
  }

  int count() {
    return count;
  }

  boolean areStrata() {
    return areStrata;
  }

  /** Tells whether the slots are consecutive tuples of the batch. */
  boolean missesNoTuple() {
    return slots == 0 || positions[slots - 1] - positions[0] == slots - 1;
  }

  int previous(int slot) {
    return previous[slot];
  }

  double value(int slot) {
    return values[slot];
  }

  int firstPosition(int set) {
    return positions[firsts[set]];
  }

  int lastPosition(int set) {
    return positions[lasts[set]];
  }

  /** Returns how many tuples of a set the application must get. */
  int owed(int set) {
    return areStrata ? claims[set] : 1;
  }

  int owedInAll() {
    return areStrata ? Arrays.stream(claims, 0, count).sum() : count;
  }

  /** Writes the positions of a set, latest first, and returns their number. */
  int members(int set, int[] into) {
    int size = 0;
    for (int slot = lasts[set]; slot >= firsts[set]; slot = previous[slot]) {
      into[size++] = positions[slot];
    }
    return size;
  }

  /** Picks what the application would if it were alone. The same seed gives the same sample. */
  void pickAlone(BatchPicks picks, int application, long seed) {
    if (!areStrata) {
      for (int set = 0; set < count; set++) {
        picks.add(positions[claims[set]], application);
      }
      return;
    }
    SplittableRandom random = new SplittableRandom(seed);
    int[] members = new int[slots];
    for (int set = 0; set < count; set++) {
      picks.addSample(members, members(set, members), owed(set), application, random);
    }
  }
}
