package dev.weft.topology.generate;

import java.util.Arrays;

/**
 * The switches of a tree of two or three levels. With three, leaves and spines form pods, and the
 * n-th spines of all pods share a plane of cores.
 */
record Clos(int radix, int levels, int hostPorts, int uplinks, int leaves) {
  /** How many leaves the top level has ports for. */
  static int maxLeaves(int radix, int levels) {
    return levels == 2 ? radix : radix * (radix / 2);
  }

  static int groupsOf(int size, int count) {
    return (count + size - 1) / size;
  }

  boolean fits() {
    return leaves <= maxLeaves(radix, levels);
  }

  int switches() {
    return levels == 2
        ? leaves + topSwitches(leaves, uplinks)
        : leaves + pods() * uplinks + uplinks * topSwitches(pods(), half());
  }

  /** Adds the switches and their cables, and returns the leaves. Host ports come first on those. */
  int[] build(DesignBuilder site) {
    int[] leaf = site.addSwitches("leaf", leaves, radix);
    int firstUplink = hostPorts + 1;
    if (levels == 2) {
      int[] spine = site.addSwitches("spine", topSwitches(leaves, uplinks), radix);
      mesh(site, leaf, firstUplink, uplinks, spine);
      return leaf;
    }
    int[] spine = site.addSwitches("spine", pods() * uplinks, radix);
    int perPlane = topSwitches(pods(), half());
    int[] core = site.addSwitches("core", uplinks * perPlane, radix);
    for (int pod = 0; pod < pods(); pod++) {
      mesh(site, part(leaf, pod, half()), firstUplink, uplinks, part(spine, pod, uplinks));
    }
    for (int plane = 0; plane < uplinks; plane++) {
      int[] spinesOfPlane = new int[pods()];
      for (int pod = 0; pod < pods(); pod++) {
        spinesOfPlane[pod] = spine[pod * uplinks + plane];
      }
      mesh(site, spinesOfPlane, half() + 1, half(), part(core, plane, perPlane));
    }
    return leaf;
  }

  /** Spreads the uplinks of each lower switch evenly over the upper switches. */
  private static void mesh(
      DesignBuilder site, int[] lower, int firstUplink, int uplinks, int[] upper) {
    int parallel = uplinks / upper.length;
    for (int index = 0; index < lower.length; index++) {
      for (int uplink = 0; uplink < uplinks; uplink++) {
        int upperPort = index * parallel + uplink % parallel + 1;
        site.cable(lower[index], firstUplink + uplink, upper[uplink / parallel], upperPort);
      }
    }
  }

  /** A tree that is not full gets by with fewer switches on top, joined by parallel cables. */
  private int topSwitches(int below, int uplinksEach) {
    int parallel = Math.min(uplinksEach, radix / below);
    while (uplinksEach % parallel != 0) {
      parallel--;
    }
    return uplinksEach / parallel;
  }

  private static int[] part(int[] switches, int index, int size) {
    return Arrays.copyOfRange(
        switches, index * size, Math.min(switches.length, (index + 1) * size));
  }

  private int half() {
    return radix / 2;
  }

  private int pods() {
    return groupsOf(half(), leaves);
  }
}
