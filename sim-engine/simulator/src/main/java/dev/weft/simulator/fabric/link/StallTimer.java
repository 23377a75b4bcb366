package dev.weft.simulator.fabric.link;

import dev.weft.management.mad.perf.CounterDetail;
import dev.weft.simulator.kernel.CalendarEntry;
import dev.weft.simulator.kernel.Picos;

/**
 * Polls a switch's lane while packets wait in it. It reports a long stall to {@link Deadlocks}, and
 * discards a packet whose head-of-queue lifetime (HOQLife) has run out.
 */
final class StallTimer extends CalendarEntry {
  /** Longer than any wait that arbitration alone causes on a fast link. */
  private static final long SUSPICIOUS_PS = 100 * Picos.MICROSECOND;

  private static final int SUSPICIOUS_TRAINS = 32;

  /** A lane that has had to discard several packets in a row drops all for this many lifetimes. */
  private static final int STALLED_LIFETIMES = 8;

  private final Lane lane;
  private long reportedHeadSincePs = -1;
  private long lastDiscardPs = -1;
  private int discardsInARow;

  StallTimer(Lane lane) {
    this.lane = lane;
  }

  void start(long fromPs) {
    lane.hasStallTimer = true;
    lane.outlet.at(fromPs + reportAfterPs(), this);
  }

  /** Whether the lane's first packet has waited for longer than congestion explains. */
  boolean isStuck() {
    return lane.head != null && reportedHeadSincePs == lane.headSincePs();
  }

  @Override
  protected void fire() {
    LinkLayer outlet = lane.outlet;
    long nowPs = outlet.nowPs();
    long lifetimePs = outlet.settings().lifetimePs;
    if (lane.head != null && nowPs - lane.headSincePs() >= lifetimePs) {
      discardHead(nowPs);
    }
    lane.hasStallTimer = lane.head != null;
    if (!lane.hasStallTimer) {
      return;
    }
    long waitedPs = nowPs - lane.headSincePs();
    if (waitedPs >= reportAfterPs() && reportedHeadSincePs != lane.headSincePs()) {
      reportedHeadSincePs = lane.headSincePs();
      outlet.software(DataPlane.WINDOW_PS, () -> outlet.stepper.plane.deadlocks.suspect(lane));
    }
    // The longer a stall has lasted, the less often it is looked at.
    long pausePs = waitedPs < reportAfterPs() ? reportAfterPs() - waitedPs : waitedPs / 8;
    outlet.at(nowPs + Math.max(1, Math.min(pausePs, lifetimePs - waitedPs)), this);
  }

  private void discardHead(long nowPs) {
    LinkSettings settings = lane.outlet.settings();
    discardsInARow = lane.headSincePs() <= lastDiscardPs + 1 ? discardsInARow + 1 : 1;
    lastDiscardPs = nowPs;
    if (discardsInARow == settings.stallCount) {
      lane.isStalled = true;
      lane.outlet.after(STALLED_LIFETIMES * settings.lifetimePs, () -> lane.isStalled = false);
      lane.outlet.flush(lane, CounterDetail.HOQ_LIFETIME);
    } else {
      lane.outlet.discardHead(lane, CounterDetail.HOQ_LIFETIME);
    }
    lane.outlet.serve();
  }

  private long reportAfterPs() {
    long trainsPs =
        lane.head != null && lane.head.isTrain
            ? SUSPICIOUS_TRAINS * lane.outlet.wirePs(lane.head.wireBytes)
            : 0;
    return Math.min(Math.max(SUSPICIOUS_PS, trainsPs), lane.outlet.settings().lifetimePs / 2);
  }
}
