package dev.weft.api.routing;

import java.util.List;

/**
 * A subnet as its manager has found it, and the forwarding tables to be filled. Switches count from
 * 0.
 */
public interface RoutingTask {
  /**
   * One LID. A port with an LMC has several.
   *
   * @param home the switch that it is cabled to, or whose own LID it is
   * @param isHost false for a switch or an aggregation node, which carry no user's traffic
   */
  record Target(int lid, int home, boolean isHost) {}

  /** A link from one switch to another: the port that it leaves by, and where it leads. */
  record Hop(int port, int peer) {}

  int switchCount();

  /** The links from a switch to other switches, in order of their ports. */
  List<Hop> hopsFrom(int sw);

  List<Target> targets();

  /**
   * Has a switch forward a target's packets by one of its hops.
   *
   * @throws IllegalArgumentException if the hop is not that switch's, or the switch is the target's
   *     home
   */
  void forward(int sw, Target target, Hop hop);
}
