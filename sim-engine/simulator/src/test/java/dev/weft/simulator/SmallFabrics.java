package dev.weft.simulator;

/** Fabric files that several tests start from. */
public final class SmallFabrics {
  /**
   * A ring of three switches by ports 2 and 3, with a host on port 1 of each. Only s1 has an
   * enhanced port 0.
   */
  public static final String TRIANGLE =
      """
      switches:
        s1: {ports: 4}
        s[2-3]: {ports: 4, enhanced_port0: false}
      hosts:
        h[1-3]: {}
      links:
        - h[1-3] -- s[1-3]:1
        - s[1-3]:2 -- s[2,3,1]:3
      """;

  /** Two hosts on one switch. The second port of {@code a} has no cable. */
  public static final String ONE_SWITCH =
      """
      switches:
        s1: {ports: 20}
      hosts:
        a: {hcas: {mlx5_0: {ports: 2}}}
        b: {}
      links:
        - a/mlx5_0:1 -- s1:2
        - b -- s1:8
      """;

  private SmallFabrics() {}
}
