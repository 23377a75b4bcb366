package dev.weft.management.sm;

/**
 * Something of a working subnet that a careful manager cannot keep, so that it writes nothing.
 *
 * @param remedy what the file must state
 * @param stopsOnlyAnSa whether a single sweep, which starts no SA, can go ahead all the same
 */
public record Obstacle(String cause, String remedy, boolean stopsOnlyAnSa) {
  @Override
  public String toString() {
    return cause + ". " + remedy;
  }
}
