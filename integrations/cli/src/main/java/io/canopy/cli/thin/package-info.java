/** {@code canopy thin}: its file of specifications, its output and its warnings. */
package io.canopy.cli.thin;
