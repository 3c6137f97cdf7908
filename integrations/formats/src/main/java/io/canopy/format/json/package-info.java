/**
 * Reads events from JSON, and writes JSON, with Jackson. A stream is first cut into records, and
 * each is parsed whole, or lean: only the attributes that filters read.
 */
package io.canopy.format.json;
