package io.canopy.routing.merge.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Cut;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.filter.set.TopicPattern;
import io.canopy.filter.set.ValueSet;
import io.canopy.filter.value.Texts;
import io.canopy.routing.index.clue.Keys;
import io.canopy.routing.traffic.Side;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds members that are like a member, whose clusters are then its likely partners. The members
 * are kept in four orders, or curves, each of which puts one kind of likeness side by side:
 *
 * <ol>
 *   <li>the same in all but the narrowest side, or nearly;
 *   <li>the same in all but the second narrowest;
 *   <li>near on the two narrowest sides, whatever else they ask;
 *   <li>the same on the two widest, or, for ranges, near where the third curve takes a turn.
 * </ol>
 *
 * <p>Members are indexed and not clusters, because members never change. Their places go by their
 * own values, so these outlast every renewal of the estimate.
 */
final class Neighbourhood {
  private static final int CURVES = 4;

  /** Ranges are placed to this part of a unit. */
  private static final double RESOLUTION = 0x1p20;

  /** Two ranges whose lengths differ by less than two to this power are placed on one scale. */
  private static final int SAME_SCALE = 6;

  /** Moves a curve so that its turns lie elsewhere at every scale. */
  private static final long SHIFT = 0x0555555555555555L;

  private final List<Curve> curves = Stream.generate(Curve::new).limit(CURVES).toList();
  private long serial;

  /** The members that have no places yet, because nobody may ever look for their like. */
  private final ObjectLinkedOpenHashSet<Member> unplaced = new ObjectLinkedOpenHashSet<>(2);

  void add(Member member) {
    unplaced.add(member);
  }

  /** Gives up to so many members their places, the newest first. */
  void place(int most) {
    for (int i = 0; i < most && !unplaced.isEmpty(); i++) {
      place(unplaced.removeLast());
    }
  }

  boolean isComplete() {
    return unplaced.isEmpty();
  }

  private void place(Member member) {
    member.places = placesOf(member);
    for (int i = 0; i < CURVES; i++) {
      curves.get(i).add(member.places.get(i));
    }
  }

  /** Gives a member the places of one that is much like it, and that thereby goes. */
  static void replace(Member gone, Member heir) {
    heir.places = gone.places;
    heir.places.forEach(place -> place.member = heir);
    gone.places = List.of();
  }

  void remove(Member member) {
    unplaced.remove(member);
    for (int i = 0; i < member.places.size(); i++) {
      curves.get(i).remove(member.places.get(i));
    }
  }

  /** Tells of the clusters of the members within so many steps of one, on every curve. */
  static void around(Member member, int steps, Consumer<Cluster> action) {
    for (Place place : member.places) {
      Place before = place.previous;
      Place after = place.next;
      for (int step = 0; step < steps; step++) {
        if (before != null) {
          action.accept(before.member.cluster());
          before = before.previous;
        }
        if (after != null) {
          action.accept(after.member.cluster());
          after = after.next;
        }
      }
    }
  }

  private List<Place> placesOf(Member member) {
    List<Side> sides = new ArrayList<>(member.outline.box().sides());
    sides.sort(Comparator.comparingDouble(Side::width));
    Junction parts = Parts.of(member.outline.filter);
    List<Constraint> asked = new ArrayList<>(sides.size());
    int names = member.kin + parts.count();
    int wideValues = 0;
    for (Side side : sides) {
      Constraint constraint =
          new Constraint(
              side.name(), requireNonNull(Parts.valuesOn(parts, side.name(), side.line())));
      names += hashOf(constraint);
      wideValues += asked.size() < 2 ? 0 : HashCommon.mix(constraint.hashCode());
      asked.add(constraint);
    }
    asked.addAll(0, spellingsOfTopic(parts));
    Constraint narrowest = Iterables.get(asked, 0, null);
    Constraint second = Iterables.get(asked, 1, null);
    Constraint widest = Iterables.getLast(asked, null);
    Constraint secondWidest = asked.size() < 2 ? null : asked.get(asked.size() - 2);
    boolean plane =
        narrowest != null && second != null && isStretch(narrowest) && isStretch(second);
    return List.of(
        ordered(member, family(names, hashOf(second) + wideValues), second, narrowest),
        ordered(member, family(names, hashOf(narrowest) + wideValues), narrowest, second),
        plane
            ? interleaved(member, requireNonNull(narrowest), requireNonNull(second), 0)
            : ordered(member, family(member.kin + hashOf(narrowest), 0), narrowest, second),
        plane
            ? interleaved(member, requireNonNull(narrowest), requireNonNull(second), SHIFT)
            : ordered(member, family(member.kin + hashOf(widest), 0), widest, secondWidest));
  }

  /** Topic patterns that differ in one level are close, when spelt either forwards or backwards. */
  private static List<Constraint> spellingsOfTopic(Junction parts) {
    for (int i = 0; i < parts.count() && parts.part(i) instanceof Constraint on; i++) {
      TopicPattern topic = TopicPattern.acceptedBy(on.values());
      if (topic != null) {
        return List.of(
            new Constraint(on.name(), ValueSet.of(Interval.of(Line.TEXT, topic.text()))),
            new Constraint(
                on.name(), ValueSet.of(Interval.of(Line.REVERSED, Texts.reverse(topic.text())))));
      }
    }
    return List.of();
  }

  private static int hashOf(@Nullable Constraint side) {
    return side == null
        ? 0
        : HashCommon.murmurHash3(
            side.name().hashCode() + side.values().view().line().name().hashCode());
  }

  private static long family(int coarse, int fine) {
    return (long) coarse << (Integer.SIZE - 1) | fine >>> 1;
  }

  private Place ordered(
      Member member, long family, @Nullable Constraint first, @Nullable Constraint second) {
    return new Place(member, family, keyOf(first), keyOf(second), false, serial++);
  }

  private static Place.Key keyOf(@Nullable Constraint side) {
    if (side == null || !side.values().hasCuts()) {
      return Place.Key.NONE;
    }
    Interval first = side.values().interval(0);
    Cut cut = first.lower().isEnd() ? first.upper() : first.lower();
    return new Place.Key(first.line(), cut, Keys.after(cut));
  }

  /** Tells whether a side lies between two numbers or times. */
  private static boolean isStretch(Constraint side) {
    ValueSet set = side.values();
    return (set.view() == Line.NUMBER || set.view() == Line.TIME)
        && set.hasCuts()
        && !set.hull().lower().isEnd()
        && !set.hull().upper().isEnd();
  }

  private Place interleaved(Member member, Constraint a, Constraint b, long shift) {
    if (a.name().compareTo(b.name()) > 0) {
      return interleaved(member, b, a, shift);
    }
    Interval x = a.values().hull();
    Interval y = b.values().hull();
    boolean points = lengthOf(x) == 0 || lengthOf(y) == 0;
    int scale =
        points
            ? 0
            : SAME_SCALE
                * Math.round(
                    (float) (Math.getExponent(lengthOf(x)) - Math.getExponent(lengthOf(y)))
                        / SAME_SCALE);
    return new Place(
        member,
        family(member.kin + hashOf(a) + hashOf(b), scale),
        numberOf(x, Math.min(0, -scale), shift),
        numberOf(y, Math.min(0, scale), shift),
        true,
        serial++);
  }

  private static double lengthOf(Interval range) {
    return range.upper().distance() - range.lower().distance();
  }

  private static Place.Key numberOf(Interval range, int scale, long shift) {
    double middle = range.lower().distance() + lengthOf(range) / 2;
    return new Place.Key(
        range.line(), Cut.FIRST, (long) (Math.scalb(middle, scale) * RESOLUTION) + shift);
  }
}
