package dev.weft.sim.srp.load;

import dev.weft.sim.Testbed;
import dev.weft.sim.srp.client.ClientHost;
import dev.weft.sim.srp.client.ClientHosts;
import dev.weft.sim.srp.client.Multipath;
import dev.weft.sim.traffic.Distribution;
import dev.weft.topology.PortRef;
import dev.weft.topology.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One load at work: it starts the streams, and adds up what they do. */
final class IoJob {
  private static final int PROBLEMS_KEPT = 8;
  private static final int IOS_PER_REPORT = 1 << 14;
  private static final int PROGRESS_STEPS = 1000;

  final IoLoads all;
  final IoLoad load;

  private final Testbed testbed;
  private final Consumer<String> onFailure;
  private final Runnable endActivity;
  private final Runnable freezeFigures;
  private final Distribution latencyNs = new Distribution();
  private final List<String> problems = new ArrayList<>();

  /** Streams, and hosts that have yet to start theirs. */
  private int open;

  private int streams;
  private long firstNs = Long.MAX_VALUE;
  private long lastNs;
  private long reads;
  private long writes;
  private long failed;
  private long verified;
  private long corrupt;

  IoJob(IoLoads all, IoLoad load, Consumer<String> onFailure) {
    this.all = all;
    this.onFailure = onFailure;
    this.load = load;
    testbed = all.testbed;
    endActivity = testbed.beginActivity();
    open = load.hosts().size();
    freezeFigures = all.register.add(load.name(), this::figures);
  }

  void start() {
    for (PortRef port : load.hosts()) {
      ClientHost host = ClientHosts.on(testbed).at(port);
      host.whenIdle(() -> startOn(testbed.topology().node(port).host(), host.volumes()));
    }
  }

  IoFigures figures() {
    return new IoFigures(
        load.name(),
        open == 0,
        reads,
        writes,
        failed,
        verified,
        corrupt,
        (reads + writes) * load.bytes(),
        Math.max(0, lastNs - firstNs),
        latencyNs.summary(),
        List.copyOf(problems));
  }

  void count(boolean isRead, long beganNs) {
    firstNs = Math.min(firstNs, beganNs);
    lastNs = testbed.nowNs();
    latencyNs.add(lastNs - beganNs);
    reads += isRead ? 1 : 0;
    writes += isRead ? 0 : 1;
    if ((reads + writes) % IOS_PER_REPORT == 0) {
      double share =
          Math.max(
              (double) (reads + writes) / streams / (double) load.count(),
              (double) (lastNs - firstNs) / (double) load.durationNs());
      testbed.report("I/O", (int) (Math.min(1, share) * PROGRESS_STEPS), PROGRESS_STEPS);
    }
  }

  void countVerified(Optional<String> fault) {
    verified++;
    if (fault.isPresent()) {
      corrupt++;
      all.noteCorruption(fault.get());
      complain("CORRUPT: " + fault.get());
    }
  }

  void fail(String text) {
    failed++;
    complain(text);
  }

  void endOne() {
    if (--open == 0) {
      IoFigures figures = figures();
      testbed.note(
          "io",
          "%s ends: %s, %s failed"
              .formatted(
                  load.name(), Words.count(figures.ios(), "I/O"), failed == 0 ? "none" : failed));
      testbed.report("I/O", PROGRESS_STEPS, PROGRESS_STEPS);
      freezeFigures.run();
      if (!problems.isEmpty()) {
        onFailure.accept(problems.get(0));
      }
      endActivity.run();
    }
  }

  private void startOn(String host, Map<String, Multipath> volumes) {
    if (volumes.isEmpty()) {
      fail(host + " has no disk; srp_connect gives it some");
    } else {
      for (String name : load.volumes().isEmpty() ? volumes.keySet() : load.volumes()) {
        startStream(host + " to " + name, name, Optional.ofNullable(volumes.get(name)));
      }
    }
    endOne();
  }

  private void startStream(String title, String name, Optional<Multipath> volume) {
    Optional<String> misfit =
        volume.isEmpty()
            ? Optional.of("the host has no disk for it")
            : load.misfit(volume.get().geometry());
    if (misfit.isPresent()) {
      fail(title + ": " + misfit.get());
    } else {
      open++;
      streams++;
      new IoStream(this, title, volume.orElseThrow(), all.ledger(name)).start();
    }
  }

  private void complain(String text) {
    if (problems.size() < PROBLEMS_KEPT && !problems.contains(text)) {
      problems.add(text);
      testbed.note("io", load.name() + ": " + text);
    }
  }
}
