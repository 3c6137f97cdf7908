package io.canopy.routing.traffic;

import com.google.common.collect.Lists;
import io.canopy.filter.event.Name;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.ValueSet;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntMaps;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * One attribute on one line, as the evidence showed it at one time. Any set of its values is some
 * spans, whose width is the share of events in the set. The line lies between 0 and 1. Missing
 * values and other types lie below it, and texts that no witness has are scattered above it, so
 * that two of them do not count as one.
 */
final class Axis {
  private static final double MISSING_AT = -4;
  private static final double OTHER_TYPES_AT = -2;
  private static final double UNSEEN_TEXTS_AT = 2;
  private static final int PLACES_FOR_UNSEEN_TEXTS = 1 << 16;

  /** A range counts for at least this part of what an unseen value does. */
  private static final double NARROWEST_RANGE = 1 / 256.0;

  /** An axis is worn once the evidence has changed by this part of what it was made from. */
  private static final double WEAR = 0.25;

  /** The share of events that is taken to lie evenly along a line, whatever the witnesses show. */
  private static final double EVEN_IF_FAIR = 0.01;

  private static final double EVEN_OTHERWISE = 0.1;

  private static final float[] NOWHERE = {};
  private static final Witness[] NOBODY = {};

  final Name name;
  final Line line;

  /** Orders the sides of a box. An axis that replaces another keeps its number. */
  final int number;

  /** Tells it from every other axis of its table, past or present. */
  final long serial;

  /**
   * Whether its witnesses are a fair sample of the events, as filters and learnt events are not.
   */
  final boolean fair;

  /**
   * What a width on it is multiplied by. Filters alone make it seem that every event is wanted, so
   * with no events a condition is taken to stop half of even those that its witnesses stand for.
   */
  final double belief;

  /** The stretch of each witness, by rank. */
  float[] starts;

  float[] ends;

  /** How it goes with axes that have more witnesses, by their number. */
  final Int2ObjectOpenHashMap<Dependence> dependences = new Int2ObjectOpenHashMap<>(0);

  /** Whether it has been replaced or dropped, so that boxes on it must be made again. */
  boolean stale;

  private Witness[] witnesses;
  private Object2IntMap<Witness> ranks;
  private Scale scale;

  /** The share of events that one witness stands for. */
  private final double unit;

  private final long ownArrivals;
  private final long allArrivals;
  private final int evidenceSize;

  Axis(Name name, Line line, int number, long serial, Witnesses evidence) {
    fair = !evidence.trustsFilters();
    belief = evidence.eventCount() == 0 ? 0.5 : 1;
    this.name = name;
    this.line = line;
    this.number = number;
    this.serial = serial;
    ownArrivals = evidence.arrivals(name);
    allArrivals = evidence.arrivals();
    evidenceSize = evidence.size();

    List<Map.Entry<Object, List<Witness>>> seen =
        new ArrayList<>(evidence.on(name, line).entrySet());
    seen.sort((a, b) -> line.compare(a.getKey(), b.getKey()));
    int[] counts = seen.stream().mapToInt(place -> place.getValue().size()).toArray();
    scale =
        new Scale(
            line,
            Lists.transform(seen, Map.Entry::getKey),
            counts,
            fair ? EVEN_IF_FAIR : EVEN_OTHERWISE);
    unit = 1 / (Math.max(evidence.worth(name), scale.length()) + 2 * Scale.UNSEEN);
    witnesses = new Witness[Arrays.stream(counts).sum()];
    ranks = new Object2IntOpenHashMap<>(witnesses.length);
    ranks.defaultReturnValue(-1);
    starts = new float[witnesses.length];
    ends = new float[witnesses.length];
    for (int place = 0, rank = 0; place < counts.length; place++) {
      for (Witness witness : seen.get(place).getValue()) {
        witnesses[rank] = witness;
        ranks.put(witness, rank);
        starts[rank] = (float) (unit * scale.start(place));
        ends[rank++] =
            (float) (unit * Math.max(scale.end(place), scale.start(place) + Scale.UNSEEN));
      }
    }
  }

  /**
   * Makes it stale. Boxes that nobody looks at still refer to it, so it lets go of all it knows.
   */
  void retire() {
    stale = true;
    starts = NOWHERE;
    ends = NOWHERE;
    witnesses = NOBODY;
    ranks = Object2IntMaps.emptyMap();
    scale = Scale.EMPTY;
    dependences.clear();
    dependences.trim();
  }

  /** Tells whether so much evidence has come or gone that the axis should be made again. */
  boolean isWorn(Witnesses evidence) {
    return Math.abs(evidence.arrivals(name) - ownArrivals) > WEAR * size()
        || evidence.arrivals() - allArrivals > evidenceSize
        || 2 * evidence.size() < evidenceSize;
  }

  /** Tells whether any evidence has come or gone since the axis was made. */
  boolean isBehind(Witnesses evidence) {
    return evidence.arrivals() != allArrivals || evidence.size() != evidenceSize;
  }

  int size() {
    return witnesses.length;
  }

  /** Returns the rank on another axis of the witness that has a rank on this one, or else -1. */
  int rankOn(Axis other, int rank) {
    return other.ranks.getInt(witnesses[rank]);
  }

  boolean isSmooth() {
    return scale.isSmooth();
  }

  /** Returns the share of events that lie on the line. */
  double presence() {
    return unit * scale.length();
  }

  /** Returns the share of events in an interval. */
  double share(Interval interval) {
    return Math.max(
        unit * narrowest(interval),
        unit * (scale.position(interval.upper()) - scale.position(interval.lower())));
  }

  private double narrowest(Interval interval) {
    boolean isRange = Scale.hasDistances(line) && interval.single() == null;
    return Scale.UNSEEN * (isRange ? NARROWEST_RANGE : 1);
  }

  double[] spans(ValueSet set) {
    boolean others = set.acceptsOtherTypes() || set.acceptsNull();
    int count = set.intervalCount() + (set.acceptsMissing() ? 1 : 0) + (others ? 1 : 0);
    double[] from = new double[count];
    double[] to = new double[count];
    for (int i = 0; i < set.intervalCount(); i++) {
      Interval interval = set.interval(i);
      if (set.isFinite() && line.readsAllText()) {
        int place = scale.indexOf(set.value(i));
        from[i] = place < 0 ? 0 : unit * scale.start(place);
        to[i] = place < 0 ? 0 : unit * scale.end(place);
      } else {
        from[i] = unit * scale.position(interval.lower());
        to[i] = unit * scale.position(interval.upper());
      }
      if (from[i] == to[i] && !Scale.hasDistances(line)) {
        int place = HashCommon.mix(interval.lower().hashCode()) & (PLACES_FOR_UNSEEN_TEXTS - 1);
        from[i] = UNSEEN_TEXTS_AT + place;
      }
      to[i] = Math.max(to[i], from[i] + unit * narrowest(interval));
    }
    if (set.acceptsMissing()) {
      from[--count] = MISSING_AT;
      to[count] = MISSING_AT + 1 - presence() - unit * Scale.UNSEEN;
    }
    if (others) {
      from[--count] = OTHER_TYPES_AT;
      to[count] = OTHER_TYPES_AT + unit * Scale.UNSEEN;
    }
    return Spans.of(from, to);
  }
}
