package io.canopy.routing.traffic;

import io.canopy.filter.event.Fields;
import io.canopy.filter.event.Name;
import io.canopy.filter.formula.Constraint;
import io.canopy.filter.formula.Formula;
import io.canopy.filter.formula.Predication;
import io.canopy.filter.internal.Internals;
import io.canopy.filter.set.Glob;
import io.canopy.filter.set.Regexp;
import io.canopy.filter.set.TopicKind;
import io.canopy.filter.set.TopicPattern;
import io.canopy.routing.merge.stage.Callbacks;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Estimates the shares of events that residuals let through, by trying them on some events. */
final class Residuals {
  private static final int EVENTS_TRIED = 256;

  /** With no events, a residual is taken to pass this share... */
  private static final double SHARE = 0.2;

  /** ...a pattern this share for each of its first characters... */
  private static final double CHARACTER_SHARE = 0.4;

  private static final int MOST_CHARACTERS = 10;

  /** ...a topic pattern this for each level that it names, and a place this share of its box. */
  private static final double LEVEL_SHARE = 0.1;

  private static final double SHARE_OF_A_BOX = 0.75;

  private final Witnesses evidence;

  /**
   * What a topic pattern asks of one level. Each is a residual of its own, because a merger keeps
   * the levels on which its components agree.
   */
  private record AtLevel(Name name, TopicKind kind, int index, String literal) {
    boolean isIn(Fields event) {
      Object value = Witness.OfEvent.firstValue(name, event);
      return value instanceof CharSequence text
          && literal.equals(kind.level(text.toString(), index));
    }
  }

  Residuals(Witnesses evidence) {
    this.evidence = evidence;
  }

  /** Tells of what a residual asks, and of the share of events that meet it. */
  void estimate(Formula residual, BiConsumer<Object, Double> listener) {
    TopicPattern topic =
        residual instanceof Constraint on ? TopicPattern.acceptedBy(on.values()) : null;
    if (topic != null && !topic.literals().isEmpty()) {
      Name name = ((Constraint) residual).name();
      topic
          .literals()
          .forEach(
              (index, literal) -> {
                AtLevel level = new AtLevel(name, topic.kind(), index, literal);
                listener.accept(level, tried(level::isIn, LEVEL_SHARE));
              });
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
