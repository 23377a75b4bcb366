package dev.weft.simulator.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.Mgids;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.ManagedLab;
import dev.weft.simulator.host.cm.Membership;
import dev.weft.simulator.host.cm.SaClient;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class DatagramTest {
  private static final int Q_KEY = 0x0B1B;
  private static final List<String> HOSTS = List.of("admin", "a", "b", "c", "d");
  private static final Gid BROADCAST = Mgids.broadcast(Mgids.LINK_LOCAL, PartitionKeys.DEFAULT);

  @Test
  void aWrongQKeyIsDroppedCountedAndTrapped() {
    try (ManagedLab lab = new ManagedLab()) {
      AddressVector route =
          new AddressVector(lab.lid("a"), lab.lid("c"), 0, PartitionKeys.DEFAULT, 4096);
      List<byte[]> received = new ArrayList<>();
      lab.run(
          1000,
          testbed -> {
            DatagramQueuePair from =
                testbed.hostPort(lab.port("a")).adapter().newDatagram(PartitionKeys.DEFAULT, Q_KEY);
            DatagramQueuePair to =
                testbed.hostPort(lab.port("c")).adapter().newDatagram(PartitionKeys.DEFAULT, Q_KEY);
            to.onReceive(datagram -> received.add(datagram.payload().bytes().orElseThrow()));
            from.send(
                new DatagramQueuePair.Destination(route, to.number(), 0xBAD, Optional.empty()),
                MemoryRegion.of(new byte[] {1}));
            from.send(
                new DatagramQueuePair.Destination(route, to.number(), Q_KEY, Optional.empty()),
                MemoryRegion.of(new byte[] {2}));
          });
      int violations =
          lab.get(testbed -> testbed.port(lab.port("c")).info().get(PortInfo.Q_KEY_VIOLATIONS));
      assertThat(received).containsExactly(new byte[] {2});
      assertThat(violations).isOne();
      assertThat(lab.timeline())
          .filteredOn(line -> line.contains("trap 258 from c"))
          .singleElement()
          .asString()
          .containsIgnoringCase("bad");
    }
  }

  @Property(seed = "1", tries = 40)
  void aMulticastReachesEachOtherMemberOnce(@ForAll long seed) {
    Random random = new Random(seed);
    try (ManagedLab lab = new ManagedLab(ManagedLab.TWO_LEAVES, seed)) {
      Map<String, DatagramQueuePair> queuePairs = new HashMap<>();
      Map<String, Membership> members = new TreeMap<>();
      List<String> heard = new ArrayList<>();
      // Every host would take the packet, so only the switches' tables keep it from any.
      lab.run(
          0,
          testbed ->
              HOSTS.forEach(
                  host -> {
                    Adapter adapter = testbed.hostPort(lab.port(host)).adapter();
                    DatagramQueuePair queuePair = adapter.newDatagram(PartitionKeys.DEFAULT, Q_KEY);
                    queuePair.attach(BROADCAST);
                    queuePair.onReceive(
                        datagram ->
                            heard.add(
                                host
                                    + " from "
                                    + new String(datagram.payload().bytes().orElseThrow(), UTF_8)));
                    queuePairs.put(host, queuePair);
                  }));
      for (int round = 0; round < 4; round++) {
        lab.run(
            10_000,
            testbed -> {
              HOSTS.stream()
                  .filter(host -> random.nextBoolean())
                  .forEach(host -> toggle(testbed.hostPort(lab.port(host)).sa(), host, members));
              PortRef uplink = new PortRef(lab.port("leaf2").node(), 7);
              if (random.nextBoolean()) {
                testbed.cabling().unplug(uplink);
              } else {
                testbed.cabling().plugIn(uplink);
              }
            });
        heard.clear();
        lab.run(
            1,
            testbed ->
                members.forEach(
                    (host, membership) ->
                        queuePairs
                            .get(host)
                            .send(
                                membership.destination(), MemoryRegion.of(host.getBytes(UTF_8)))));
        assertThat(heard)
            .containsExactlyInAnyOrderElementsOf(
                members.keySet().stream()
                    .flatMap(
                        from ->
                            members.keySet().stream()
                                .filter(to -> !to.equals(from))
                                .map(to -> to + " from " + from))
                    .toList());
      }
    }
  }

  private static void toggle(SaClient sa, String host, Map<String, Membership> members) {

    if (members.containsKey(host)) {
      sa.leave(BROADCAST, JoinState.FULL, () -> members.remove(host), Assertions::fail);
    } else {
      sa.join(
          BROADCAST, JoinState.FULL, membership -> members.put(host, membership), Assertions::fail);
    }
  }
}
