package dev.weft.topology.input;

/** A fault in what the user gave us. The message reads {@code file:line: cause}. */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String fault;

  public InputException(Location location, String cause) {
    super(location.say(cause));
    fault = location.keys().hideIn(cause);
  }

  /** The cause, without the place. */
  public String fault() {
    return fault;
  }

  /** The same fault, for a caller that knows better where the input came from. */
  public InputException at(Location location) {
    return new InputException(location, fault);
  }
}
