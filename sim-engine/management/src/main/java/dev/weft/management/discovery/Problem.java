package dev.weft.management.discovery;

import dev.weft.management.event.Phrase;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something that could not be read or done, and the node or port that it concerns.
 *
 * @param text for reports and stderr, where nodes go by their descriptions and GUIDs
 * @param phrase the same for the timeline, where nodes go by their names
 */
public record Problem(String text, Phrase phrase, Optional<Recheck> recheck) {
  /** The parts of the cause are joined without spaces. */
  public static Problem at(Object place, Object... cause) {
    List<Object> parts = Stream.concat(Stream.of(place, ": "), Stream.of(cause)).toList();
    return new Problem(
        parts.stream().map(Object::toString).collect(Collectors.joining()),
        Phrase.of(parts.stream().map(Problem::idOf).toArray()),
        Optional.empty());
  }

  /** This problem, which may be over once a request succeeds. */
  public Problem until(Recheck request) {
    return new Problem(text, phrase, Optional.of(request));
  }

  @Override
  public String toString() {
    return text;
  }

  private static Object idOf(Object part) {
    return part instanceof SubnetNode node
        ? node.id()
        : part instanceof SubnetPort port ? port.id() : part;
  }
}
