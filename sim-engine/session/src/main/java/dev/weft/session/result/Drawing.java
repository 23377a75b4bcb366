package dev.weft.session.result;

import java.util.List;

/**
 * A fabric for a page to draw. Nodes and links are bare lists, since there may be 100,000 of them.
 *
 * @param nodes each as its name, description, GUID and kind
 * @param links each as its rate, whether it is active, and for each end its node, its port, and how
 *     busy and how stalled it was in thousandths
 * @param spells the first few of the {@code spellCount} times that traffic ran without a pause
 */
public record Drawing(
    List<List<String>> nodes, List<List<Object>> links, List<Spell> spells, long spellCount) {
  public static final Drawing NOTHING = new Drawing(List.of(), List.of(), List.of(), 0);

  public record Spell(List<Point> points) {}

  /** How much had been delivered at a time. */
  public record Point(long ns, long bytes) {}
}
