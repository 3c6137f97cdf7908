package io.canopy.filter.event;

import java.util.List;

/**
 * What an object answers for a whole name whose values lie in lists that other names share. It lets
 * short names, as in XML, be read from one element of a list.
 *
 * @param values those outside of any list
 * @param lists whose elements answer to the same name
 */
public record Scattered(Name name, List<Object> values, List<ValueList> lists) {}
