/**
 * The {@code canopy} command. Each subcommand is in a package below this one, and takes the options
 * that it shares with others as mixins from {@code option}. All input and output goes through
 * {@code terminal}.
 */
package io.canopy.cli;
