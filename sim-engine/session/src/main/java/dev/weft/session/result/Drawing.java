package dev.weft.session.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fabric for a page to draw. Nodes and links are bare lists, since there may be 100,000 of them.
 * Times count from the end of the first sweep.
 *
 * @param nodes each as its name, description, GUID, kind and number of ports, and then for each
 *     port that has an address its number, its GUID, its first LID and its number of LIDs
 * @param links each as its rate, whether it is active, and for each end its node, its port, and how
 *     busy and how stalled it was in thousandths
 * @param series those of the first few of the {@code workloads}
 */
public record Drawing(
    List<List<Object>> nodes,
    List<List<Object>> links,
    List<Outage> outages,
    List<Series> series,
    long workloads) {
  public static final Drawing NOTHING = new Drawing(List.of(), List.of(), List.of(), List.of(), 0);

  /** A cable was out or, with port 0, a node had no power. It has no end if it lasted. */
  public record Outage(int node, int port, long from, @Nullable Long until) {}

  /** Each point is a time, and the bytes that a workload had delivered by then. */
  public record Series(String name, List<List<Long>> points) {}
}
