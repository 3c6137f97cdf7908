package io.canopy.routing.merge.pack;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Filter;
import io.canopy.routing.merge.stage.BudgetMeter;
import io.canopy.routing.structure.Delta;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts conjunctions, each of which fits a budget's length, into no more filters than it allows.
 * While there are filters to spare, each conjunction is one. After that they are joined with OR. A
 * conjunction stays in its filter, and one that replaces it tries that filter first, so a change
 * touches few of them.
 */
public final class Packing {
  /** What joining adds to each conjunction in a selector: brackets, and " OR ". */
  public static final int JOINT = 6;

  /** The first conjunction of a filter has no " OR " before it. */
  private static final int SPARED = 4;

  /** Trying each conjunction in turn is quadratic, so a filter with more is first halved. */
  private static final int MOST_TRIED_IN_TURN = 64;

  /** Up to so many filters that a change has touched anyway are tried before any other. */
  private static final int MOST_PREFERRED = 8;

  private final BudgetMeter budget;
  private final boolean dense;
  private final long binSize;
  private final Map<Conjunction, Parcel> parcels = new HashMap<>();
  private final TreeSet<Parcel> homeless = new TreeSet<>(Parcel.LONGEST_FIRST);

  /** Stays empty if no length is limited, since each conjunction then is a filter. */
  private final TreeSet<Bin> bins = new TreeSet<>(Bin.FULLEST_FIRST);

  private final Set<Bin> touched = new LinkedHashSet<>();
  private final Map<Filter, List<Bin>> byOutput = new HashMap<>();
  private final Delta<Filter> change = new Delta<>();
  private int limit;
  private long used;
  private long serial;

  /**
   * Starts empty.
   *
   * @param dense whether to use as few filters as it can once it joins any, and not as many
   */
  public Packing(BudgetMeter budget, boolean dense) {
    this.budget = budget;
    this.dense = dense;
    this.limit = budget.mostFilters();
    this.binSize = budget.limitsLength() ? (long) budget.mostCharacters() + SPARED : 1;
  }

  public int limit() {
    return limit;
  }

  public void limit(int mostFilters) {
    limit = mostFilters;
  }

  /** Returns the part of a filter that a conjunction of some length fills. */
  public double share(int length) {
    return (double) sizeOf(length) / binSize;
  }

  /** Returns how many filters all conjunctions would fill, if no room were lost. */
  public double load() {
    return (double) used / binSize;
  }

  private long sizeOf(int length) {
    return Math.min(binSize, (long) length + JOINT);
  }

  public void add(Conjunction filter, int length) {
    Parcel parcel = new Parcel(filter, sizeOf(length), serial++);
    parcels.put(filter, parcel);
    homeless.add(parcel);
    used += parcel.size;
  }

  public void remove(Conjunction filter) {
    Parcel parcel = requireNonNull(parcels.remove(filter));
    used -= parcel.size;
    Bin bin = parcel.bin;
    if (bin == null) {
      homeless.remove(parcel);
    } else {
      edit(bin, () -> bin.release(parcel));
    }
  }

  /** Returns the conjunctions of each filter that has several. */
  public List<List<Conjunction>> joined() {
    return bins.stream()
        .filter(bin -> bin.parcels.size() > 1)
        .map(bin -> bin.parcels.stream().map(parcel -> parcel.filter).toList())
        .toList();
  }

  /** Makes a filter of each list whose conjunctions are all here, and have no place yet. */
  public void keep(List<List<Conjunction>> filters) {
    for (List<Conjunction> parts : filters) {
      if (!parts.isEmpty()
          && parts.stream()
              .map(parcels::get)
              .allMatch(parcel -> parcel != null && parcel.bin == null)) {
        Bin bin = new Bin(binSize, serial++);
        parts.forEach(part -> put(requireNonNull(parcels.get(part)), bin));
      }
    }
  }

  /** Finds a place for every conjunction, and tells whether it could. */
  public boolean settle() {
    if (used > limit * binSize) {
      return false;
    }
    while (bins.size() > limit) {
      evict(bins.last(), List.copyOf(bins.last().parcels));
    }
    do {
      while (!homeless.isEmpty()) {
        if (!place(homeless.first())) {
          return false;
        }
      }
      List.copyOf(touched).forEach(this::join);
    } while (!homeless.isEmpty());
    return true;
  }

  private boolean place(Parcel parcel) {
    Bin bin = binFor(parcel);
    if (bin == null) {
      bin = makeRoomFor(parcel);
    }
    if (bin != null) {
      put(parcel, bin);
    }
    return bin != null;
  }

  private @Nullable Bin binFor(Parcel parcel) {
    boolean spare = bins.size() < limit;
    if (spare && !(dense && parcels.size() > limit)) {
      return new Bin(binSize, serial++);
    }
    for (Bin bin : preferred()) {
      if (bin.room >= parcel.size && !bin.wouldRewrite(parcel)) {
        return bin;
      }
    }
    NavigableSet<Bin> roomy = bins.tailSet(new Bin(parcel.size, -1), true);
    Bin fullest =
        Iterables.find(
            Iterables.limit(roomy, MOST_PREFERRED),
            bin -> dense || !bin.wouldRewrite(parcel),
            Iterables.getFirst(roomy, null));
    return fullest == null && spare ? new Bin(binSize, serial++) : fullest;
  }

  private List<Bin> preferred() {
    return touched.size() > MOST_PREFERRED
        ? List.of()
        : touched.stream().filter(bin -> !bin.parcels.isEmpty()).toList();
  }

  /** Takes shorter conjunctions out of a filter, which find a place more easily than a long one. */
  private @Nullable Bin makeRoomFor(Parcel parcel) {
    List<Bin> tried = new ArrayList<>(preferred());
    Iterables.limit(bins.descendingSet(), MOST_PREFERRED).forEach(tried::add);
    Bin best = null;
    List<Parcel> fewest = List.of();
    long least = Long.MAX_VALUE;
    for (Bin bin : tried) {
      List<Parcel> leaving = bin.toMakeRoomFor(parcel);
      long size = leaving.stream().mapToLong(each -> each.size).sum();
      if (!leaving.isEmpty() && size < least) {
        best = bin;
        fewest = leaving;
        least = size;
      }
    }
    if (best != null) {
      evict(best, fewest);
    }
    return best;
  }

  private void put(Parcel parcel, Bin bin) {
    homeless.remove(parcel);
    edit(bin, () -> bin.hold(parcel));
  }

  private void evict(Bin bin, List<Parcel> leaving) {
    edit(bin, () -> leaving.forEach(bin::release));
    homeless.addAll(leaving);
  }

  /** Changes a bin, which is out of the order by room meanwhile. */
  private void edit(Bin bin, Runnable edit) {
    bins.remove(bin);
    edit.run();
    if (budget.limitsLength() && !bin.parcels.isEmpty()) {
      bins.add(bin);
    }
    touched.add(bin);
  }

  /**
   * Makes the filter of a bin that has changed. The length of a whole need not be the sum of its
   * parts', and an upstream may limit other things, such as keys. So it is measured, and a bin that
   * does not fit gives up conjunctions and takes no more until one goes.
   */
  private void join(Bin bin) {
    Filter whole = bin.parcels.isEmpty() ? null : Bin.joined(bin.parcels);
    if (whole != null && !fits(bin.parcels, whole)) {
      List<Parcel> staying = fittingPartOf(bin.parcels);
      evict(
          bin, List.copyOf(Sets.difference(new LinkedHashSet<>(bin.parcels), Set.copyOf(staying))));
      edit(bin, bin::close);
      whole = Bin.joined(bin.parcels);
    }
    touched.remove(bin);
    if (bin.output != null) {
      List<Bin> same = requireNonNull(byOutput.get(bin.output));
      if (same.remove(bin) && same.isEmpty()) {
        byOutput.remove(bin.output);
        change.remove(bin.output);
      }
    }
    bin.output = whole;
    if (whole != null) {
      List<Bin> same = byOutput.computeIfAbsent(whole, unused -> new ArrayList<>(1));
      if (same.add(bin) && same.size() == 1) {
        change.add(whole);
      }
    }
  }

  /**
   * Joining rewrites only conjunctions of one part, where two are on one attribute. Others print
   * within the sum of their sizes.
   */
  private boolean fits(List<Parcel> contents, Filter whole) {
    if (contents.size() == 1 || !budget.countsPrint()) {
      return contents.size() == 1 || budget.fits(whole);
    }
    Set<String> names = new HashSet<>(0);
    for (Parcel parcel : contents) {
      if (parcel.isOnePart && !names.addAll(parcel.filter.attributes())) {
        return budget.fits(whole);
      }
    }
    return true;
  }

  private List<Parcel> fittingPartOf(List<Parcel> contents) {
    if (contents.size() > MOST_TRIED_IN_TURN) {
      List<Parcel> half = contents.subList(0, contents.size() / 2);
      return fits(half, Bin.joined(half)) ? List.copyOf(half) : fittingPartOf(half);
    }
    List<Parcel> fitting = new ArrayList<>();
    for (Parcel next : contents) {
      fitting.add(next);
      if (!fits(fitting, Bin.joined(fitting))) {
        fitting.remove(next);
      }
    }
    return fitting;
  }

  /** Returns the change of the filters since the last call, once they have settled. */
  public Delta<Filter> take() {
    return change.drain();
  }

  /** Returns about how many filters the change so far adds or removes. */
  public int changed() {
    return change.size() + 2 * touched.size();
  }

  /** Returns the longest conjunction that has no place, or null. */
  public @Nullable Conjunction longestHomeless() {
    return homeless.isEmpty() ? null : homeless.first().filter;
  }

  /** Returns the filter that a conjunction is in. */
  public Filter outputOf(Conjunction filter) {
    return requireNonNull(requireNonNull(requireNonNull(parcels.get(filter)).bin).output);
  }

  /** Returns the conjunctions that were put in a filter. */
  public Stream<Conjunction> contentsOf(Filter output) {
    return requireNonNull(byOutput.get(output)).stream()
        .flatMap(bin -> bin.parcels.stream())
        .map(parcel -> parcel.filter);
  }
}
