/**
 * What is worked out from formulas: the normal form, whether an event meets one, whether one covers
 * another, and their unions. For this module alone.
 */
package io.canopy.filter.logic;
