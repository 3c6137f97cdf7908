package io.canopy.format.adapter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.google.common.collect.Lists;
import io.canopy.filter.event.Members;
import io.canopy.filter.value.Null;
import java.util.Objects;
import java.util.Optional;

/** A tree means what its JSON text does. */
final class JacksonNodes {
  private JacksonNodes() {}

  static Object adapt(Object object) {
    JsonNode node = (JsonNode) object;
    return switch (node.getNodeType()) {
      case OBJECT -> new Members(new NameSet(node::fieldNames, node.size(), node::has), node::get);
      case ARRAY -> Lists.newArrayList(node.elements());
      case STRING, BINARY -> node.asText();
      case NUMBER -> node.numberValue();
      case BOOLEAN -> node.booleanValue();
      case NULL -> Null.VALUE;
      case MISSING -> Optional.empty();
      case POJO -> Objects.requireNonNullElse(((POJONode) node).getPojo(), Null.VALUE);
    };
  }
}
