package io.canopy.filter.regex;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Program} as a deterministic automaton, whose states are made when a text first
 * reaches them. A known step is one look in a table. A new one costs at most the program's length.
 *
 * <p>Threads share the states and may race on a table: a state has only final fields, and a lost
 * write is only made again.
 */
final class Automaton {
  static final int NOT_FOUND = -1;

  /** Past so many bytes of states, all are dropped, and are made again as they are needed. */
  private static final long MOST_BYTES = 2 << 20;

  private static final int BYTES_OF_A_STATE = 112;
  private static final int BYTES_OF_AN_INSTRUCTION = 48;

  private static final State FOUND = new State(new int[0], Anchor.Beside.OTHER, 0);
  private static final State HOPELESS = new State(new int[0], Anchor.Beside.OTHER, 0);

  final Program program;
  private final Alphabet alphabet;
  private final boolean hasAnchors;
  private final boolean needsTextStart;
  private final Allowance allowance;
  private volatile States states;

  /** The threads that are under way, and what kind of character came last. */
  private static final class State {
    final int[] threads;
    final Anchor.Beside before;

    /** By letter, and then for the end of the text. Empty if the search ends here. */
    final @Nullable State[] next;

    State(int[] threads, Anchor.Beside before, int ways) {
      this.threads = threads;
      this.before = before;
      this.next = new State[ways];
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof State that
          && before == that.before
          && Arrays.equals(threads, that.threads);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(threads);
    }
  }

  private record States(State first, Map<State, State> known, AtomicLong bytes) {}

  Automaton(Program program, Allowance allowance) {
    Set<CodePoints> sets = program.sets();
    hasAnchors = program.hasAnchors();
    if (hasAnchors) {
      sets.addAll(List.of(NamedClasses.WORD, NamedClasses.NEWLINE));
    }
    this.program = program;
    this.alphabet = new Alphabet(sets);
    this.needsTextStart = program.needsTextStart();
    this.allowance = allowance;
    this.states = noStates();
    long ranges = sets.stream().mapToLong(CodePoints::rangeCount).sum();
    allowance.take(
        alphabet.bytes() + Long.BYTES * ranges + (long) BYTES_OF_AN_INSTRUCTION * program.size());
  }

  private States noStates() {
    State first = new State(new int[0], Anchor.Beside.NOTHING, alphabet.size() + 1);
    return new States(first, new ConcurrentHashMap<>(), new AtomicLong());
  }

  /** Returns the index at which the earliest match ends, or {@link #NOT_FOUND}. */
  @SuppressWarnings("ReferenceEquality") // Equal states are shared.
  int endOfMatch(String text) {
    State state = states.first;
    for (int at = 0; at < text.length(); at++) {
      int point = text.charAt(at);
      if (point >= Character.MIN_SURROGATE) {
        point = text.codePointAt(at);
        at += Character.charCount(point) - 1;
      }
      int letter = alphabet.letterOf(point);
      State next = state.next[letter];
      // Most characters change nothing, and then the next look need not wait for this one.
      if (next != state) {
        state = next != null ? next : learn(state, letter, point);
        if (state.next.length == 0) {
          return state == FOUND ? at : NOT_FOUND;
        }
      }
    }
    State last = state.next[alphabet.size()];
    return (last != null ? last : learn(state, alphabet.size(), -1)) == FOUND
        ? text.length()
        : NOT_FOUND;
  }

  private State learn(State from, int letter, int point) {
    int[] threads = program.step(from.threads, from.before, point);
    State next;
    if (threads == null) {
      next = FOUND;
    } else if (point < 0 || (threads.length == 0 && needsTextStart)) {
      next = HOPELESS;
    } else {
      Anchor.Beside before = hasAnchors ? Anchor.Beside.of(point) : Anchor.Beside.OTHER;
      next = shared(new State(threads, before, alphabet.size() + 1));
    }
    from.next[letter] = next;
    return next;
  }

  private State shared(State state) {
    States current = states;
    State known = current.known.putIfAbsent(state, state);
    if (known != null) {
      return known;
    }
    long bytes =
        BYTES_OF_A_STATE + (long) Integer.BYTES * (state.threads.length + state.next.length);
    allowance.take(bytes);
    if (current.bytes.addAndGet(bytes) > MOST_BYTES) {
      states = noStates();
      allowance.take(-current.bytes.getAndSet(0));
    }
    return state;
  }
}
