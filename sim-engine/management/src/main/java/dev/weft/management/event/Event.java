package dev.weft.management.event;

import dev.weft.topology.text.Words;

/**
 * Something that happened, as data. Each kind is a record that never changes, since other threads
 * read it. Its sentence is made only when somebody shows or searches it.
 */
public interface Event {
  /** The line of the timeline. */
  String describe(NodeNaming names);

  /** What the JSON timeline calls it. Scripts match on this, so a kind keeps its name. */
  default String kind() {
    return Words.snakeCase(getClass().getSimpleName());
  }

  /** False for verdicts and the console's replies, which no expectation may find. */
  default boolean isAboutTheFabric() {
    return true;
  }
}
