package io.canopy.routing.thin;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.canopy.filter.Notification;
import io.canopy.filter.value.Numbers;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleBiFunction;

/** The kind of a specification with its arguments, which are checked on construction. */
sealed interface Need {
  /**
   * The relative error allowed at a bound, since a double only approximates a decimal such as 0.1.
   */
  double ROUNDING = 1e-9;

  Kind kind();

  List<String> attributes();

  /** Returns the values of {@link Kind#parameters}. */
  List<Double> numbers();

  /** Delta compression. Only the kinds that measure points use the distance. */
  record Change(
      Kind kind,
      List<String> attributes,
      ToDoubleBiFunction<double[], double[]> distance,
      double delta,
      double slack)
      implements Need {
    private static final ToDoubleBiFunction<double[], double[]> EUCLIDEAN = Change::euclidean;

    public Change {
      attributes = List.copyOf(attributes);
      requireNonNull(distance);
      checkArgument(!attributes.isEmpty(), "%s needs an attribute", kind);
      delta = checked(kind, 0, delta, delta > 0, "above 0");
      slack = checked(kind, 1, slack, slack >= 0, "0 or more");
      String half = "at most half of delta, which is " + print(delta / 2);
      slack = checked(kind, 1, slack, slack <= delta / 2, half);
    }

    Change(Kind kind, List<String> attributes, double delta, double slack) {
      this(kind, attributes, EUCLIDEAN, delta, slack);
    }

    @Override
    public List<Double> numbers() {
      return List.of(delta, slack);
    }

    private static double euclidean(double[] from, double[] to) {
      double squares = 0;
      for (int i = 0; i < from.length; i++) {
        squares += (from[i] - to[i]) * (from[i] - to[i]);
      }
      return Math.sqrt(squares);
    }
  }

  /** Stratified sampling, with the shares to send in percent. */
  record Sample(String attribute, double interval, double threshold, double high, double low)
      implements Need {
    public Sample {
      interval = checked(Kind.SS, 0, interval, interval > 0, "above 0");
      threshold = checked(Kind.SS, 1, threshold, threshold >= 0, "0 or more");
      high = checked(Kind.SS, 2, high, high >= 0 && high <= 100, "from 0 to 100");
      low = checked(Kind.SS, 3, low, low >= 0 && low <= 100, "from 0 to 100");
    }

    @Override
    public Kind kind() {
      return Kind.SS;
    }

    @Override
    public List<String> attributes() {
      return List.of(attribute);
    }

    @Override
    public List<Double> numbers() {
      return List.of(interval, threshold, high, low);
    }
  }

  /** A user's own reference points and candidates. */
  record Membership(
      BiPredicate<Notification, Notification> isReference,
      BiPredicate<Notification, Notification> isMember)
      implements Need {
    @Override
    public Kind kind() {
      return Kind.MEMBERSHIP;
    }

    @Override
    public List<String> attributes() {
      return List.of();
    }

    @Override
    public List<Double> numbers() {
      return List.of();
    }
  }

  /** A number out of its range. */
  final class RangeException extends IllegalArgumentException {
    /** Its index among the {@link Kind#parameters}. */
    final int parameter;

    private RangeException(int parameter, String message) {
      super(message);
      this.parameter = parameter;
    }
  }

  static String print(double number) {
    return Numbers.print(Numbers.of(number));
  }

  /** Returns the number, but 0 for -0, which prints the same and so must be equal. */
  private static double checked(
      Kind kind, int parameter, double number, boolean inRange, String range) {
    if (inRange && Double.isFinite(number)) {
      return number + 0.0;
    }
    throw new RangeException(
        parameter,
        "%s is %s, but must be %s"
            .formatted(
                kind.parameters().get(parameter), print(number), inRange ? "finite" : range));
  }
}
