/**
 * Regular expressions in RE2's syntax. Not part of the API.
 *
 * <p>{@link io.canopy.filter.regex.RegexParser} makes a tree of a pattern. From that come the words
 * that an index looks for, and the LIKE patterns around it. {@link io.canopy.filter.regex.Finder}
 * does the matching, and explains how.
 */
package io.canopy.filter.regex;
