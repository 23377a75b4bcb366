package dev.weft.testing;

import dev.weft.topology.generate.FatTree;
import dev.weft.topology.generate.Oversubscription;

/** Trees with as many hosts as fit. */
public final class FullTrees {
  private FullTrees() {}

  public static FatTree fatTree(int radix, int levels) {
    return fatTree(radix, levels, Oversubscription.NONE);
  }

  public static FatTree fatTree(int radix, int levels, Oversubscription ratio) {
    return new FatTree(radix, levels, ratio, FatTree.capacity(radix, levels, ratio));
  }
}
