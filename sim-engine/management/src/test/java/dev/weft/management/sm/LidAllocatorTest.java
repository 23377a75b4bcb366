package dev.weft.management.sm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.sm.LidAllocator.Claim;
import dev.weft.topology.Lids;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LidAllocatorTest {
  @Property(seed = "1")
  void blocksAreAlignedAndDisjointAndUncontestedOnesAreKept(@ForAll long seed) {
    Random random = new Random(seed);
    List<Claim> claims =
        Stream.generate(() -> new Claim(random.nextInt(300), 0, random.nextInt(3)))
            .limit(40)
            .toList();

    int[] lids = LidAllocator.allocate(claims, new BitSet(), 255);

    Set<Integer> used = new HashSet<>();
    for (int i = 0; i < lids.length; i++) {
      Claim claim = claims.get(i);
      assertThat(lids[i] % claim.size()).isZero();
      for (int lid = lids[i]; lid < lids[i] + claim.size(); lid++) {
        assertThat(lid).isBetween(1, 255).matches(used::add, "is used once");
      }
      boolean isValid = claim.lid() > 0 && claim.lid() < 256 && claim.lid() % claim.size() == 0;
      if (isValid && claims.subList(0, i).stream().noneMatch(other -> overlap(claim, other))) {
        assertThat(lids[i]).isEqualTo(claim.lid());
      }
    }
  }

  @Test
  void theFirstToClaimALidKeepsIt() {
    assertThat(
            LidAllocator.allocate(
                List.of(new Claim(7, 0, 0), new Claim(7, 0, 0), new Claim(0xC000, 0, 0)),
                new BitSet(),
                99))
        .containsExactly(7, 1, 2);
  }

  @Test
  void scatteredLidsAreGivenUpWhenThatIsTheOnlyWayToFit() {
    assertThat(
            LidAllocator.allocate(List.of(new Claim(5, 0, 0), new Claim(0, 0, 2)), new BitSet(), 7))
        .containsExactly(1, 4);
  }

  @Test
  void aFullSubnetFitsAndOneMorePortDoesNot() {
    int[] lids =
        LidAllocator.allocate(
            Collections.nCopies(49_152, new Claim(0, 0, 0)), new BitSet(), Lids.MAX_UNICAST);
    assertThat(lids).startsWith(1).endsWith(49_151, Lids.NONE);
  }

  @Test
  void aPortGetsItsRememberedLidBackAndOwnsItAgainstANewcomer() {
    List<Claim> claims =
        List.of(new Claim(7, 0, 0), new Claim(7, 7, 0), new Claim(0, 9, 0), new Claim(4, 5, 0));
    assertThat(LidAllocator.allocate(claims, new BitSet(), 99)).containsExactly(1, 7, 9, 4);
  }

  @Test
  void theLidsOfAbsentPortsAreGivenAwayLast() {
    BitSet reserved = BitSet.valueOf(new long[] {0b0110});
    List<Claim> two = Collections.nCopies(2, new Claim(0, 0, 0));
    assertThat(LidAllocator.allocate(two, reserved, 4)).containsExactly(3, 4);
    assertThat(LidAllocator.allocate(two, reserved, 3)).containsExactly(1, 2);
  }

  private static boolean overlap(Claim a, Claim b) {
    return a.lid() < b.lid() + b.size() && b.lid() < a.lid() + a.size();
  }
}
