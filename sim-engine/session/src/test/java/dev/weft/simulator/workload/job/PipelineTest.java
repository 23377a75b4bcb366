package dev.weft.simulator.workload.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.simulator.workload.graph.Algorithm;
import dev.weft.simulator.workload.graph.Collective;
import dev.weft.simulator.workload.graph.Pipeline;
import dev.weft.simulator.workload.graph.Rank;
import dev.weft.simulator.workload.graph.RankGroup;
import dev.weft.simulator.workload.graph.Transport;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

/** A collective's pipelines are its graph, described in another way. */
class PipelineTest {
  @Property(seed = "1", tries = 150)
  void bothHaveTheSameTransfers(
      @ForAll @IntRange(min = 0, max = 5) int kind,
      @ForAll @IntRange(min = 2, max = 7) int hosts,
      @ForAll @IntRange(min = 1, max = 3) int adapters,
      @ForAll @LongRange(min = 1, max = 30_000_000) long bytes) {
    Collective collective = Collective.values()[kind];
    Algorithm algorithm =
        collective.algorithms().get((int) (bytes % collective.algorithms().size()));
    RankGroup group =
        new RankGroup(
            IntStream.range(0, hosts * adapters)
                .mapToObj(rank -> new RankGroup.Member(rank, rank / adapters, rank % adapters))
                .toList());
    Assume.that(collective.outline(algorithm, group, bytes).edges() > 0);
    List<String> ofPipelines = new ArrayList<>();
    for (Pipeline pipeline : collective.pipelines(algorithm, group, bytes)) {
      for (int edge = 0; edge < pipeline.edges(); edge++) {
        for (int repeat = 0; repeat < pipeline.repeats(); repeat++) {
          ofPipelines.add(
              pipeline.sender(edge)
                  + " "
                  + pipeline.receiver(edge)
                  + " "
                  + pipeline.bytes(edge, repeat, repeat + 1));
        }
      }
    }
    assertThat(ofPipelines.stream().sorted().toList())
        .isEqualTo(ofGraph(collective, algorithm, group, bytes).stream().sorted().toList());
  }

  private static List<String> ofGraph(
      Collective collective, Algorithm algorithm, RankGroup group, long size) {
    List<String> transfers = new ArrayList<>();
    Queue<Runnable> due = new ArrayDeque<>();
    Transport transport =
        new Transport() {
          @Override
          public void transfer(int from, int to, long bytes, Runnable sent, Runnable arrived) {
            transfers.add(from + " " + to + " " + bytes);
            due.addAll(List.of(arrived, sent));
          }

          @Override
          public void compute(int rank, long durationPs, Runnable done) {
            due.add(done);
          }
        };
    Rank.of(group.size(), transport)
        .forEach(
            rank ->
                collective.work(algorithm, group, rank.number(), size, 0).start(rank, () -> {}));
    while (!due.isEmpty()) {
      due.remove().run();
    }
    return transfers;
  }
}
