package dev.weft.management.graph;

/**
 * An end port that routes must lead to.
 *
 * @param lid the first of its 2^lmc LIDs
 * @param home the switch that it is cabled to, or that it is the management port of
 * @param port the port of that switch, 0 for the switch itself
 * @param isHost whether it carries users' traffic, which is what routes are balanced for; switches
 *     and their aggregation nodes do not
 */
public record Destination(int lid, int lmc, int home, int port, boolean isHost) {
  public int lidCount() {
    return 1 << lmc;
  }
}
