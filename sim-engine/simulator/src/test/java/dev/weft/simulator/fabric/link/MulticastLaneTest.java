package dev.weft.simulator.fabric.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.simulator.ManagedLab;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.cm.Membership;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.DatagramQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** A multicast stays in the buffer that it arrived in while its copies wait. */
class MulticastLaneTest {
  private static final Gid BROADCAST = Mgids.broadcast(Mgids.LINK_LOCAL, PartitionKeys.DEFAULT);

  @Test
  void aDeadlockIsFoundThoughMulticastsHoldPartOfItsBuffers() {
    String ring =
        """
        switches: {"ring[0-4]": {ports: 4}}
        hosts: {"node[0-4]": {}, "twin[0-4]": {}}
        links:
          - node[0-4] -- ring[0-4]:1
          - twin[0-4] -- ring[0-4]:4
          - ring[0-3]:2 -- ring[1-4]:3
          - ring4:2 -- ring0:3
        sm: {routing: minhop}
        """;
    try (ManagedLab lab = new ManagedLab(ring, 1)) {
      List<Membership> members =
          IntStream.range(0, 5).mapToObj(i -> join(lab, "twin" + i)).toList();
      int[] lids = IntStream.range(0, 5).map(i -> lab.lid("node" + i)).toArray();
      lab.run(
          1,
          testbed -> {
            for (int i = 0; i < 5; i++) {
              AddressVector twoOn =
                  new AddressVector(lids[i], lids[(i + 2) % 5], 0, PartitionKeys.DEFAULT, 4096);
              send(
                  testbed.hostPort(lab.port("node" + i)).adapter(),
                  new DatagramQueuePair.Destination(twoOn, 0x40, 0, Optional.empty()),
                  4096,
                  500);
              send(
                  testbed.hostPort(lab.port("twin" + i)).adapter(),
                  members.get(i).destination(),
                  2048,
                  i == 0 ? 500 : 0);
            }
          });
      Lane lane =
          lab.get(testbed -> testbed.port(new PortRef(lab.port("ring0").node(), 2)).link().lane(0));
      assertThat(lane.headSincePs())
          .as("it has long stood still")
          .isLessThan(lab.get(Testbed::nowPs) - 500 * Picos.MICROSECOND);
      assertThat(lab.<List<List<String>>>get(testbed -> testbed.traffic().deadlocks()))
          .containsExactly(
              List.of("ring0:2 VL0", "ring1:2 VL0", "ring2:2 VL0", "ring3:2 VL0", "ring4:2 VL0"));
    }
  }

  @Test
  void itsCreditsReturnWhenTheLastByteOfTheSlowestCopyHasLeft() {
    String star =
        """
        switches: {hub: {ports: 4}}
        hosts: {"source,fast,slow": {}}
        links: ["source,fast -- hub:[1-2]", {ends: "slow -- hub:3", rate: 4xSDR}]
        """;
    try (ManagedLab lab = new ManagedLab(star, 1)) {
      join(lab, "fast");
      join(lab, "slow");
      Membership source = join(lab, "source");
      List<Integer> blocksHeld = new ArrayList<>();
      lab.run(
          1,
          testbed -> {
            send(testbed.hostPort(lab.port("source")).adapter(), source.destination(), 2048, 1);
            Lane lane = testbed.port(lab.port("source")).link().lane(0);
            // Its 2,122 bytes take 2.1 us at 8 Gb/s.
            for (long atNs : List.of(2_300L, 2_700L)) {
              testbed.after(atNs, () -> blocksHeld.add(lane.capacity - lane.credits));
            }
          });
      assertThat(blocksHeld).containsExactly(34, 0);
    }
  }

  private static Membership join(ManagedLab lab, String host) {
    List<Membership> joined = new ArrayList<>();
    lab.run(
        50,
        testbed ->
            testbed
                .hostPort(lab.port(host))
                .sa()
                .join(BROADCAST, JoinState.FULL, joined::add, Assertions::fail));
    return joined.get(0);
  }

  private static void send(Adapter from, DatagramQueuePair.Destination to, int bytes, int times) {
    DatagramQueuePair queuePair = from.newDatagram(PartitionKeys.DEFAULT, 0);
    for (int i = 0; i < times; i++) {
      queuePair.send(to, MemoryRegion.blank(bytes));
    }
  }
}
