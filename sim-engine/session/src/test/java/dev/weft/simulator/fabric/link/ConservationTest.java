package dev.weft.simulator.fabric.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.perf.Counter;
import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.workload.traffic.StepReport;
import dev.weft.simulator.workload.traffic.TrafficReport;
import dev.weft.topology.Link;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** On a healthy fabric, of any shape and mix of rates, nothing is made, lost or reordered. */
class ConservationTest {
  private static final List<String> RATES = List.of("1xSDR", "4xQDR", "4xEDR", "2xHDR", "12xXDR");

  @Property(seed = "1", tries = 40)
  void creditsAndBytesAreConserved(@ForAll long seed) {
    FabricSpec file = Rig.spec(randomFabric(new Random(seed)));
    try (SimulatedSession session = Rig.boot(file)) {
      TrafficReport report = session.play().traffic().orElseThrow();

      // A packet out of order would be refused, and sent again.
      assertThat(report.total().retransmissions()).isZero();
      assertThat(report.total().completed()).isEqualTo(report.total().flows());
      assertThat(report.deadlocks()).isEmpty();
      assertThat(report.steps())
          .extracting(StepReport::figures)
          .allSatisfy(
              job -> assertThat(job.bytes()).isEqualTo(job.flows() * Long.parseLong(job.name())));
      session.operate(
          (testbed, done) -> {
            for (Link link : file.topology().links()) {
              checkDirection(testbed.port(link.a()).link(), testbed.port(link.b()).link());
              checkDirection(testbed.port(link.b()).link(), testbed.port(link.a()).link());
            }
            done.accept("");
          });
    }
  }

  private static void checkDirection(LinkLayer from, LinkLayer to) {
    assertThat(to.count(Counter.RECEIVE_WORDS)).isEqualTo(from.count(Counter.TRANSMIT_WORDS));
    assertThat(to.count(Counter.RECEIVE_PACKETS)).isEqualTo(from.count(Counter.TRANSMIT_PACKETS));
    assertThat(from.count(Counter.TRANSMIT_DISCARDS)).isZero();
    for (int number = 0; number < DataPlane.DATA_VLS; number++) {
      Lane lane = from.lane(number);
      assertThat(lane.credits).isEqualTo(lane.capacity);
      assertThat(lane.head).isNull();
    }
  }

  private static String randomFabric(Random random) {
    int switches = 2 + random.nextInt(6);
    int[] used = new int[switches];
    IntFunction<String> nextPort = at -> "s" + at + ":" + ++used[at];
    StringBuilder yaml =
        new StringBuilder(
            """
        defaults: {rate: 12xXDR}
        switches: {"s[0-%d]": {ports: 40}}
        hosts: {"h[0-7]": {}}
        links:
        """
                .formatted(switches - 1));
    BiConsumer<String, Integer> cable =
        (end, at) ->
            yaml.append(
                "- {ends: \"%s -- %s\", rate: %s}\n"
                    .formatted(end, nextPort.apply(at), RATES.get(random.nextInt(RATES.size()))));
    for (int i = 1; i < 2 * switches; i++) {
      int at = i < switches ? i : 1 + random.nextInt(switches - 1);
      cable.accept(nextPort.apply(at), random.nextInt(at));
    }
    IntStream.range(0, 8).forEach(host -> cable.accept("h" + host, random.nextInt(switches)));
    yaml.append("scenario:\n");
    for (String pattern :
        List.of(
            "permutation, operation: read", "incast", "all-to-all, operation: send", "uniform")) {
      int size = 1 + random.nextInt(1 << (1 + random.nextInt(17)));
      yaml.append(
          "- {at: %dus, traffic: {name: %d, size: %2$d, sl: %d, mtu: %d, pattern: %s}}\n"
              .formatted(
                  random.nextInt(20), size, random.nextInt(3), 256 << random.nextInt(5), pattern));
    }
    return yaml.toString();
  }
}
