package dev.weft.simulator.workload.job;

import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.workload.graph.Algorithm;
import dev.weft.simulator.workload.graph.Collective;
import dev.weft.simulator.workload.graph.RankGroup;
import dev.weft.simulator.workload.graph.Work;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** One phase of a round: each rank's work in it, and its time. */
final class PhaseRun {
  private final Phase phase;
  private final HostContext context;
  private final Seats seats;
  private final HostTransport transport;
  private final int tag;
  private final List<RankGroup> groups;
  private final Algorithm algorithm;
  private final Work givenWork;

  /** By iteration, for those under way: how many ranks have left. */
  private final Int2IntOpenHashMap left = new Int2IntOpenHashMap();

  private final Int2LongOpenHashMap lastEntryPs = new Int2LongOpenHashMap();

  /** For each group of a broadcast: the ranks that wait for the others to enter it. */
  private final Map<RankGroup, List<Runnable>> early = new HashMap<>();

  private long totalPs;
  private int iterationsDone;

  PhaseRun(Phase phase, int index, HostContext context, Seats seats, HostTransport transport) {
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
    } else {
      groups = List.of();
      algorithm = Algorithm.DIRECT;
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

  Work work(int iteration) {
    return (rank, done) -> {
      lastEntryPs.put(iteration, context.nowPs());
      workOf(rank.number())
          .start(
              rank,
              () -> {
                leave(iteration);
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

  private Work workOf(int rank) {
    if (phase instanceof Phase.Communication each) {
      RankGroup group =
          groups.get(
              rank / (each.groupSize() * each.stride()) * each.stride() + rank % each.stride());
      return Work.inTurn(
          each.collective() == Collective.BROADCAST ? meet(group) : Work.NOTHING,
          transport.launch(),
          each.collective().work(algorithm, group, rank, each.bytes(), tag));
    }
    if (phase instanceof Phase.Computation each) {
      return each.ranks().test(rank) ? Work.compute(each.durationPs()) : Work.NOTHING;
    }
    return givenWork;
  }

  /**
   * Waits for the whole group. Only in a broadcast could a late rank otherwise find all its data
   * there already, and take no time.
   */
  private Work meet(RankGroup group) {
    return (rank, done) -> {
      List<Runnable> waiting = early.computeIfAbsent(group, first -> new ArrayList<>());
      waiting.add(done);
      if (waiting.size() == group.size()) {
        early.remove(group);
        waiting.forEach(Runnable::run);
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

  private void leave(int iteration) {
    if (left.addTo(iteration, 1) + 1 == seats.ranks()) {
      left.remove(iteration);
      totalPs += context.nowPs() - lastEntryPs.remove(iteration);
      iterationsDone++;
    }
  }
}
