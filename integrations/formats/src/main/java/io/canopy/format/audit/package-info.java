/**
 * Compares what filters ask of attributes with what events hold, to say why filters miss events.
 */
package io.canopy.format.audit;
