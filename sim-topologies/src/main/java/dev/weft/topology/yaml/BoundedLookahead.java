package dev.weft.topology.yaml;

import dev.weft.topology.input.Location;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * SnakeYAML copies all of its lookahead for each kilobyte that it reads, so one enormous word would
 * take quadratic time. This refuses the word instead.
 */
final class BoundedLookahead extends StreamReader {
  private static final int MAX_CHARACTERS = 65_536;

  private final String source;

  BoundedLookahead(String text, String source) {
    super(text);
    this.source = source;
  }

  Location location() {
    return new Location(source, getLine() + 1);
  }

  @Override
  public int peek(int index) {
    if (index > MAX_CHARACTERS) {
      throw location().error("a word or comment is longer than the limit of 65,536 characters");
    }
    return super.peek(index);
  }
}
