package io.canopy.format.filterfile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import com.google.common.collect.Streams;
import io.canopy.filter.Limits;
import io.canopy.filter.value.Null;
import io.canopy.format.file.BadFileException;
import io.canopy.format.file.Fault;
import io.canopy.format.json.JsonSyntax;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/**
 * Finds the patterns in a JSON or YAML document: a pattern by itself, a listing of rules, or a
 * template of CloudFormation or SAM.
 */
public final class RuleDocument {
  private static final List<String> PATTERN_KEYS =
      List.of("EventPattern", "FilterPolicy", "Pattern");

  private final List<Rule> rules = new ArrayList<>();

  /**
   * A pattern of the document.
   *
   * @param fault why there is no text of it, or null
   */
  public record Rule(String name, long line, String pattern, @Nullable String fault) {}

  private RuleDocument() {}

  /**
   * Returns the rules in the order of the text.
   *
   * @param ownName for a pattern that the document gives no name
   * @throws BadFileException if the text is no JSON or YAML, or has no pattern
   */
  public static List<Rule> read(String text, boolean isYaml, String ownName, Limits limits)
      throws IOException {
    JsonFactory factory = isYaml ? yaml(limits) : JsonSyntax.factory(limits.maxDepth());
    RuleDocument document = new RuleDocument();
    try (JsonParser parser = factory.createParser(text.toCharArray())) {
      while (parser.nextToken() != null) {
        document.add(DocumentNode.read(parser), ownName);
      }
    } catch (JsonProcessingException error) {
      throw new BadFileException(
          isYaml ? explainYaml(error, text) : JsonSyntax.explain(error, 1, text, factory));
    }
    if (document.rules.isEmpty()) {
      throw new BadFileException(
          1, "the file has no pattern under EventPattern, FilterPolicy or Pattern");
    }
    return document.rules;
  }

  private static JsonFactory yaml(Limits limits) {
    return new YAMLAnchorReplayingFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder().maxNestingDepth(limits.maxDepth()).build());
  }

  private static Fault explainYaml(JsonProcessingException error, String text) {
    if (error.getCause() instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
      int index = text.offsetByCodePoints(0, marked.getProblemMark().getIndex());
      return Fault.at(1, text, index, "bad YAML: " + marked.getProblem());
    }
    long line = error.getLocation() == null ? 1 : error.getLocation().getLineNr();
    return Fault.onLine(Math.max(1, line), "bad YAML: " + error.getOriginalMessage());
  }

  private void add(DocumentNode top, String ownName) {
    DocumentNode resources = top.members().get("Resources");
    if (resources != null && resources.isObject()) {
      resources.members().forEach(this::addAllIn);
    } else if (isPattern(top) || isMeantAsPattern(top)) {
      rules.add(rule(ownName, top));
    } else {
      addListed(top, ownName);
    }
  }

  private static boolean isPattern(DocumentNode top) {
    return !isListing(top) && !top.members().isEmpty() && endsInLists(top);
  }

  /** The parser of patterns says best what is wrong with an object that holds none. */
  private static boolean isMeantAsPattern(DocumentNode top) {
    List<DocumentNode> patterns = new ArrayList<>();
    collect(top, patterns);
    return patterns.isEmpty() && top.isObject() && !isListing(top);
  }

  private static boolean isListing(DocumentNode top) {
    return top.members().entrySet().stream()
        .anyMatch(
            member ->
                PATTERN_KEYS.contains(member.getKey())
                    ? !member.getValue().isList()
                    : listsRules(member));
  }

  private static boolean listsRules(Map.Entry<String, DocumentNode> member) {
    List<DocumentNode> elements = member.getValue().elements();
    return elements.isEmpty()
        ? member.getKey().equals("Rules")
        : elements.get(0).members().keySet().stream()
            .anyMatch(key -> key.equals("Name") || PATTERN_KEYS.contains(key));
  }

  private static boolean endsInLists(DocumentNode node) {
    return node.isList()
        || (node.isObject()
            && node.members().values().stream().allMatch(RuleDocument::endsInLists));
  }

  /** Adds the rules of a listing, in which each is an object with a name. */
  private void addListed(DocumentNode node, String ownName) {
    DocumentNode name = node.members().get("Name");
    if (name != null && name.value() instanceof String text) {
      addAllIn(text, node);
    } else if (node.members().entrySet().stream().anyMatch(RuleDocument::holdsPattern)) {
      addAllIn(ownName, node);
    } else {
      node.children().forEach(child -> addListed(child, ownName));
    }
  }

  private void addAllIn(String name, DocumentNode owner) {
    List<DocumentNode> patterns = new ArrayList<>();
    collect(owner, patterns);
    for (int i = 0; i < patterns.size(); i++) {
      rules.add(rule(patterns.size() == 1 ? name : name + "." + (i + 1), patterns.get(i)));
    }
  }

  private static void collect(DocumentNode node, List<DocumentNode> patterns) {
    for (Map.Entry<String, DocumentNode> member : node.members().entrySet()) {
      if (holdsPattern(member)) {
        patterns.add(member.getValue());
      } else {
        collect(member.getValue(), patterns);
      }
    }
    node.elements().forEach(element -> collect(element, patterns));
  }

  /** Other resources keep regular expressions and the like under the key Pattern. */
  private static boolean holdsPattern(Map.Entry<String, DocumentNode> member) {
    DocumentNode node = member.getValue();
    if (!PATTERN_KEYS.contains(member.getKey())
        || node.value() == Null.VALUE
        || node.value().equals("")) {
      return false;
    }
    return !member.getKey().equals("Pattern")
        || node.isObject()
        || node.tag() != null
        || (node.value() instanceof String text && text.stripLeading().startsWith("{"));
  }

  private static Rule rule(String name, DocumentNode pattern) {
    Rule unresolved = unresolvedIn(name, pattern);
    if (unresolved != null) {
      return unresolved;
    }
    return new Rule(
        name, pattern.line(), pattern.value() instanceof String text ? text : pattern.json(), null);
  }

  private static @Nullable Rule unresolvedIn(String name, DocumentNode node) {
    String function = functionOf(node);
    if (function != null) {
      return new Rule(
          name,
          node.line(),
          "",
          function + " has no value until the template is deployed; write the value in its place");
    }
    return Streams.stream(node.children())
        .map(child -> unresolvedIn(name, child))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static @Nullable String functionOf(DocumentNode node) {
    if (node.tag() != null) {
      return "!" + node.tag();
    } else if (node.value() instanceof String text && text.contains("{{resolve:")) {
      return "{{resolve:...}}";
    }
    return node.members().entrySet().stream()
        .filter(
            member ->
                member.getKey().startsWith("Fn::")
                    || (member.getKey().equals("Ref")
                        && member.getValue().value() instanceof String))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }
}
