package io.canopy.cli.terminal;

/** Ends a command whose input cannot be used. The details have been reported already. */
public final class BadInputException extends Exception {
  public BadInputException(String conclusion) {
    super(conclusion);
  }
}
