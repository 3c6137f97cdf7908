/**
 * {@code canopy serve}, which runs the STOMP router, and its clients {@code publish} and {@code
 * subscribe}.
 */
package io.canopy.cli.stomp;
