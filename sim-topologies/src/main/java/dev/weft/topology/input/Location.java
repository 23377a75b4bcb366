package dev.weft.topology.input;

/**
 * Where a piece of input came from.
 *
 * @param source a file's name as the user gave it, or a flag
 * @param line counted from 1, or 0 when the source is meant as a whole
 * @param keys the secrets in the source, which no message about it may repeat
 */
public record Location(String source, int line, TypedKeys keys) {
  public Location(String source, int line) {
    this(source, line, TypedKeys.NONE);
  }

  public static Location of(String source) {
    return new Location(source, 0);
  }

  /** The same place, in a source with this text. */
  public Location in(String text) {
    return new Location(source, line, TypedKeys.in(text));
  }

  /** The text of an error or a warning about this place. */
  public String say(String cause) {
    return this + ": " + keys.hideIn(cause);
  }

  /** The exception for a fault at this place. */
  public InputException error(String cause) {
    return new InputException(this, cause);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a further dependency.
  public InputException error(String format, Object... arguments) {
    return error(format.formatted(arguments));
  }

  public Location atLine(int other) {
    return new Location(source, other, keys);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Location that && source.equals(that.source) && line == that.line;
  }

  @Override
  public int hashCode() {
    return 31 * source.hashCode() + line;
  }

  @Override
  public String toString() {
    return line == 0 ? source : source + ":" + line;
  }
}
