package dev.weft.session.question;

import dev.weft.api.result.IoResult;
import dev.weft.api.result.JobResult;
import dev.weft.api.result.Percentiles;
import dev.weft.api.result.PingResult;
import dev.weft.api.result.TrafficResult;
import dev.weft.simulator.figures.Distribution;
import dev.weft.simulator.host.ipoib.PingFigures;
import dev.weft.simulator.workload.io.IoFigures;
import dev.weft.simulator.workload.io.IoPause;
import dev.weft.simulator.workload.job.JobFigures;
import dev.weft.simulator.workload.job.Jobs;
import dev.weft.simulator.workload.traffic.CongestedLink;
import dev.weft.simulator.workload.traffic.FlowFigures;
import dev.weft.simulator.workload.traffic.LinkUsage;
import dev.weft.simulator.workload.traffic.StepReport;
import dev.weft.simulator.workload.traffic.TrafficReport;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongFunction;

/** The figures of a scenario's traffic, jobs, I/O and pings, as users get them. */
public final class WorkloadResults {
  private WorkloadResults() {}

  public static TrafficResult of(TrafficReport report) {
    return of(
        new StepReport(report.total(), report.links(), report.failures()), Optional.of(report));
  }

  /** Pauses start at times that count from {@code zeroNs}. */
  public static List<IoResult> io(List<IoFigures> loads, long zeroNs) {
    return loads.stream().map(load -> of(load, zeroNs)).toList();
  }

  private static IoResult of(IoFigures load, long zeroNs) {
    return new IoResult(
        load.name(),
        load.isCompleted(),
        load.reads(),
        load.writes(),
        load.failed(),
        load.verified(),
        load.corrupt(),
        load.unverified(),
        load.bytes(),
        load.durationNs(),
        load.iops(),
        rounded(load.gbps(), 3),
        percentiles(load.latencyNs(), nanos -> nanos),
        load.problems(),
        load.limits().stream()
            .map(limit -> new IoResult.Limit(limit.key(), limit.allowed(), limit.text()))
            .toList(),
        load.pauses().stream()
            .sorted(Comparator.comparingLong(IoPause::startNs))
            .map(
                pause ->
                    new IoResult.Pause(
                        pause.host(),
                        pause.volume(),
                        pause.startNs() - zeroNs,
                        pause.durationNs(),
                        pause.hasResumed(),
                        pause.cause().name().toLowerCase(Locale.ROOT),
                        pause.text()))
            .toList(),
        load.unlistedPauses());
  }

  /** What the figures of traffic call a job's flows. */
  public static String trafficName(JobResult job) {
    return Jobs.trafficName(job.name());
  }

  public static JobResult of(JobFigures job) {
    return new JobResult(
        job.name(),
        job.isCompleted(),
        job.failure(),
        job.ranks(),
        job.hosts(),
        job.timeNs(),
        job.iterationNs(),
        job.networkBytes(),
        job.hostBytes(),
        job.results().stream()
            .map(
                row ->
                    new JobResult.Row(
                        row.collective(),
                        row.algorithm(),
                        row.ranks(),
                        row.bytes(),
                        row.timeNs(),
                        gbps(row.algbw()),
                        gbps(row.busbw())))
            .toList(),
        job.slowRank()
            .map(
                slow ->
                    new JobResult.SlowRank(
                        slow.rank(),
                        slow.adapter(),
                        slow.isComputing() ? "computation" : "transfers",
                        slow.ownNs(),
                        slow.medianNs())),
        loads(job.busiestLink().stream().toList()).stream().findFirst());
  }

  public static PingResult of(PingFigures ping) {
    return new PingResult(
        ping.name(),
        ping.sent(),
        ping.answered(),
        ping.lost(),
        ping.answered() == 0
            ? Optional.empty()
            : Optional.of(percentiles(ping.roundTripNs(), nanos -> nanos)),
        ping.longestWaitNs(),
        ping.problems());
  }

  private static TrafficResult of(StepReport step, Optional<TrafficReport> whole) {
    FlowFigures flows = step.figures();
    return new TrafficResult(
        flows.name(),
        flows.flows(),
        flows.completed(),
        flows.failed(),
        flows.notStarted(),
        flows.packets(),
        flows.bytes(),
        flows.lostBytes(),
        flows.durationNs(),
        gbps(flows.gbps()),
        flows.messages(),
        flows.messagesPerSecond(),
        flows.retransmissions(),
        flows.longestGapNs(),
        flows.loweredMtu().isPresent() ? flows.loweredMtu().getAsInt() : null,
        percentiles(flows.latencyNs(), nanos -> nanos),
        percentiles(flows.completionNs(), nanos -> nanos),
        percentiles(flows.flowKbps(), kbps -> gbps((double) kbps / 1e6)),
        flows.pingPongNs().max() == 0 ? null : percentiles(flows.pingPongNs(), nanos -> nanos),
        whole.map(all -> !all.deadlocks().isEmpty()).orElse(null),
        whole
            .map(all -> all.deadlocks().stream().map(TrafficResult.Deadlock::new).toList())
            .orElse(null),
        step.failures(),
        loads(step.links().busiest()),
        loads(step.links().mostStalled()),
        whole.map(all -> all.congestion().stream().map(WorkloadResults::of).toList()).orElse(null),
        whole
            .map(all -> all.steps().stream().map(each -> of(each, Optional.empty())).toList())
            .orElse(null));
  }

  private static TrafficResult.Congestion of(CongestedLink root) {
    return new TrafficResult.Congestion(
        root.link().from(),
        root.link().to(),
        root.durationNs(),
        root.causeCount(),
        root.victimCount(),
        root.causes().stream().map(flow -> of(flow, false)).toList(),
        root.victims().stream().map(flow -> of(flow, true)).toList());
  }

  private static TrafficResult.Party of(CongestedLink.Party flow, boolean isVictim) {
    return new TrafficResult.Party(
        flow.step().orElse(null),
        flow.from(),
        flow.to().orElse(null),
        isVictim ? new TrafficResult.Direction(flow.heldAt().from(), flow.heldAt().to()) : null);
  }

  private static List<TrafficResult.LinkLoad> loads(List<LinkUsage.Direction> links) {
    return links.stream()
        .map(
            link ->
                new TrafficResult.LinkLoad(
                    link.from(),
                    link.to(),
                    BigDecimal.valueOf(link.busyShare()),
                    BigDecimal.valueOf(link.stalledShare())))
        .toList();
  }

  private static <T> Percentiles<T> percentiles(Distribution.Summary of, LongFunction<T> unit) {
    return new Percentiles<>(
        unit.apply(of.min()), unit.apply(of.p50()), unit.apply(of.p99()), unit.apply(of.max()));
  }

  /** Small messages make rates that three decimals would not tell apart. */
  private static BigDecimal gbps(double value) {
    return rounded(value, value > 0 && value < 1 ? 6 : 3);
  }

  private static BigDecimal rounded(double value, int decimals) {
    return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN);
  }
}
