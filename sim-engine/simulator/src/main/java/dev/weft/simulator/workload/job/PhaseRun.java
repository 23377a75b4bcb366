package dev.weft.simulator.workload.job;

import dev.weft.simulator.fabric.TrainPlanner;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.workload.graph.Algorithm;
import dev.weft.simulator.workload.graph.Collective;
import dev.weft.simulator.workload.graph.Pipeline;
import dev.weft.simulator.workload.graph.RankGroup;
import dev.weft.simulator.workload.graph.Work;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One phase of a round: each rank's work in it, and its time. */
final class PhaseRun {
  /** One iteration, from the first rank's entering it to the last one's leaving. */
  private final class Iteration {
    final boolean isSliced = fastPlan.slices();
    final Runnable endNeed = context.trains().require(fastPlan.need(isSliced));
    long lastEntryPs;
    int ranksLeft = seats.ranks();
  }

  private final Phase phase;
  private final HostContext context;
  private final Seats seats;
  private final HostTransport transport;
  private final int tag;
  private final List<RankGroup> groups;
  private final Algorithm algorithm;
  private final Work givenWork;

  private final FastPlan fastPlan;
  private final Int2ObjectMap<Iteration> underWay = new Int2ObjectOpenHashMap<>();

  /** For each group: the ranks that wait for the others to enter it. */
  private final Map<RankGroup, List<Runnable>> early = new HashMap<>();

  private long totalPs;
  private int iterationsDone;

  PhaseRun(
      Phase phase,
      int index,
      QpAttributes.RetryPolicy retries,
      HostContext context,
      Seats seats,
      HostTransport transport) {
    this.phase = phase;
    this.context = context;
    this.seats = seats;
    this.transport = transport;
    tag = index * Collective.TAGS;
    givenWork =
        phase instanceof Phase.Given each
            ? each.program().on(transport, transport.onFailure)
            : Work.NOTHING;
    if (phase instanceof Phase.Communication each) {
      groups =
          IntStream.range(0, seats.ranks() / each.groupSize())
              .mapToObj(group -> group(each, group))
              .toList();
      algorithm =
          each.algorithm()
              .orElseGet(
                  () ->
                      transport.choice().quickest(each.collective(), groups.get(0), each.bytes()));
      RankGroup widest = Collections.max(groups, Comparator.comparingInt(RankGroup::hosts));
      fastPlan =
          widest.hosts() == 1
              ? FastPlan.withoutFabric(context.trains())
              : FastPlan.of(
                  each.collective().outline(algorithm, widest, each.bytes()),
                  groups.size(),
                  retries,
                  context.trains());
    } else {
      groups = List.of();
      algorithm = Algorithm.DIRECT;
      fastPlan =
          phase instanceof Phase.Given given
              ? FastPlan.ofMessages(
                  given.smallestMessageBytes(),
                  given.bytes() / seats.ranks(),
                  retries,
                  context.trains())
              : FastPlan.withoutFabric(context.trains());
    }
  }

  /** What all ranks send in one iteration of a phase. */
  static double bytesOf(Phase phase, int ranks) {
    return phase instanceof Phase.Communication each
        ? (double) each.bytes()
            * each.collective().timesSent(each.groupSize())
            * ranks
            / each.groupSize()
        : phase instanceof Phase.Given given ? (double) given.bytes() : 0;
  }

  boolean overlaps() {
    return phase.overlaps();
  }

  /** What its transfers need, if they are not to be sliced. */
  TrainPlanner.Need need() {
    return fastPlan.need(false);
  }

  /** Gives up the iterations that are under way. */
  void stop() {
    underWay.values().forEach(iteration -> iteration.endNeed.run());
    underWay.clear();
  }

  Work work(int number) {
    return (rank, done) -> {
      Iteration iteration = underWay.computeIfAbsent(number, first -> new Iteration());
      iteration.lastEntryPs = context.nowPs();
      workOf(rank.number(), iteration.isSliced)
          .start(
              rank,
              () -> {
                leave(number, iteration);
                done.run();
              });
    };
  }

  /** Empty for a computation, and until every iteration has ended. */
  Optional<JobFigures.Result> result(int iterations) {
    if (iterationsDone < iterations) {
      return Optional.empty();
    }
    if (phase instanceof Phase.Communication each) {
      return Optional.of(
          result(
              each.collective().toString(),
              each.groupSize(),
              each.bytes(),
              each.collective().busFactor(each.groupSize())));
    }
    return phase instanceof Phase.Given given
        ? Optional.of(result(given.title(), seats.ranks(), given.bytes() / seats.ranks(), 1))
        : Optional.empty();
  }

  private JobFigures.Result result(String title, int ranks, long bytes, double busFactor) {
    double nanos = (double) totalPs / iterationsDone / Picos.NANOSECOND;
    double algbw = nanos == 0 ? 0 : (double) bytes / nanos;
    return new JobFigures.Result(
        title, algorithm.toString(), ranks, bytes, Math.round(nanos), algbw, algbw * busFactor);
  }

  private Work workOf(int rank, boolean isSliced) {
    if (phase instanceof Phase.Communication each) {
      RankGroup group =
          groups.get(
              rank / (each.groupSize() * each.stride()) * each.stride() + rank % each.stride());
      return isSliced
          ? meet(group, () -> sliced(each, group))
          : Work.inTurn(
              each.collective() == Collective.BROADCAST
                  ? meet(group, () -> Work.NOTHING)
                  : Work.NOTHING,
              transport.launch(),
              each.collective().work(algorithm, group, rank, each.bytes(), tag));
    }
    if (phase instanceof Phase.Computation each) {
      return each.ranks().test(rank) ? Work.compute(each.durationPs()) : Work.NOTHING;
    }
    return givenWork;
  }

  /** The work of a whole group in fast mode: its pipelines fill, run in slices, and drain. */
  private Work sliced(Phase.Communication each, RankGroup group) {
    double fillPs =
        transport.choice().fillPs(each.collective().outline(algorithm, group, each.bytes()), group);
    Work half = transport.pause(Math.round(fillPs / 2));
    List<Pipeline> pipelines = each.collective().pipelines(algorithm, group, each.bytes());
    return Work.inTurn(
        transport.launch(),
        half,
        Work.together(
            pipelines.size(),
            index ->
                (rank, done) ->
                    new PipelineRun(
                            pipelines.get(index), seats, transport, fastPlan::repeatsPerSlice, done)
                        .startSlice()),
        half);
  }

  /**
   * Waits for the whole group, and then for work that the last rank does for all. In a broadcast, a
   * late rank could otherwise find all its data there already, and take no time.
   */
  private Work meet(RankGroup group, Supplier<Work> common) {
    return (rank, done) -> {
      List<Runnable> waiting = early.computeIfAbsent(group, first -> new ArrayList<>());
      waiting.add(done);
      if (waiting.size() == group.size()) {
        early.remove(group);
        common.get().start(rank, () -> waiting.forEach(Runnable::run));
      }
    };
  }

  private RankGroup group(Phase.Communication each, int number) {
    int first = number / each.stride() * each.stride() * each.groupSize() + number % each.stride();
    return new RankGroup(
        IntStream.range(0, each.groupSize())
            .mapToObj(index -> seats.member(first + index * each.stride()))
            .toList());
  }

  private void leave(int number, Iteration iteration) {
    if (--iteration.ranksLeft == 0) {
      underWay.remove(number);
      iteration.endNeed.run();
      totalPs += context.nowPs() - iteration.lastEntryPs;
      iterationsDone++;
    }
  }
}
