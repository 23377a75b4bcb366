package dev.weft.simulator.host.srp.initiator;

import dev.weft.simulator.host.scsi.AccessState;
import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.scsi.PortGroup;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.verbs.MemoryRegion;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * What a host knows of one volume's ALUA states, as Linux's scsi_dh_alua does. It asks on every
 * running path and takes the first answer, so that a path which has silently died holds nothing up.
 */
final class AccessStates {
  /** The longest that a target can ask an initiator to wait. */
  static final long LONGEST_TRANSITION_NS = TimeUnit.SECONDS.toNanos(255);

  private static final int USUAL_REPORT_BYTES = 128;
  private static final int LONGEST_REPORT_BYTES = 1 << 16;
  private static final long NEVER = Long.MAX_VALUE;

  private final Runnable onAnswer;
  private final Map<Integer, AccessState> byGroup = new HashMap<>(0);
  private final Set<ScsiDisk> asked = new HashSet<>(0);
  private int reportBytes = USUAL_REPORT_BYTES;
  private boolean isStale;
  private boolean isFresh;
  private long transitionSinceNs = NEVER;

  /** An answer counts only if nothing has cast doubt on the states since it was asked for. */
  private int doubts;

  AccessStates(Runnable onAnswer) {
    this.onAnswer = onAnswer;
  }

  /** How often a host that waits for a state to change asks. Linux retries once a second. */
  static long pollingNs(SrpSession session) {
    return Math.min(session.recovery.polling().toNanos(), TimeUnit.SECONDS.toNanos(1));
  }

  /** A disk without ALUA is optimised. */
  AccessState of(ScsiDisk disk) {
    return disk.portGroup().isEmpty()
        ? AccessState.OPTIMISED
        : byGroup.getOrDefault(disk.portGroup().get(), AccessState.UNAVAILABLE);
  }

  boolean isStale() {
    return isStale;
  }

  /** Whether the answer is being acted on, in the instant of its arrival. */
  boolean isFresh() {
    return isFresh;
  }

  void doubt() {
    isStale = true;
    doubts++;
  }

  /** Asks on a running path, unless a question is already out on it. */
  void ask(ScsiDisk disk) {
    if (asked.add(disk)) {
      int doubtsBefore = doubts;
      int bytes = reportBytes;
      disk.session()
          .commands
          .add(
              new ScsiRequest(
                  disk.lun(),
                  Cdb.reportPortGroups(bytes),
                  () -> MemoryRegion.onDemand(bytes),
                  result -> {
                    asked.remove(disk);
                    // The session of a lost path makes the volume try again by itself.
                    if (isStale && !result.isPathLost()) {
                      isFresh = doubts == doubtsBefore && learn(disk, result, bytes);
                      isStale = !isFresh;
                      if (isStale) {
                        ask(disk);
                      } else {
                        onAnswer.run();
                        isFresh = false;
                      }
                    }
                  }));
    }
  }

  /** Returns false if it has to ask again, with more room. */
  private boolean learn(ScsiDisk disk, IoCompletion result, int bytes) {
    byte[] report = Payloads.content(result.data());
    reportBytes =
        (int) Math.min(LONGEST_REPORT_BYTES, Math.max(reportBytes, PortGroup.reportBytes(report)));
    if (reportBytes > bytes) {
      return false;
    }
    byGroup.clear();
    PortGroup.inReport(report).forEach(group -> byGroup.put(group.id(), group.state()));
    if (result.sense().equals(Optional.of(Sense.TRANSITIONING))) {
      byGroup.put(disk.portGroup().orElseThrow(), AccessState.TRANSITIONING);
    }
    long nowNs = disk.session().context.nowNs();
    transitionSinceNs =
        byGroup.containsValue(AccessState.TRANSITIONING)
            ? Math.min(transitionSinceNs, nowNs)
            : NEVER;
    if (nowNs - transitionSinceNs > LONGEST_TRANSITION_NS) {
      // Linux gives up in the same way.
      byGroup.replaceAll(
          (group, state) -> state == AccessState.TRANSITIONING ? AccessState.STANDBY : state);
    }
    return true;
  }
}
