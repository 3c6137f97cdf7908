/** Takes a line of a filter file apart into a name and the text of a filter. */
package io.canopy.format.filterfile;
