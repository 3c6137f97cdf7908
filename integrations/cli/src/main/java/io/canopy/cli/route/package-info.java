/** {@code canopy route}, and the ways to print matches, which {@code thin} also uses. */
package io.canopy.cli.route;
