package dev.weft.management.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.smp.PortGroups;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GroupNumberingTest {
  private static final int LIDS = 70;

  @Property(seed = "1", tries = 100)
  void aLidOnlyEverHasItsHeldOrItsWantedPortsAndNumbersNeverRunOut(@ForAll long seed) {
    Random random = new Random(seed);
    PortGroups device = anyGroups(random);
    for (int round = 0; round < 10; round++) {
      PortGroups held = device.copy();
      PortGroups wanted = anyGroups(random);
      for (PortGroups step : GroupNumbering.steps(held, wanted)) {
        for (int block = 0; block < step.groupBlocks(); block++) {
          device.storeGroupBlock(block, step.groupBlock(block), 254);
        }
        assertBetween(held, device, wanted);
        for (int block = 0; block < PortGroups.lidBlocks(LIDS); block++) {
          device.storeLidBlock(block, step.lidBlock(block));
        }
        assertBetween(held, device, wanted);
      }
      assertBetween(wanted, device, wanted);
      assertThat(GroupNumbering.steps(device, wanted)).isEmpty();
      assertThat(device.groups()).isLessThanOrEqualTo(LIDS + 2);
    }
  }

  @Test
  void aGroupThatLosesAPortKeepsItsNumber() {
    PortGroups held = new PortGroups();
    PortGroups wanted = new PortGroups();
    held.addGroup(BitSet.valueOf(new long[] {0b1110}));
    wanted.addGroup(BitSet.valueOf(new long[] {0b0110}));
    IntStream.range(1, 1000)
        .forEach(lid -> List.of(held, wanted).forEach(groups -> groups.setGroup(lid, 1)));
    PortGroups last = GroupNumbering.steps(held, wanted).get(1);
    assertThat(IntStream.range(0, PortGroups.lidBlocks(999)))
        .allMatch(block -> last.hasSameLidBlock(held, block));
    assertThat(last.portsOf(1)).containsExactly(1, 2);
  }

  private static void assertBetween(PortGroups held, PortGroups now, PortGroups wanted) {
    assertThat(IntStream.rangeClosed(0, LIDS))
        .allMatch(
            lid ->
                portsOf(now, lid).equals(portsOf(held, lid))
                    || portsOf(now, lid).equals(portsOf(wanted, lid)));
  }

  private static BitSet portsOf(PortGroups groups, int lid) {
    return groups.maskOf(groups.groupOf(lid));
  }

  private static PortGroups anyGroups(Random random) {
    PortGroups groups = new PortGroups();
    for (int left = random.nextInt(12); left > 0; left--) {
      BitSet ports = new BitSet();
      random.ints(random.nextInt(3), 0, 4).forEach(i -> ports.set(i == 0 ? 254 : i));
      groups.addGroup(ports);
    }
    IntStream.rangeClosed(1, random.nextInt(LIDS + 1))
        .forEach(lid -> groups.setGroup(lid, random.nextInt(groups.groups())));
    return groups;
  }
}
