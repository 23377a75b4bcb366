package dev.weft.topology.yaml;

import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/**
 * Builds a {@link Tree} straight from SnakeYAML's events. Its own node graph would keep two marks
 * for every value, and with them the whole file at four bytes a character.
 */
public final class YamlParser {
  static final String MERGE_KEY = "<<";

  private static final int MAX_DEPTH = 64;
  private static final int MAX_VALUES = 4_000_000;
  private static final int CHARACTERS_PER_VALUE = 256;

  /** An alias shares its anchor's tree, but is charged against the limits as if it were a copy. */
  private record Anchored(Tree tree, int values, int height) {}

  private final Parser parser;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private Location here;
  private int values;
  private int deepest;

  private YamlParser(BoundedLookahead reader, Location source) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    parser = new ParserImpl(reader, options);
    here = source;
  }

  /** Parses one document. Text with nothing but comments gives the empty scalar. */
  public static Tree parse(String text, String source) {
    BoundedLookahead reader = new BoundedLookahead(text, source);
    try {
      return new YamlParser(reader, Location.of(source).in(text)).document();
    } catch (NumberFormatException e) {
      // SnakeYAML lets this escape when a character's code does not fit an int.
      throw reader.location().error("not valid YAML: no such character code");
    } catch (YAMLException e) {
      throw SyntaxErrors.explain(e, text, source);
    }
  }

  private Tree document() {
    next();
    Tree found = new Tree.Scalar("", here);
    while (next().is(Event.ID.DocumentStart)) {
      Location start = here;
      Tree tree = value(0);
      if (isEmpty(found)) {
        found = tree;
      } else if (!isEmpty(tree)) {
        throw start.error("a second YAML document starts here; a file holds one");
      }
      next();
    }
    return found;
  }

  private static boolean isEmpty(Tree tree) {
    return tree instanceof Tree.Scalar scalar && scalar.text().isEmpty();
  }

  private Tree value(int depth) {
    NodeEvent event = (NodeEvent) next();
    if (event instanceof AliasEvent) {
      return alias(event.getAnchor(), depth);
    }
    int valuesBefore = values;
    int deepestBefore = deepest;
    deepest = depth;
    Tree tree;
    if (event instanceof ScalarEvent scalar) {
      refuseLocalTag(scalar.getTag());
      charge(1 + scalar.getValue().length() / CHARACTERS_PER_VALUE, depth);
      tree = new Tree.Scalar(scalar.getValue(), here);
    } else {
      refuseLocalTag(((CollectionStartEvent) event).getTag());
      charge(1, depth);
      tree = event.is(Event.ID.SequenceStart) ? sequence(depth) : mapping(depth);
    }
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(tree, values - valuesBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return tree;
  }

  private Tree alias(String name, int depth) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw here.error(
          "no anchor %s is complete before this alias%s",
          Quotes.of(name), Spelling.hint(name, anchors.keySet()));
    }
    charge(anchored.values, depth + anchored.height);
    return anchored.tree;
  }

  private Tree sequence(int depth) {
    Location start = here;
    List<Tree> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(value(depth + 1));
    }
    next();
    return new Tree.Sequence(items, start);
  }

  private Tree mapping(int depth) {
    Location start = here;
    Map<String, Tree.Entry> entries = new LinkedHashMap<>();
    List<Tree.Entry> merged = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      boolean plain = parser.peekEvent() instanceof ScalarEvent scalar && scalar.isPlain();
      if (!(value(depth + 1) instanceof Tree.Scalar key)) {
        throw here.error("a key must be text; put this one in quotes");
      }
      Tree value = value(depth + 1);
      if (plain && key.text().equals(MERGE_KEY)) {
        merge(value, merged);
      } else {
        add(new Tree.Entry(key.text(), value, key.location()), entries);
      }
    }
    next();
    merged.forEach(entry -> entries.putIfAbsent(entry.key(), entry));
    return new Tree.Mapping(List.copyOf(entries.values()), start);
  }

  private static void add(Tree.Entry entry, Map<String, Tree.Entry> entries) {
    Tree.Entry earlier = entries.putIfAbsent(entry.key(), entry);
    if (earlier != null) {
      throw entry
          .location()
          .error(Quotes.of(entry.key()) + " is already given at " + earlier.location());
    }
  }

  private void merge(Tree value, List<Tree.Entry> merged) {
    for (Tree tree : value instanceof Tree.Sequence list ? list.items() : List.of(value)) {
      if (!(tree instanceof Tree.Mapping mapping)) {
        throw here.error("'<<' merges a mapping or a list of mappings");
      }
      merged.addAll(mapping.entries());
    }
  }

  private void refuseLocalTag(@Nullable String tag) {
    if (tag != null && tag.startsWith("!")) {
      throw here.error("the tag " + Quotes.of(tag) + " is not supported; if it is text, quote it");
    }
  }

  private void charge(int count, int depth) {
    values += count;
    deepest = Math.max(deepest, depth);
    if (values > MAX_VALUES) {
      throw here.error(
          "the file has more than the limit of 4,000,000 values, with aliases expanded");
    }
    if (depth > MAX_DEPTH) {
      throw here.error("nested deeper than the limit of " + MAX_DEPTH + " levels");
    }
  }

  private Event next() {
    Event event = parser.getEvent();
    int line = event.getStartMark().getLine() + 1;
    if (line != here.line()) {
      here = here.atLine(line);
    }
    return event;
  }
}
