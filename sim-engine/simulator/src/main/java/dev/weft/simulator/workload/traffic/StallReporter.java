package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.Picos;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Puts the stalls, recoveries and failures of many flows into a few lines of the timeline. */
final class StallReporter {

  private static final long GATHERING_NS = TimeUnit.MICROSECONDS.toNanos(50);

  private final HostContext context;
  private final String step;
  private final Set<Flow> stalled = new HashSet<>();
  private final Set<Flow> resumed = new HashSet<>();
  private long longestGapPs;
  private long failures;
  private String firstFailure = "";
  private boolean isLineDue;
  private long quietUntilNs;
  private long lines;

  StallReporter(HostContext context, String step) {
    this.context = context;
    this.step = step;
  }

  void noteStall(Flow flow) {
    stalled.add(flow);
    emitSoon();
  }

  void noteResumption(Flow flow, long gapPs) {
    resumed.add(flow);
    longestGapPs = Math.max(longestGapPs, gapPs);
    emitSoon();
  }

  void noteFailure(String why) {
    firstFailure = failures++ == 0 ? why : firstFailure;
    emitSoon();
  }

  void emit() {
    if (!stalled.isEmpty()) {
      context.emit(TrafficEvent.SOURCE, new TrafficEvent.FlowsStalled(step, stalled.size()));
    }
    if (!resumed.isEmpty()) {
      long gapNs = longestGapPs / Picos.NANOSECOND;
      context.emit(TrafficEvent.SOURCE, new TrafficEvent.FlowsResumed(step, resumed.size(), gapNs));
    }
    if (failures > 0) {
      context.emit(TrafficEvent.SOURCE, new TrafficEvent.FlowsFailed(step, failures, firstFailure));
    }
    stalled.clear();
    resumed.clear();
    longestGapPs = 0;
    failures = 0;
  }

  private void emitSoon() {
    if (!isLineDue) {
      isLineDue = true;
      context.after(
          Math.max(GATHERING_NS, quietUntilNs - context.nowNs()),
          () -> {
            isLineDue = false;
            // The pause between lines grows, so that long trouble does not flood the timeline.
            quietUntilNs = context.nowNs() + lines * lines * GATHERING_NS;
            lines++;
            emit();
          });
    }
  }
}
