/** {@code canopy simulate}, and the scripts that it runs. */
package io.canopy.cli.simulate;
