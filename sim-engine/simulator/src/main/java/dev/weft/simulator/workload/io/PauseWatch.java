package dev.weft.simulator.workload.io;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.srp.initiator.Multipath;
import dev.weft.simulator.host.srp.initiator.SrpSession;
import dev.weft.simulator.host.srp.initiator.VolumeHistory;
import java.util.Comparator;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the pauses of one stream. To explain one, it looks at the targets as well as the host. */
final class PauseWatch {
  private final IoJob job;
  private final String host;
  private final String name;
  private final Multipath volume;
  private int outstanding;
  private long quietSinceNs;

  PauseWatch(IoJob job, String host, String name, Multipath volume) {
    this.job = job;
    this.host = host;
    this.name = name;
    this.volume = volume;
  }

  void onIssued(long nowNs) {
    if (outstanding++ == 0) {
      quietSinceNs = nowNs;
    }
  }

  void onEnded(long nowNs, boolean hasSucceeded) {
    if (isPaused(nowNs)) {
      job.notePause(pause(nowNs, hasSucceeded));
    }
    outstanding--;
    quietSinceNs = nowNs;
  }

  /** The one that has not ended. */
  Optional<IoPause> current(long nowNs) {
    return isPaused(nowNs) ? Optional.of(pause(nowNs, false)) : Optional.empty();
  }

  private boolean isPaused(long nowNs) {
    return outstanding > 0 && nowNs - quietSinceNs >= job.load.shortestPauseNs();
  }

  private IoPause pause(long nowNs, boolean hasResumed) {
    SortedMap<IoPause.Cause, String> causes = new TreeMap<>();
    VolumeHistory history = volume.history();
    history.lossSince(quietSinceNs).ifPresent(text -> causes.put(IoPause.Cause.PATH_LOST, text));
    history
        .transitionSince(quietSinceNs)
        .ifPresent(text -> causes.put(IoPause.Cause.CONTROLLER_FAILOVER, text));
    if (!causes.containsKey(IoPause.Cause.PATH_LOST)) {
      history
          .busySince(quietSinceNs)
          .filter(this::hasRetried)
          .findFirst()
          .ifPresent(
              session ->
                  causes.put(
                      IoPause.Cause.TRANSPORT_RETRIES,
                      "the transport sent packets again on " + session.pathName()));
    }
    if (causes.isEmpty()) {
      job.all.targets.throttlesOf(name).stream()
          .filter(throttle -> throttle.hasHeld(name, quietSinceNs))
          .max(Comparator.comparingLong(throttle -> throttle.waitNs(name)))
          .ifPresentOrElse(
              throttle ->
                  causes.put(
                      IoPause.Cause.ARRAY_LIMIT,
                      "commands waited for the %s of %s"
                          .formatted(throttle.limit().unit().key, throttle.array())),
              () -> causes.put(IoPause.Cause.NO_ANSWER, "no answer came, and no fault was seen"));
    }
    return new IoPause(
        host,
        name,
        quietSinceNs,
        nowNs - quietSinceNs,
        hasResumed,
        causes.firstKey(),
        String.join("; ", causes.values()));
  }

  /** Data and responses that are lost on their way back are sent again by the target alone. */
  private boolean hasRetried(SrpSession session) {
    Gid initiator = job.all.context.hostPort(session.port()).gid();
    return session.retries().hasRetriedAfter(quietSinceNs)
        || job.all.targets.hasRetriedAfter(initiator, session.target().dgid(), quietSinceNs);
  }
}
