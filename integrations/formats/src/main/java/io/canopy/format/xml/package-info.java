/**
 * Reads events from XML with Woodstox. A stream is first cut into elements, and each is parsed
 * whole, or lean: only the attributes that filters read.
 */
package io.canopy.format.xml;
