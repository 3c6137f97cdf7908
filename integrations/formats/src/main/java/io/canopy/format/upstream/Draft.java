package io.canopy.format.upstream;

import java.util.List;

/**
 * A filter in a target's notation.
 *
 * @param widenings what was lost in putting the conditions together, beyond their own widening
 * @param cutDown whether a limit of the target forced any of those
 * @param hasWildcard whether it is a pattern with that operator
 */
public record Draft(String text, List<String> widenings, boolean cutDown, boolean hasWildcard) {
  public static Draft of(String text) {
    return new Draft(text, List.of(), false, false);
  }
}
