package dev.weft.simulator.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.simulator.ManagedLab;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.device.PartitionTable;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.model.FabricModel;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.fabric.model.Parameters;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reliable connections that carry real bytes. */
class ReliableTest {
  /** Outlasts the second for which a switch holds back the trap of a repair. */
  private static final QpAttributes.RetryPolicy LONG = new QpAttributes.RetryPolicy(18, 7);

  private static final QpAttributes.RetryPolicy BRIEF = new QpAttributes.RetryPolicy(8, 3);

  /** One end of a connection, with all that its software has heard. */
  private static final class End implements ConnectedQueuePair.Listener {
    final Adapter adapter;
    final ConnectedQueuePair queuePair;
    final List<byte[]> messages = new ArrayList<>();
    final List<WorkRequest.Status> failures = new ArrayList<>();
    final List<WorkRequest.Completion> completions = new ArrayList<>();
    final List<Integer> completionOrder = new ArrayList<>();
    int posted;

    End(Adapter adapter) {
      this.adapter = adapter;
      queuePair = adapter.newConnected(this);
    }

    void post(WorkRequest work) {
      int number = posted++;
      queuePair.post(
          work,
          completion -> {
            completions.add(completion);
            completionOrder.add(number);
          });
    }

    List<WorkRequest.Status> statuses() {
      return completions.stream().map(WorkRequest.Completion::status).toList();
    }

    @Override
    public void onMessage(MemoryRegion message) {
      messages.add(message.bytes().orElseThrow());
    }

    @Override
    public void onFailure(WorkRequest.Status why) {
      failures.add(why);
    }
  }

  private record Pair(End near, End far) {
    static Pair in(ManagedLab lab, int mtu, QpAttributes.RetryPolicy retryPolicy) {
      AddressVector route =
          new AddressVector(lab.lid("a"), lab.lid("c"), 0, PartitionKeys.DEFAULT, mtu);
      return lab.get(
          testbed -> {
            End near = new End(testbed.hostPort(lab.port("a")).adapter());
            End far = new End(testbed.hostPort(lab.port("c")).adapter());
            near.queuePair.connect(
                new QpAttributes(route, far.queuePair.number(), 0xFF_FFF0, 7, retryPolicy));
            far.queuePair.connect(
                new QpAttributes(
                    route.reversed(PartitionKeys.DEFAULT),
                    near.queuePair.number(),
                    7,
                    0xFF_FFF0,
                    retryPolicy));
            return new Pair(near, far);
          });
    }
  }

  /** Random requests from one end to the other, and what they must leave behind. */
  private static final class Plan {
    private static final int REQUESTS = 40;
    private final End from;
    private final End to;
    private final List<byte[]> sent = new ArrayList<>();
    private final List<Runnable> checks = new ArrayList<>();

    Plan(End from, End to) {
      this.from = from;
      this.to = to;
    }

    void schedule(Testbed testbed, int mtu, Random random) {
      for (int i = 0; i < REQUESTS; i++) {
        testbed.after(random.nextInt(20_000), () -> post(mtu, random));
      }
    }

    private void post(int mtu, Random random) {
      int length =
          random.nextBoolean()
              ? random.nextInt(40_000)
              : Math.max(0, mtu * random.nextInt(4) + random.nextInt(-1, 2));
      int offset = random.nextInt(100);
      byte[] local = bytes(length, random);
      byte[] remote = bytes(offset + length + random.nextInt(100), random);
      byte[] localAfter = local.clone();
      byte[] remoteAfter = remote.clone();
      WorkRequest.Operation operation = WorkRequest.Operation.values()[random.nextInt(3)];
      switch (operation) {
        case SEND -> sent.add(localAfter);
        case WRITE -> System.arraycopy(local, 0, remoteAfter, offset, length);
        case READ -> System.arraycopy(remote, offset, localAfter, 0, length);
      }
      from.post(
          new WorkRequest(
              operation,
              MemoryRegion.of(local),
              offset,
              to.adapter.register(MemoryRegion.of(remote))));
      checks.add(
          () -> {
            assertThat(Arrays.mismatch(local, localAfter))
                .as("local bytes of a %s", operation)
                .isEqualTo(-1);
            assertThat(Arrays.mismatch(remote, remoteAfter))
                .as("remote bytes of a %s", operation)
                .isEqualTo(-1);
          });
    }

    void check() {
      assertThat(from.statuses()).hasSize(REQUESTS).containsOnly(WorkRequest.Status.SUCCESS);
      assertThat(from.completionOrder).isSorted();
      assertThat(to.messages).containsExactlyElementsOf(sent);
      checks.forEach(Runnable::run);
    }
  }

  /** One way between the leaves is far longer than the other, and both may lose packets. */
  @Property(seed = "1", tries = 60)
  void everyRequestCompletesOnceAndInOrderThoughPacketsOvertakeEachOther(
      @ForAll long seed, @ForAll boolean loses) {
    Random random = new Random(seed);
    int mtu = 256 << random.nextInt(5);
    Parameters usual =
        Parameters.CALIBRATED.with(Map.of(Parameter.BIT_ERROR_RATE, loses ? 1e-7 : 0));
    FabricModel model =
        new FabricModel(
            usual,
            Map.of(2, usual.with(Map.of(Parameter.SWITCH_LATENCY, 1e6 * (1 + random.nextInt(20))))),
            Map.of());
    try (ManagedLab lab =
        new ManagedLab(
            ManagedLab.TWO_LEAVES.replace("host: admin", "host: admin, adaptive_routing: true"),
            model,
            seed)) {
      lab.pass(5_000);
      Pair pair = Pair.in(lab, mtu, QpAttributes.RetryPolicy.DEFAULT);
      List<Plan> plans = List.of(new Plan(pair.near, pair.far), new Plan(pair.far, pair.near));
      lab.run(5_000, testbed -> plans.forEach(plan -> plan.schedule(testbed, mtu, random)));

      plans.forEach(Plan::check);
      if (!loses) {
        assertThat(pair.near.queuePair.retransmissions() + pair.far.queuePair.retransmissions())
            .isZero();
      }
    }
  }

  @Property(seed = "1", tries = 100)
  void everyRequestCompletesOnceAndInOrderAcrossLinkFailures(@ForAll long seed) {
    Random random = new Random(seed);
    int mtu = 256 << random.nextInt(5);
    try (ManagedLab lab = new ManagedLab(ManagedLab.TWO_LEAVES, seed)) {
      Pair pair = Pair.in(lab, mtu, LONG);
      List<Plan> plans = List.of(new Plan(pair.near, pair.far), new Plan(pair.far, pair.near));
      List<PortRef> cables =
          List.of(
              lab.port("a"),
              lab.port("c"),
              new PortRef(lab.port("leaf2").node(), 7),
              new PortRef(lab.port("leaf1").node(), 8));
      lab.run(
          20_000,
          testbed -> {
            plans.forEach(plan -> plan.schedule(testbed, mtu, random));
            for (int i = 0; i < 3; i++) {
              PortRef cable = cables.get(random.nextInt(cables.size()));
              // Some strike the first sending, and some the repeat after a timeout.
              long downNs =
                  random.nextInt(i + 1) * LONG.timeoutPs() / Picos.NANOSECOND
                      + random.nextInt(40_000);
              testbed.after(downNs, () -> testbed.cabling().unplug(cable));
              testbed.after(
                  downNs + random.nextInt(50_000_000), () -> testbed.cabling().plugIn(cable));
            }
          });
      assertThat(List.of(pair.near, pair.far))
          .as("%s", String.join("\n", lab.timeline()))
          .allMatch(end -> end.failures.isEmpty());
      plans.forEach(Plan::check);
      Statistics.collect(
          pair.near.queuePair.retransmissions() + pair.far.queuePair.retransmissions() > 0);
      Statistics.coverage(resent -> resent.check(true).percentage(share -> share > 60));
    }
  }

  @Test
  void retriesRunOutAfterSoManyTimeoutsAndTheRestIsFlushed() {
    try (ManagedLab lab = new ManagedLab()) {
      End near = Pair.in(lab, 4096, BRIEF).near;
      long startPs = lab.get(Testbed::nowPs);
      lab.run(
          100,
          testbed -> {
            testbed.cabling().unplug(lab.port("c"));
            near.post(WorkRequest.send(MemoryRegion.blank(1)));
            near.post(WorkRequest.send(MemoryRegion.blank(1)));
          });
      lab.run(1, testbed -> near.post(WorkRequest.send(MemoryRegion.blank(1))));
      assertThat(near.statuses())
          .containsExactly(
              WorkRequest.Status.RETRIES_EXCEEDED,
              WorkRequest.Status.FLUSHED,
              WorkRequest.Status.FLUSHED);
      assertThat(near.completions.get(0).timePs() - startPs).isEqualTo(4 * BRIEF.timeoutPs());
      assertThat(near.failures).containsExactly(WorkRequest.Status.RETRIES_EXCEEDED);
    }
  }

  @ParameterizedTest
  @CsvSource({"WRITE,0,1", "READ,0,1", "WRITE,1,0", "READ,1,0", "WRITE,-1,0"})
  void aWrongKeyOrRangeIsRefusedAndTouchesNothing(
      WorkRequest.Operation operation, int offset, int keyError) {
    try (ManagedLab lab = new ManagedLab()) {
      Pair pair = Pair.in(lab, 256, BRIEF);
      byte[] local = bytes(1000, new Random(1));
      byte[] remote = new byte[local.length];
      lab.run(
          100,
          testbed -> {
            int key = pair.far.adapter.register(MemoryRegion.of(remote));
            pair.near.post(WorkRequest.send(MemoryRegion.of(new byte[] {1})));
            pair.near.post(
                new WorkRequest(operation, MemoryRegion.of(local), offset, key + keyError));
            pair.near.post(WorkRequest.send(MemoryRegion.of(new byte[] {2})));
          });
      assertThat(pair.near.statuses())
          .containsExactly(
              WorkRequest.Status.SUCCESS,
              WorkRequest.Status.REMOTE_ACCESS_ERROR,
              WorkRequest.Status.FLUSHED);
      assertThat(pair.far.messages).containsExactly(new byte[] {1});
      assertThat(remote).containsOnly(0);
      assertThat(local).isEqualTo(bytes(1000, new Random(1)));
    }
  }

  @Test
  void aRefusalIsNotBlamedOnAnEarlierReadWhoseResponseWasLost() {
    try (ManagedLab lab = new ManagedLab()) {
      Pair pair = Pair.in(lab, 4096, BRIEF);
      lab.run(
          100,
          testbed -> {
            int key = pair.far.adapter.register(MemoryRegion.blank(1));
            pair.near.post(
                new WorkRequest(WorkRequest.Operation.READ, MemoryRegion.blank(1), 0, key));
            // For a moment the port is in no partition, and drops what arrives.
            Port port = testbed.port(lab.port("a"));
            PartitionTable table = port.partitions();
            port.setPartitions(table.with(0, new Struct(64)));
            testbed.after(
                20_000,
                () -> {
                  port.setPartitions(table);
                  pair.near.post(
                      new WorkRequest(
                          WorkRequest.Operation.WRITE, MemoryRegion.blank(1), 0, key + 1));
                });
          });
      assertThat(pair.near.queuePair.retransmissions()).isPositive();
      assertThat(pair.near.statuses())
          .containsExactly(WorkRequest.Status.RETRIES_EXCEEDED, WorkRequest.Status.FLUSHED);
      assertThat(pair.far.failures).containsExactly(WorkRequest.Status.ACCESS_VIOLATED);
    }
  }

  @Test
  void aWriteStopsWhenItsMemoryIsDeregistered() {
    try (ManagedLab lab = new ManagedLab()) {
      Pair pair = Pair.in(lab, 4096, BRIEF);
      byte[] remote = new byte[1_000_000];
      lab.run(
          100,
          testbed -> {
            int key = pair.far.adapter.register(MemoryRegion.of(remote));
            pair.near.post(
                new WorkRequest(
                    WorkRequest.Operation.WRITE,
                    MemoryRegion.of(bytes(remote.length, new Random(1))),
                    0,
                    key));
            testbed.after(10_000, () -> pair.far.adapter.deregister(key));
          });
      assertThat(pair.near.statuses()).containsExactly(WorkRequest.Status.REMOTE_ACCESS_ERROR);
      assertThat(Arrays.copyOfRange(remote, remote.length / 2, remote.length)).containsOnly(0);
    }
  }

  private static byte[] bytes(int length, Random random) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
