package io.canopy.routing.traffic;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.canopy.filter.Conjunction;
import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Junction;
import io.canopy.filter.formula.Predication;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.internal.Parts;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.routing.merge.stage.Callbacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Estimates the shares of events that residuals let through, by trying them on some events. */
final class Residuals {
  private static final int EVENTS_TRIED = 256;

  /** With no events, a residual is taken to pass this share... */
  private static final double SHARE = 0.2;

  /** ...a pattern this share for each of its first characters... */
  private static final double CHARACTER_SHARE = 0.4;

  private static final int MOST_CHARACTERS = 10;

  /** ...and a place this share of its box. */
  private static final double SHARE_OF_A_BOX = 0.75;

  /** A level of a topic is taken to have about so many values that nobody has asked for. */
  private static final int UNSEEN_LITERALS = 4;

  private final Witnesses evidence;

  /** How many subscriptions ask for each literal at a level, and under null for any there. */
  private final Multiset<AtLevel> asked = HashMultiset.create();

  /**
   * What a topic pattern asks of one level. Each is a residual of its own, because a merger keeps
   * the levels on which its components agree.
   */
  private record AtLevel(Name name, TopicKind kind, int index, @Nullable String literal) {
    AtLevel any() {
      return new AtLevel(name, kind, index, null);
    }

    boolean isIn(Fields event) {
      Object value = Witness.OfEvent.firstValue(name, event);
      return value instanceof CharSequence text
          && Objects.equals(literal, kind.level(text.toString(), index));
    }
  }

  Residuals(Witnesses evidence) {
    this.evidence = evidence;
  }

  private static List<AtLevel> levelsOf(Formula part) {
    if (!(part instanceof Constraint on
        && on.values().view() instanceof TopicPattern topic
        && on.values().holds(true))) {
      return List.of();
    }
    List<AtLevel> levels = new ArrayList<>();
    topic
        .literals()
        .forEach(
            (index, literal) -> levels.add(new AtLevel(on.name(), topic.kind(), index, literal)));
    return levels;
  }

  /** Counts a subscription that has come or gone. */
  void count(Conjunction filter, boolean come) {
    Junction parts = Parts.of(filter);
    for (int i = 0; i < parts.count(); i++) {
      for (AtLevel level : levelsOf(parts.part(i))) {
        List.of(level, level.any()).forEach(come ? asked::add : asked::remove);
      }
    }
  }

  /** Tells of what a residual asks, and of the share of events that meet it. */
  void estimate(Formula residual, BiConsumer<Object, Double> listener) {
    List<AtLevel> levels = levelsOf(residual);
    if (!levels.isEmpty()) {
      for (AtLevel level : levels) {
        double guess =
            Math.max(1.0, asked.count(level)) / (asked.count(level.any()) + UNSEEN_LITERALS);
        listener.accept(level, tried(level::isIn, guess));
      }
    } else if (residual instanceof Predication place && !place.box().isEmpty()) {
      listener.accept(residual, SHARE_OF_A_BOX);
    } else {
      listener.accept(
          residual,
          tried(event -> Internals.meets(event, residual, EVENTS_TRIED), guess(residual)));
    }
  }

  private static double guess(Formula residual) {
    if (!(residual instanceof Constraint on)) {
      return SHARE;
    } else if (!on.values().holds(true)) {
      return 1 - SHARE;
    }
    int characters = 0;
    if (on.values().view() instanceof Glob glob) {
      characters = glob.literals().stream().mapToInt(String::length).sum();
    } else if (on.values().view() instanceof Regexp regexp) {
      characters = 1 + regexp.words().stream().mapToInt(words -> words.get(0).length()).sum();
    }
    return Math.pow(CHARACTER_SHARE, Math.min(characters, MOST_CHARACTERS));
  }

  private double tried(Predicate<Fields> test, double guess) {
    List<Fields> events = evidence.someEvents(EVENTS_TRIED);
    long met =
        Callbacks.guarded("Reading the sample", () -> events.stream().filter(test).count(), 0L);
    return (met + 1) / (events.size() + 1 / guess);
  }
}
