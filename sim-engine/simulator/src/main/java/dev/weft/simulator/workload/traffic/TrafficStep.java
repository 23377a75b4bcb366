package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.PerShard;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.simulator.verbs.PayloadMeter;
import dev.weft.simulator.verbs.WorkRequest;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** One traffic step while it runs. */
final class TrafficStep {
  private static final int FAILURES_KEPT = 100;

  final Traffic traffic;
  final HostContext context;
  final Workload workload;
  final DirectPaths paths;
  final StallReporter stalls;
  final LinkMeters.Span span;
  private final long startPs;
  private final Consumer<TrafficStep> onEnd;
  private final TrafficTally ofFlows = new TrafficTally();
  private final PerShard<TrafficTally> ofPackets = new PerShard<>(TrafficTally::new);
  private final PayloadMeter meter = this::notePacket;
  private final List<String> failures = new ArrayList<>();

  /** The running flows that have had to send again. */
  private final Set<Flow> troubled = new HashSet<>();

  private List<String> deadlock = List.of();
  private @Nullable LinkUsage finalUsage;
  private DoubleSupplier progress = this::progressOfPattern;
  private Runnable endSeries = () -> {};
  private long holds;

  TrafficStep(
      Traffic traffic, Workload workload, LinkMeters.Span span, Consumer<TrafficStep> onEnd) {
    this.traffic = traffic;
    context = traffic.context;
    this.workload = workload;
    this.span = span;
    this.onEnd = onEnd;
    paths = new DirectPaths(traffic, workload);
    stalls = new StallReporter(context, workload.name());
    startPs = context.nowPs();
    ofFlows.flows = workload.pattern().flows();
  }

  void start() {
    endSeries = traffic.loads().follow(workload.name(), this::deliveredBytes);
    Runnable release = hold();
    workload.pattern().starter.accept(this);
    release.run();
  }

  void launch(Transfer transfer, WorkRequest.Operation operation, Flow.Observer observer) {
    Runnable release = hold();
    context.after(
        transfer.delayNs(),
        () -> {
          noteStart();
          new Flow(
                  this,
                  transfer,
                  operation,
                  observer,
                  workload.repetition().isPingPong() ? PingPong::new : MessageStream::new,
                  release)
              .start();
        });
  }

  /** Opens a flow that the pattern did not count beforehand. */
  void openLasting(Transfer ends, LastingFlows.Connection connection) {
    ofFlows.flows++;
    noteStart();
    new Flow(this, ends, WorkRequest.Operation.SEND, Flow.Observer.NONE, connection::of, hold())
        .start();
  }

  void progressBy(DoubleSupplier own) {
    progress = own;
  }

  /** Keeps the step from ending until the returned action has been run. */
  Runnable hold() {
    holds++;
    return () -> {
      if (--holds == 0) {
        end();
      }
    };
  }

  PayloadMeter meter() {
    return meter;
  }

  long ageNs() {
    return (context.nowPs() - startPs) / Picos.NANOSECOND;
  }

  /** How far it has come, from 0 to 1. */
  double progress() {
    return progress.getAsDouble();
  }

  private double progressOfPattern() {
    Repetition repetition = workload.repetition();
    return Math.min(
        1,
        Math.max(
            (double) deliveredBytes()
                / (double) workload.pattern().bytes()
                / (double) repetition.messages(),
            (double) ageNs() / (double) repetition.durationNs()));
  }

  long deliveredBytes() {
    return ofPackets.all().stream().mapToLong(tally -> tally.bytes).sum();
  }

  TrafficTally tally() {
    TrafficTally sum = new TrafficTally().add(ofFlows);
    ofPackets.all().forEach(sum::add);
    troubled.forEach(flow -> flow.addTroubleTo(sum));
    // Traffic that hangs must not keep the rate that it had when it stopped.
    if (holds > 0 && sum.bytes < workload.plannedBytes().orElse(Long.MAX_VALUE)) {
      sum.endPs = Math.max(sum.endPs, context.nowPs());
    }
    return sum;
  }

  FlowFigures figures() {
    TrafficTally tally = tally();
    return tally.figures(workload.name(), Math.max(0, tally.endPs - startPs));
  }

  LinkUsage usage() {
    return finalUsage == null ? span.usage() : finalUsage;
  }

  /** Names the usage to report, for a step that ends only a while after its links fell idle. */
  void settleUsage(LinkUsage usage) {
    finalUsage = usage;
  }

  /** The first few flows that failed, and why. */
  List<String> failures() {
    return List.copyOf(failures);
  }

  /** What went wrong with a step that has ended, if anything did. */
  Optional<String> fault() {
    List<String> faults = new ArrayList<>();
    if (!deadlock.isEmpty()) {
      faults.add(
          "its packets were in a credit deadlock, %s -> %s"
              .formatted(String.join(" -> ", deadlock), deadlock.get(0)));
    }
    if (ofFlows.lostBytes > 0) {
      faults.add(TrafficEvent.loss(ofFlows.lostBytes, sentBytes()));
    }
    if (ofFlows.failed > 0) {
      faults.add(
          "%s of %s failed%s%s"
              .formatted(
                  Words.number(ofFlows.failed),
                  Words.count(ofFlows.flows, "flow"),
                  ofFlows.failed == 1 ? ": " : ", such as ",
                  failures.get(0)));
    }
    if (ofFlows.started < ofFlows.flows) {
      faults.add(Words.count(ofFlows.flows - ofFlows.started, "flow") + " never started");
    }
    return faults.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", faults));
  }

  void noteStart() {
    ofFlows.started++;
    traffic.congestion.noteFlowStart();
  }

  void noteMessages(int count) {
    ofFlows.messages += count;
  }

  void notePingPong(long tookPs) {
    ofFlows.pingPongNs.add(nanos(tookPs));
  }

  void noteCompletion(long bytes, long tookPs) {
    ofFlows.completed++;
    noteTime(bytes, tookPs);
  }

  /** Notes a flow that failed after it had delivered {@code bytes}. */
  void noteFailure(String why, long bytes, long fromPs, long untilPs) {
    if (ofFlows.failed++ < FAILURES_KEPT) {
      failures.add(why);
    }
    ofFlows.endPs = Math.max(ofFlows.endPs, untilPs);
    noteTime(bytes, untilPs - fromPs);
    stalls.noteFailure(why);
  }

  void noteLoss(long bytes) {
    ofFlows.lostBytes += bytes;
    context.emit(
        TrafficEvent.SOURCE,
        new TrafficEvent.DatagramsLost(workload.name(), ofFlows.lostBytes, sentBytes()));
  }

  void noteDeadlock(List<String> cycle) {
    deadlock = deadlock.isEmpty() ? cycle : deadlock;
  }

  void noteMtu(int bytes) {
    if (bytes < workload.mtuBytes()) {
      ofFlows.loweredMtu = Math.min(ofFlows.loweredMtu, bytes);
    }
  }

  void noteStall(Flow flow) {
    if (!flow.isOver()) {
      troubled.add(flow);
    }
    stalls.noteStall(flow);
  }

  void noteResumption(Flow flow, long gapPs) {
    ofFlows.longestGapPs = Math.max(ofFlows.longestGapPs, gapPs);
    stalls.noteResumption(flow, gapPs);
  }

  void noteEnd(Flow flow) {
    troubled.remove(flow);
    flow.addTroubleTo(ofFlows);
  }

  private void noteTime(long bytes, long tookPs) {
    // A flow that was refused at once has no time, and would pass for the quickest.
    if (tookPs > 0) {
      ofFlows.completionNs.add(nanos(tookPs));
    }
    ofFlows.flowKbps.add(tookPs == 0 ? 0 : Math.round(8e9 * (double) bytes / (double) tookPs));
  }

  /** Counts a datagram, which is a message and a packet. */
  void noteDatagram(Scheduler at, DataPacket packet) {
    ofPackets.of(at).messages++;
    notePacket(at, packet);
  }

  /** A packet's latency runs from its first byte leaving to its last arriving. */
  private void notePacket(Scheduler at, DataPacket packet) {
    TrafficTally tally = ofPackets.of(at);
    tally.packets += packet.packets();
    tally.bytes += packet.payloadBytes();
    tally.endPs = Math.max(tally.endPs, at.nowPs());
    tally.latencyNs.add(nanos(at.nowPs() - packet.departurePs), packet.packets());
  }

  private long sentBytes() {
    return ofFlows.lostBytes + deliveredBytes();
  }

  private void end() {
    endSeries.run();
    stalls.emit();
    context.emit(TrafficEvent.SOURCE, new TrafficEvent.TrafficEnded(figures()));
    onEnd.accept(this);
  }

  private static long nanos(long picos) {
    return (picos + Picos.NANOSECOND / 2) / Picos.NANOSECOND;
  }
}
