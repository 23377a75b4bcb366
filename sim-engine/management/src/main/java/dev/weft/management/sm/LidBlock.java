package dev.weft.management.sm;

/** A port's 2^lmc LIDs. */
public record LidBlock(int lid, int lmc) {
  public int size() {
    return 1 << lmc;
  }

  public int last() {
    return lid + size() - 1;
  }
}
