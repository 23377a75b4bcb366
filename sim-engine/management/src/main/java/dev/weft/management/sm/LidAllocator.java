package dev.weft.management.sm;

import dev.weft.topology.Lids;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToIntFunction;

/** Allocates LIDs. A port keeps its own if they are valid and no earlier port has them. */
final class LidAllocator {
  /** A port's need for 2^lmc LIDs, the first of those that it has, and of those that it had. */
  record Claim(int lid, int rememberedLid, int lmc) {
    int size() {
      return 1 << lmc;
    }
  }

  private final List<Claim> claims;
  private final int maxLid;
  private final int largestLmc;
  private final int[] granted;
  private final BitSet used = new BitSet();
  private final int[] searchFromByLmc = new int[Lids.MAX_LMC + 1];

  private LidAllocator(List<Claim> claims, int maxLid) {
    this.claims = claims;
    this.maxLid = maxLid;
    largestLmc = claims.stream().mapToInt(Claim::lmc).max().orElse(0);
    granted = new int[claims.size()];
  }

  /**
   * Returns the first LID for each claim, or {@link Lids#NONE} where there is no room. The first
   * claim is served first, since nothing works without the manager's own LID.
   *
   * @param reserved LIDs that absent ports may come back for, which newcomers get last
   */
  static int[] allocate(List<Claim> claims, BitSet reserved, int maxLid) {
    LidAllocator reserving = keeping(claims, maxLid);
    reserving.used.or(reserved);
    if (reserving.placeTheRest() == 0) {
      return reserving.granted;
    }
    LidAllocator keeping = keeping(claims, maxLid);
    int refused = keeping.placeTheRest();
    // The LIDs that were kept may have left only gaps too small for a block.
    LidAllocator afresh = new LidAllocator(claims, maxLid);
    return afresh.placeTheRest() < refused ? afresh.granted : keeping.granted;
  }

  /** In a clash, a port that is known to own its LID wins over a newcomer that also shows it. */
  private static LidAllocator keeping(List<Claim> claims, int maxLid) {
    LidAllocator allocator = new LidAllocator(claims, maxLid);
    allocator.keep(claim -> claim.lid() == claim.rememberedLid() ? claim.lid() : Lids.NONE);
    allocator.keep(Claim::lid);
    allocator.keep(Claim::rememberedLid);
    return allocator;
  }

  private void keep(ToIntFunction<Claim> wish) {
    for (int index = 0; index < claims.size(); index++) {
      Claim claim = claims.get(index);
      int lid = wish.applyAsInt(claim);
      if (lid != Lids.NONE
          && granted[index] == Lids.NONE
          && lid % claim.size() == 0
          && isFree(lid, claim.size())) {
        grant(index, lid);
      }
    }
  }

  /** Places large blocks first, which leaves no gap that a later one could not use. */
  private int placeTheRest() {
    int refused = claims.isEmpty() || place(0) ? 0 : 1;
    for (int lmc = largestLmc; lmc >= 0; lmc--) {
      for (int index = 1; index < claims.size(); index++) {
        if (claims.get(index).lmc() == lmc && !place(index)) {
          refused++;
        }
      }
    }
    return refused;
  }

  private boolean place(int index) {
    Claim claim = claims.get(index);
    while (granted[index] == Lids.NONE && searchFromByLmc[claim.lmc()] <= maxLid) {
      int lid = searchFromByLmc[claim.lmc()];
      searchFromByLmc[claim.lmc()] += claim.size();
      if (isFree(lid, claim.size())) {
        grant(index, lid);
      }
    }
    return granted[index] != Lids.NONE;
  }

  private boolean isFree(int lid, int size) {
    int nextUsed = used.nextSetBit(lid);
    return lid != Lids.NONE && lid + size - 1 <= maxLid && (nextUsed < 0 || nextUsed >= lid + size);
  }

  private void grant(int index, int lid) {
    granted[index] = lid;
    used.set(lid, lid + claims.get(index).size());
  }
}
