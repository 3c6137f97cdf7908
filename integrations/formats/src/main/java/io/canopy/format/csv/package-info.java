/**
 * Reads events from tables as people save them. FastCSV reads the rows. The classes here find the
 * header and the separator, and put numbers and dates into the form that filters read.
 */
package io.canopy.format.csv;
