package io.canopy.routing.traffic;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.canopy.filter.Conjunction;
import io.canopy.filter.Notification;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Interval;
import io.canopy.filter.set.Line;
import io.canopy.routing.index.Groups;
import io.canopy.routing.structure.Delta;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the share of events that a conjunction matches: the product of what each of its
 * attribute filters lets through, times the lifts between those that go together. One estimate
 * serves a whole table, and is for the thread that changes it.
 */
public final class Traffic {

  /** Only among so many sides of a box are lifts looked for. */
  private static final int MOST_LIFTED = 12;

  /** An axis keeps tables for at most so many others, so that memory is linear in the axes. */
  private static final int MOST_TABLES = 8;

  /** Each change, and each witness that comes, pays for going through so many in renewing axes. */
  private static final int WITNESSES_RENEWED = 24;

  /** One change looks at so many axes, to see whether they are worn or unread. */
  private static final int AXES_INSPECTED = 2;

  private final Witnesses evidence;
  private final Residuals residuals;
  private final @Nullable Learner learner;

  /** In the order in which they are next inspected. */
  private final Map<Dimension, Axis> axes = new LinkedHashMap<>();

  private final Groups numbers = new Groups();
  private long serial;
  private long lessons;
  private long renewals;

  /** The witnesses that renewals have gone through, and that are not yet paid for. */
  private long debt;

  private long arrivalsPaid;

  /** The axes made since the last renewal. Each pays for inspections, so that none pile up. */
  private int newcomers;

  private record Dimension(Name name, Line line) {}

  /** Goes by a sample, or else by the filters, and also by what a learner has seen. */
  public Traffic(List<Notification> sample, @Nullable Learner learner) {
    this.evidence = new Witnesses(sample);
    this.residuals = new Residuals(evidence);
    this.learner = learner;
    if (learner != null) {
      learner.listening = true;
    }
  }

  /** Is told of each change of what an interface subscribes to. */
  public void subscribed(int holder, Delta<Conjunction> change) {
    for (Conjunction filter : change.removed()) {
      evidence.remove(new Witness.OfFilter(filter, holder));
      residuals.count(filter, /* come= */ false);
    }
    for (Conjunction filter : change.added()) {
      evidence.add(new Witness.OfFilter(filter, holder));
      residuals.count(filter, /* come= */ true);
    }
  }

  /**
   * Brings a little of the estimate up to date with the evidence or, if asked to, all of it.
   *
   * @return whether the learner had work waiting
   */
  public boolean renew(boolean wholly) {
    boolean learns = learner != null && learner.isOverdue();
    if (learner != null) {
      lessons += learner.teach(evidence, wholly);
    }
    debt = Math.max(0, debt - WITNESSES_RENEWED * (1 + evidence.arrivals() - arrivalsPaid));
    arrivalsPaid = evidence.arrivals();
    int inspected = wholly ? axes.size() : Math.min(axes.size(), AXES_INSPECTED * (1 + newcomers));
    newcomers = 0;
    for (int i = 0; i < inspected; i++) {
      Dimension dimension = axes.keySet().iterator().next();
      Axis axis = requireNonNull(axes.remove(dimension));
      if (!evidence.isRead(axis.name)) {
        axis.retire();
        renewals++;
        numbers.giveBack(axis.number);
      } else if (wholly
          ? axis.isBehind(evidence)
          : debt < WITNESSES_RENEWED && axis.isWorn(evidence)) {
        Axis successor = newAxis(dimension, axis.number);
        successor.dependences.putAll(
            Maps.filterValues(axis.dependences, known -> !known.keepsTables()));
        axis.retire();
        renewals++;
        debt += wholly ? 0 : successor.size();
      } else {
        axes.put(dimension, axis);
      }
    }
    return learns;
  }

  public boolean learns() {
    return learner != null;
  }

  /** Notes that a stage has not yet acted on all that was learnt. */
  public void postpone() {
    if (learner != null) {
      learner.unfinished = true;
    }
  }

  /** Returns how many axes have ever gone stale. While that stays the same, so does every box. */
  public long renewals() {
    return renewals;
  }

  /** Returns how many routed events the estimate has ever learnt from. */
  public long lessons() {
    return lessons;
  }

  private Axis axisOf(Constraint constraint) {
    Dimension dimension = new Dimension(constraint.name(), constraint.values().view().line());
    Axis axis = axes.get(dimension);
    newcomers += axis == null ? 1 : 0;
    return axis != null ? axis : newAxis(dimension, numbers.take());
  }

  private Axis newAxis(Dimension dimension, int number) {
    Axis axis = new Axis(dimension.name, dimension.line, number, serial++, evidence);
    axes.put(dimension, axis);
    return axis;
  }

  public Box box(Conjunction filter) {
    Junction parts = Parts.of(filter);
    List<Side> sides = new ArrayList<>(parts.count());
    ImmutableMap.Builder<Object, Double> shares = ImmutableMap.builder();
    for (Formula part : parts.parts()) {
      if (part instanceof Constraint constraint && constraint.isAttributeFilter()) {
        sides.add(Side.of(axisOf(constraint), constraint.values()));
      } else {
        residuals.estimate(part, shares::put);
      }
    }
    sides.sort(Comparator.comparingInt(side -> side.axis.number));
    return new Box(sides.toArray(new Side[0]), shares.buildKeepingLast());
  }

  /** Returns the share of events whose value of a constraint's attribute lies in an interval. */
  public double share(Constraint constraint, Interval interval) {
    return axisOf(constraint).share(interval);
  }

  public double share(Conjunction filter) {
    return share(box(filter));
  }

  /**
   * Returns the share of events in a box. Three attributes that all go together would count their
   * dependence too often, so the lifts are those of the strongest pairs that form no cycle.
   */
  public double share(Box box) {
    if (!box.estimated) {
      box.share = estimate(box, false);
      box.estimated = true;
    }
    return box.share;
  }

  /** Returns the part of a box's share that does not rest on guessing where no witness is. */
  public double surelyShare(Box box) {
    return estimate(box, true);
  }

  private double estimate(Box box, boolean witnessed) {
    int count = Math.min(box.sides.length, MOST_LIFTED);
    double[] strengths = new double[count];
    int[] partners = new int[count];
    double share = box.volume();
    double narrowest = 1;
    for (int joined = 0, next = 0; count > 0; ) {
      Side side = box.sides[next];
      share *= strengths[next] > 0 ? lift(side, box.sides[partners[next]], witnessed) : 1;
      narrowest = Math.min(narrowest, side.width);
      joined |= 1 << next;
      int last = next;
      next = -1;
      for (int i = 0; i < count; i++) {
        if ((joined & 1 << i) == 0) {
          double strength = dependence(side.axis, box.sides[i].axis).strength();
          partners[i] = strength > strengths[i] ? last : partners[i];
          strengths[i] = Math.max(strength, strengths[i]);
          next = next < 0 || strengths[i] > strengths[next] ? i : next;
        }
      }
      count = next < 0 ? 0 : count;
    }
    return Math.min(share, narrowest);
  }

  private double lift(Side a, Side b, boolean witnessed) {
    return isSparser(a.axis, b.axis)
        ? dependence(a.axis, b.axis).lift(a, b, witnessed)
        : lift(b, a, witnessed);
  }

  private static boolean isSparser(Axis a, Axis b) {
    return a.size() != b.size() ? a.size() < b.size() : a.number <= b.number;
  }

  private Dependence dependence(Axis a, Axis b) {
    if (!isSparser(a, b)) {
      return dependence(b, a);
    }
    Dependence known = a.dependences.get(b.number);
    if (known == null || !known.holdsFor(b, evidence)) {
      a.dependences.remove(b.number);
      long tables = a.dependences.values().stream().filter(Dependence::keepsTables).count();
      known = new Dependence(a, b, evidence, tables < MOST_TABLES);
      a.dependences.put(b.number, known);
    }
    return known;
  }
}
