package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.kernel.Picos;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Puts the stalls, recoveries and failures of many flows into a few lines of the timeline. */
final class Interruptions {

  private static final long GATHERING_NS = TimeUnit.MICROSECONDS.toNanos(50);

  private final HostContext context;
  private final Consumer<String> timeline;
  private long stalls;
  private long resumptions;
  private long longestGapPs;
  private long failures;
  private String firstFailure = "";
  private boolean isLineDue;
  private long quietUntilNs;
  private long lines;

  Interruptions(HostContext context, Consumer<String> timeline) {
    this.context = context;
    this.timeline = timeline;
  }

  void noteStall() {
    stalls++;
    tellSoon();
  }

  void noteResumption(long gapPs) {
    resumptions++;
    longestGapPs = Math.max(longestGapPs, gapPs);
    tellSoon();
  }

  void noteFailure(String why) {
    firstFailure = failures++ == 0 ? why : firstFailure;
    tellSoon();
  }

  void tell() {
    if (stalls > 0) {
      timeline.accept(
          Words.count(stalls, "flow") + " stalled; sending again from the last acknowledgement");
    }
    if (resumptions > 0) {
      timeline.accept(
          Words.count(resumptions, "flow")
              + " resumed after a gap of "
              + (resumptions == 1 ? "" : "up to ")
              + Units.time(longestGapPs / Picos.NANOSECOND));
    }
    if (failures > 0) {
      timeline.accept(
          Words.count(failures, "flow")
              + " failed"
              + (failures == 1 ? ": " : ", such as ")
              + firstFailure);
    }
    stalls = 0;
    resumptions = 0;
    longestGapPs = 0;
    failures = 0;
  }

  private void tellSoon() {
    if (!isLineDue) {
      isLineDue = true;
      context.after(
          Math.max(GATHERING_NS, quietUntilNs - context.nowNs()),
          () -> {
            isLineDue = false;
            // The longer the trouble lasts, the more each line gathers.
            quietUntilNs = context.nowNs() + lines * lines * GATHERING_NS;
            lines++;
            tell();
          });
    }
  }
}
