package dev.weft.simulator.workload.job;

import dev.weft.simulator.fabric.TrainPlanner;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.workload.graph.Rank;
import dev.weft.simulator.workload.graph.Work;
import dev.weft.simulator.workload.traffic.LastingFlows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One job while it runs. The first failure of a rank or a connection stops it all. */
final class JobRun {
  private final Job job;
  private final HostContext context;
  private final Seats seats;
  private final LastingFlows flows;
  private final HostTransport transport;
  private final List<Rank> ranks;
  private final Consumer<JobRun> onEnd;
  private final long startPs;
  private final List<JobFigures.Result> results = new ArrayList<>();
  private List<PhaseRun> phases = List.of();
  private List<Runnable> endNeeds = List.of();
  private long iterationPs;
  private Optional<String> failure = Optional.empty();
  private boolean isOver;

  JobRun(Job job, HostContext context, LastingFlows flows, Consumer<JobRun> onEnd) {
    this.job = job;
    this.context = context;
    this.flows = flows;
    this.onEnd = onEnd;
    startPs = context.nowPs();
    seats = new Seats(job.placement().apply(context.random()), context.topology());
    transport = new HostTransport(context, seats, flows, this::fail);
    ranks = Rank.of(seats.ranks(), transport);
  }

  void start() {
    double plannedBytes =
        job.iterations()
            * job.rounds().stream()
                .flatMap(List::stream)
                .mapToDouble(phase -> PhaseRun.bytesOf(phase, seats.ranks()))
                .sum();
    flows.follow(
        () -> (double) (transport.networkBytes + transport.hostBytes) / Math.max(1, plannedBytes),
        why -> fail(transport.lostRank().orElse(why)));
    IntStream.range(0, seats.ranks())
        .mapToObj(seats::portOf)
        .flatMap(port -> context.takenByGuest(port).stream())
        .findFirst()
        .ifPresentOrElse(this::fail, () -> startRound(0));
  }

  Optional<String> failure() {
    return failure;
  }

  JobFigures figures() {
    long timeNs = (context.nowPs() - startPs) / Picos.NANOSECOND;
    boolean isCompleted = isOver && failure.isEmpty();
    return new JobFigures(
        job.name(),
        seats.ranks(),
        seats.hosts(),
        isCompleted,
        failure,
        timeNs,
        iterationPs / Picos.NANOSECOND,
        Stream.concat(results.stream(), resultsOfRound()).toList(),
        transport.networkBytes,
        transport.hostBytes,
        transport.times.slowRank(timeNs, isCompleted),
        flows.links().busiest().stream().findFirst());
  }

  private void startRound(int round) {
    if (round == job.rounds().size()) {
      end();
      return;
    }
    List<Phase> planned = job.rounds().get(round);
    phases =
        IntStream.range(0, planned.size())
            .mapToObj(
                index ->
                    new PhaseRun(
                        planned.get(index), index, job.retryPolicy(), context, seats, transport))
            .toList();
    announceNeeds(round);
    List<List<PhaseRun>> stages = new ArrayList<>();
    for (PhaseRun phase : phases) {
      if (stages.isEmpty() || !phase.overlaps()) {
        stages.add(new ArrayList<>());
      }
      stages.get(stages.size() - 1).add(phase);
    }
    Work all =
        Work.inTurn(
            job.iterations(),
            iteration ->
                Work.inTurn(
                    stages.size(),
                    stage ->
                        Work.together(
                            stages.get(stage).size(),
                            index -> stages.get(stage).get(index).work(iteration))));
    long roundPs = context.nowPs();
    int[] running = {ranks.size()};
    ranks.forEach(
        rank ->
            all.start(
                rank,
                () -> {
                  if (--running[0] == 0) {
                    iterationPs = (context.nowPs() - roundPs) / job.iterations();
                    results.addAll(resultsOfRound().toList());
                    phases = List.of();
                    // Not from within the callback of the last transfer, whose flow may be about to
                    // close.
                    context.after(
                        0,
                        () -> {
                          if (!isOver) {
                            startRound(round + 1);
                          }
                        });
                  }
                }));
  }

  /** Other workloads' trains must be short enough already when one of its later phases begins. */
  private void announceNeeds(int round) {
    endNeeds.forEach(Runnable::run);
    Stream<TrainPlanner.Need> later =
        round + 1 < job.rounds().size()
            ? Stream.of(TrainPlanner.Need.PACKETS)
            : phases.size() > 1 || job.iterations() > 1
                ? phases.stream().map(PhaseRun::need)
                : Stream.empty();
    endNeeds = later.distinct().map(need -> context.trains().require(need.forLater())).toList();
  }

  private Stream<JobFigures.Result> resultsOfRound() {
    return phases.stream().flatMap(phase -> phase.result(job.iterations()).stream());
  }

  private void fail(String why) {
    if (!isOver) {
      failure = Optional.of(why);
      end();
    }
  }

  private void end() {
    isOver = true;
    transport.stop();
    phases.forEach(PhaseRun::stop);
    endNeeds.forEach(Runnable::run);
    onEnd.accept(this);
  }
}
