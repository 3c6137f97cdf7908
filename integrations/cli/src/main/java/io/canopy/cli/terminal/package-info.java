/** The standard streams, and how results, messages and progress are written to them. */
package io.canopy.cli.terminal;
