/**
 * Fits conjunctions to a budget's length without widening them: cuts long ones up, and joins short
 * ones with OR. Not part of the API.
 */
package io.canopy.routing.merge.pack;
