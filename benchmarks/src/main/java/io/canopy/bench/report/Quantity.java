package io.canopy.bench.report;

import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;

/**
 * A number that may not have been measured, because its trial was left out. Whatever is worked out
 * from such a one is not measured either.
 */
public record Quantity(OptionalDouble value) {
  public static final Quantity UNMEASURED = new Quantity(OptionalDouble.empty());

  /** Returns a measurement. Zero over zero, or a percentile of no samples, is none. */
  public static Quantity of(double value) {
    return Double.isNaN(value) ? UNMEASURED : new Quantity(OptionalDouble.of(value));
  }

  public boolean isMeasured() {
    return value.isPresent();
  }

  /** Tells whether this was measured, and the other is greater or was not. */
  public boolean isBelow(Quantity other) {
    return isMeasured() && (!other.isMeasured() || value.getAsDouble() < other.value.getAsDouble());
  }

  public Quantity over(Quantity divisor) {
    return with(divisor, (one, other) -> one / other);
  }

  public Quantity minus(Quantity subtrahend) {
    return with(subtrahend, (one, other) -> one - other);
  }

  public Quantity plus(double addend) {
    return with(of(addend), Double::sum);
  }

  public Quantity times(double factor) {
    return with(of(factor), (one, other) -> one * other);
  }

  private Quantity with(Quantity other, DoubleBinaryOperator operation) {
    return isMeasured() && other.isMeasured()
        ? of(operation.applyAsDouble(value.getAsDouble(), other.value.getAsDouble()))
        : UNMEASURED;
  }

  /** Returns its digits for the cell of a table, which is empty if it was not measured. */
  public String cell() {
    return isMeasured() ? Digits.print(value.getAsDouble()) : "";
  }

  /** Returns its digits and a unit, or says that it was left out. */
  public String in(String unit) {
    return isMeasured() ? cell() + " " + unit : "left out";
  }
}
