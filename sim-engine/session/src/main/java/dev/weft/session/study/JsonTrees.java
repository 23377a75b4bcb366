package dev.weft.session.study;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads JSON as trees, so that declared keys can check it. Null is the empty text. */
final class JsonTrees {
  private final JsonParser parser;
  private final String source;

  private JsonTrees(JsonParser parser, String source) {
    this.parser = parser;
    this.source = source;
  }

  /** Every value in a file, which may be several that were joined by {@code cat}. */
  static List<Tree> read(Path file, Consumer<String> warn) throws IOException {
    try (JsonParser parser = new JsonFactory().createParser(TextFile.read(file, warn))) {
      return new JsonTrees(parser, TextFile.source(file).source()).all();
    }
  }

  private List<Tree> all() throws IOException {
    try {
      List<Tree> values = new ArrayList<>();
      while (parser.nextToken() != null) {
        values.add(value());
      }
      return values;
    } catch (JacksonException e) {
      throw new InputException(
          here(),
          "this is not a whole report in JSON; its shard may have been cut short, or run without --json");
    }
  }

  private Tree value() throws IOException {
    Location start = here();
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      List<Tree.Entry> entries = new ArrayList<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        Tree value = value();
        entries.add(new Tree.Entry(key, value, value.location()));
      }
      return new Tree.Mapping(entries, start);
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Tree> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value());
      }
      return new Tree.Sequence(items, start);
    }
    return new Tree.Scalar(parser.getValueAsString(""), start);
  }

  private Location here() {
    return new Location(source, parser.currentLocation().getLineNr());
  }
}
