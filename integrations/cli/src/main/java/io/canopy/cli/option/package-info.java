/**
 * The options that several commands share, and the reading of the filters and events that they
 * name.
 */
package io.canopy.cli.option;
