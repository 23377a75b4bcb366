package dev.weft.topology.generate;

/** Trees with as many hosts as fit. */
public final class FullTrees {
  private FullTrees() {}

  public static FatTree fatTree(int radix, int levels) {
    return fatTree(radix, levels, Oversubscription.NONE);
  }

  static FatTree fatTree(int radix, int levels, Oversubscription ratio) {
    return new FatTree(radix, levels, ratio, FatTree.capacity(radix, levels, ratio));
  }
}
