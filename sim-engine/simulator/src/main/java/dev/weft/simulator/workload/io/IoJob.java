package dev.weft.simulator.workload.io;

import dev.weft.simulator.figures.Distribution;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.srp.initiator.InitiatorDriver;
import dev.weft.simulator.host.srp.initiator.Multipath;
import dev.weft.simulator.workload.traffic.LoadHistory;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One load at work: it starts the streams, and adds up what they do. */
final class IoJob {
  private static final int PROBLEMS_KEPT = 8;
  private static final int PAUSES_KEPT = 10_000;
  private static final int IOS_PER_REPORT = 1 << 14;
  private static final int PROGRESS_STEPS = 1000;

  final IoLoads all;
  final IoLoad load;

  private final HostContext context;
  private final Consumer<String> onFailure;
  private final Runnable endActivity;
  private final Runnable freezeFigures;
  private final LoadHistory.StorageLoad history;
  private final Distribution latencyNs = new Distribution();
  private final List<String> problems = new ArrayList<>();
  private final Set<IoLimit> limits = new LinkedHashSet<>();
  private final List<IoPause> pauses = new ArrayList<>();
  private final List<IoStream> streams = new ArrayList<>();

  /** Streams, and hosts that have yet to start theirs. */
  private int open;

  private long firstNs = Long.MAX_VALUE;
  private long lastNs;
  private long reads;
  private long writes;
  private long failed;
  private long verified;
  private long corrupt;
  private long unverified;
  private long unlistedPauses;

  IoJob(IoLoads all, IoLoad load, Consumer<String> onFailure) {
    this.all = all;
    this.onFailure = onFailure;
    this.load = load;
    context = all.context;
    endActivity = context.beginActivity();
    open = load.hosts().size();
    history = all.history.get().followStorage("I/O " + load.name());
    freezeFigures = all.register.add(load.name(), this::figures);
  }

  void start() {
    for (PortRef port : load.hosts()) {
      InitiatorDriver host = all.hosts.of(port.node()).srpInitiator();
      host.whenIdle(() -> startOn(context.topology().node(port).host(), host.volumes()));
    }
  }

  IoFigures figures() {
    long[] waitsNs = streams.stream().flatMapToLong(IoStream::waitsNs).toArray();
    return new IoFigures(
        load.name(),
        open == 0,
        reads,
        writes,
        failed,
        verified,
        corrupt,
        unverified,
        (reads + writes) * load.bytes(),
        Math.max(0, (waitsNs.length == 0 ? lastNs : context.nowNs()) - firstNs),
        latencyWith(waitsNs),
        List.copyOf(problems),
        List.copyOf(limits),
        Stream.concat(
                pauses.stream(),
                streams.stream().flatMap(stream -> stream.pauses.current(context.nowNs()).stream()))
            .toList(),
        unlistedPauses);
  }

  void count(boolean isRead, long beganNs) {
    time(beganNs);
    history.count(load.bytes(), beganNs);
    reads += isRead ? 1 : 0;
    writes += isRead ? 0 : 1;
    if ((reads + writes) % IOS_PER_REPORT == 0) {
      double share =
          Math.max(
              (double) (reads + writes) / streams.size() / (double) load.count(),
              (double) (lastNs - firstNs) / (double) load.durationNs());
      context.report("I/O", (int) (Math.min(1, share) * PROGRESS_STEPS), PROGRESS_STEPS);
    }
  }

  /** An I/O ends now, for better or worse. */
  void time(long beganNs) {
    lastNs = context.nowNs();
    latencyNs.add(lastNs - beganNs);
  }

  void countVerified(Optional<String> fault) {
    verified++;
    all.noteVerified(fault);
    if (fault.isPresent()) {
      corrupt++;
      complain("CORRUPT: " + fault.get());
    }
  }

  void countUnverified() {
    unverified++;
  }

  void noteLimit(IoLimit limit) {
    if (limits.add(limit)) {
      context.emit(IoEvent.SOURCE, new IoEvent.IoLimited(load.name(), limit));
    }
  }

  void notePause(IoPause pause) {
    if (pauses.size() < PAUSES_KEPT) {
      pauses.add(pause);
    } else {
      unlistedPauses++;
    }
  }

  void fail(String text) {
    failed++;
    complain(text);
  }

  void endOne() {
    if (--open == 0) {
      IoFigures figures = figures();
      context.emit(IoEvent.SOURCE, new IoEvent.IoEnded(load.name(), figures.ios(), failed));
      context.report("I/O", PROGRESS_STEPS, PROGRESS_STEPS);
      freezeFigures.run();
      history.end();
      figures.failure().ifPresent(onFailure);
      endActivity.run();
    }
  }

  private void startOn(String host, Map<String, Multipath> volumes) {
    if (volumes.isEmpty()) {
      fail(host + " has no disk; srp_connect gives it some");
    } else {
      for (String name : load.volumes().isEmpty() ? volumes.keySet() : load.volumes()) {
        startStream(host, name, Optional.ofNullable(volumes.get(name)));
      }
    }
    endOne();
  }

  private void startStream(String host, String name, Optional<Multipath> volume) {
    Optional<String> misfit =
        volume.isEmpty()
            ? Optional.of("the host has no disk for it")
            : load.misfit(volume.get().geometry());
    if (misfit.isPresent()) {
      fail(host + " to " + name + ": " + misfit.get());
    } else {
      open++;
      firstNs = Math.min(firstNs, context.nowNs());
      IoStream stream = new IoStream(this, host, name, volume.orElseThrow());
      streams.add(stream);
      stream.start();
    }
  }

  /** An I/O that is still outstanding counts once it has taken longer than any that has ended. */
  private Distribution.Summary latencyWith(long[] waitsNs) {
    long longestNs = latencyNs.summary().max();
    Distribution withOverdue = new Distribution();
    withOverdue.addAll(latencyNs);
    LongStream.of(waitsNs).filter(waitNs -> waitNs > longestNs).forEach(withOverdue::add);
    return withOverdue.summary();
  }

  void complain(String text) {
    if (problems.size() < PROBLEMS_KEPT && !problems.contains(text)) {
      problems.add(text);
      context.emit(IoEvent.SOURCE, new IoEvent.IoProblem(load.name(), text));
    }
  }
}
