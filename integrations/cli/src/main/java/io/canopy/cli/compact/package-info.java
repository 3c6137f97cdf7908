/**
 * {@code canopy compact}: its budget and target, the names of the filters that it prints, and its
 * summary.
 */
package io.canopy.cli.compact;
