package dev.weft.simulator.workload.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.weft.session.SimulatedSession;
import dev.weft.session.scenario.script.Rig;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.workload.graph.Algorithm;
import dev.weft.simulator.workload.graph.Collective;
import dev.weft.simulator.workload.graph.Rank;
import dev.weft.simulator.workload.graph.RankGroup;
import dev.weft.simulator.workload.graph.Transport;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Collectives against their closed forms. */
class CollectiveTest {
  /** In bytes a nanosecond: a 4xHDR link, with 26 bytes on each packet of 4,096. */
  private static final double WIRE = 25.0 * 4096 / 4122;

  private static String star(int hosts, int adapters) {
    return """
        switches: {s: {ports: %d}}
        hosts: {"h[1-%d]": {hcas: %d}}
        links: ["h[1-%2$d]/mlx5_[0-%d] -- s"]
        """
        .formatted(hosts * adapters, hosts, adapters, adapters - 1);
  }

  private static JobFigures run(
      String fabric, Collective collective, Optional<Algorithm> algorithm, long... sizes) {
    FabricSpec spec = Rig.spec(fabric);
    List<PortRef> ports = spec.topology().links().stream().map(Link::b).sorted().toList();
    List<List<Phase>> rounds =
        LongStream.of(sizes)
            .mapToObj(
                bytes ->
                    List.<Phase>of(
                        new Phase.Communication(
                            collective, algorithm, bytes, ports.size(), 1, false)))
            .toList();
    Job job =
        new Job(
            "test",
            random -> ports,
            rounds,
            1,
            OptionalInt.empty(),
            OptionalInt.empty(),
            QpAttributes.RetryPolicy.DEFAULT);
    try (SimulatedSession session = Rig.boot(spec)) {
      session.bringUp();
      return session.operate(
          (testbed, done) ->
              testbed.awaitActivitiesOf(
                  () -> testbed.jobs().start(job, why -> {}),
                  () -> done.accept(testbed.jobs().register().latest("test").orElseThrow())));
    }
  }

  /** The time is that of so many times the size on one link. */
  @ParameterizedTest
  @CsvSource({
    "ALLREDUCE,RING,1.5",
    "ALLGATHER,RING,0.75",
    "REDUCE_SCATTER,RING,0.75",
    "ALL_TO_ALL,DIRECT,0.75",
    "BROADCAST,RING,1",
    "BROADCAST,TREE,1",
    "SEND_RECEIVE,DIRECT,1"
  })
  void onOneSwitchEachTakesTheTimeOfItsBytes(
      Collective collective, Algorithm algorithm, double times) {
    long bytes = 256_000_001;
    JobFigures job = run(star(4, 1), collective, Optional.of(algorithm), bytes);

    assertThat((double) job.results().get(0).timeNs())
        .isCloseTo(times * bytes / WIRE, withinPercentage(2));
  }

  /** With four hosts, three send to each inner node at once, and all three then lack credits. */
  @ParameterizedTest
  @CsvSource({"2,1,2", "4,2,5"})
  void anAllreduceByTreeLosesOnlyWhatItsIncastsCost(int hosts, int times, int percent) {
    long bytes = 512_000_001;
    JobFigures job = run(star(hosts, 1), Collective.ALLREDUCE, Optional.of(Algorithm.TREE), bytes);
    assertThat(job.results().get(0).timeNs() / (times * bytes / WIRE))
        .isBetween(1.0, 1 + percent / 100.0);
  }

  @Test
  void anAllToAllSendsNothingToARankThatHasNotComeToIt() {
    List<String> sent = new ArrayList<>();
    List<Rank> ranks =
        Rank.of(
            3,
            new Transport() {
              @Override
              public void transfer(int from, int to, long bytes, Runnable done, Runnable arrived) {
                sent.add(from + " to " + to);
              }

              @Override
              public void compute(int rank, long durationPs, Runnable done) {}
            });
    for (Rank rank : ranks.subList(0, 2)) {
      Collective.ALL_TO_ALL
          .work(Algorithm.DIRECT, RankGroup.apart(3), rank.number(), 300, 0)
          .start(rank, () -> {});
    }

    assertThat(sent).containsExactlyInAnyOrder("0 to 1", "1 to 0");
  }

  @Property(seed = "1", tries = 60)
  void eachMovesExactlyItsBytes(@ForAll Collective collective, @ForAll long seed) {
    Random random = new Random(seed);
    int hosts = 1 + random.nextInt(13);
    int adapters = 1 + random.nextInt(3);
    int ranks = hosts * adapters;
    long bytes = 1 + random.nextInt(random.nextBoolean() ? 100 : 300_000);
    Algorithm algorithm =
        collective.algorithms().get(random.nextInt(collective.algorithms().size()));
    JobFigures job = run(star(hosts, adapters), collective, Optional.of(algorithm), bytes);

    long times =
        switch (collective) {
          case ALLREDUCE -> 2L * (ranks - 1);
          case SEND_RECEIVE -> ranks == 1 ? 0 : ranks;
          default -> ranks - 1;
        };
    assertThat(job.isCompleted()).isTrue();
    assertThat(job.networkBytes() + job.hostBytes()).isEqualTo(times * bytes);
  }
}
