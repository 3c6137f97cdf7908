package io.canopy.filter.set;

import java.util.Arrays;

/** A set with any number of cuts. */
final class CutArray extends ValueSet {
  private static final int MOST_SHARED_CUTS = 8;

  private final View view;
  private final Cut[] cuts;
  private final boolean finite;

  CutArray(View view, int flags, Cut[] cuts) {
    super(flags);
    this.view = view;
    this.cuts = cuts;
    boolean singles = true;
    for (int i = 0; singles && i < intervalCount(); i++) {
      singles = interval(i).single() != null;
    }
    this.finite = singles;
  }

  @Override
  public View view() {
    return view;
  }

  @Override
  public boolean isFinite() {
    return finite;
  }

  @Override
  public boolean isSmall() {
    boolean small = view instanceof Line && cuts.length <= MOST_SHARED_CUTS;
    for (int i = 0; small && i < cuts.length; i++) {
      small = cuts[i].isSmall();
    }
    return small;
  }

  @Override
  int cutCount() {
    return cuts.length;
  }

  @Override
  Cut cut(int index) {
    return cuts[index];
  }

  @Override
  Cut[] cuts() {
    return cuts;
  }

  @Override
  boolean hasCutsOf(ValueSet other) {
    return other instanceof CutArray that
        && view.equals(that.view)
        && Arrays.equals(cuts, that.cuts);
  }

  @Override
  int hashOfCuts() {
    int hash = 0;
    for (Cut cut : cuts) {
      hash = Integer.rotateLeft(hash * 0x9E3779B9, 15) + cut.hashCode();
    }
    return hash;
  }
}
