package io.canopy.cli.option;

import io.canopy.routing.Budget;
import io.canopy.routing.Merging;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** Whether a command merges filters, and how far. */
public final class MergeOptions {
  /** The false-positive rate of {@code --merge imperfect} with no rate and no budget. */
  private static final double DEFAULT_RATE = 0.1;

  /** The values of {@code --merge}. */
  public enum Mode {
    NONE,
    PERFECT,
    IMPERFECT
  }

  @Option(
      names = "--merge",
      paramLabel = "MODE",
      description = "none (only drop what is covered), perfect or imperfect.")
  private @Nullable Mode mode;

  @Option(
      names = "--false-positive-rate",
      paramLabel = "RATE",
      converter = Rate.class,
      description = "The unwanted share that an imperfect merger may pass, as 0.05 or 5%%.")
  private @Nullable Double rate;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  private final Mode usual;

  public MergeOptions(Mode usual) {
    this.usual = usual;
  }

  /** Returns the mode that was asked for. A rate alone asks for imperfect merging. */
  public Mode mode() {
    if (rate != null && mode != null && mode != Mode.IMPERFECT) {
      throw new ParameterException(
          command.commandLine(), "--false-positive-rate goes only with --merge imperfect");
    }
    return mode != null ? mode : rate != null ? Mode.IMPERFECT : usual;
  }

  /** Returns the merging. Where no rate is given, a budget alone steers the imperfect kind. */
  public Merging merging(Budget budget) {
    double usualRate = budget.equals(Budget.UNLIMITED) ? DEFAULT_RATE : 0;
    Merging merging =
        switch (mode()) {
          case NONE -> Merging.none();
          case PERFECT -> Merging.perfect();
          case IMPERFECT -> Merging.imperfect(rate != null ? rate : usualRate);
        };
    return merging.within(budget);
  }

  /** Reads a fraction or a percentage. */
  static final class Rate implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      if (text.matches("\\d*\\.?\\d+%?")) {
        double rate = Double.parseDouble(text.replace("%", "e-2"));
        if (rate < 1) {
          return rate;
        }
      }
      throw new TypeConversionException(
          "'" + text + "' is no rate; write one from 0 to below 1, such as 0.05 or 5%");
    }
  }
}
