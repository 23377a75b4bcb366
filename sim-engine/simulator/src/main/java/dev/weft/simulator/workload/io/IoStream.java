package dev.weft.simulator.workload.io;

import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.srp.initiator.IoCompletion;
import dev.weft.simulator.host.srp.initiator.Issuer;
import dev.weft.simulator.host.srp.initiator.Multipath;
import dev.weft.simulator.host.srp.initiator.QueueLimit;
import dev.weft.simulator.host.srp.targets.Throttle;
import dev.weft.simulator.verbs.MemoryRegion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * The I/Os of one host to one volume. It stops at its first failure. One that verifies ends by
 * flushing the volume and reading back all that it wrote.
 */
final class IoStream {
  private enum Phase {
    WORKING,
    FLUSHING,
    READING_BACK
  }

  private static final long IDLE = -1;

  final PauseWatch pauses;
  private final IoJob job;
  private final IoLoad load;
  private final HostContext context;
  private final String title;
  private final String name;
  private final Multipath volume;
  private final Issuer issuer;
  private final WriteLedger ledger;
  private final SplittableRandom random;
  private final long beganNs;

  /** How many I/Os fit into the span, side by side. */
  private final long slots;

  private final BitSet unread = new BitSet(0);

  /** For each worker, when its outstanding I/O of the working phase began. */
  private final long[] sinceNs;

  private final Set<QueueLimit> queueLimits = new HashSet<>(2);
  private final List<Throttle> unmetThrottles;
  private Phase phase = Phase.WORKING;
  private long issued;
  private int workers;
  private int readBackFrom;
  private boolean hasFailed;
  private boolean hasVerified;

  IoStream(IoJob job, String host, String name, Multipath volume) {
    this.job = job;
    title = host + " to " + name;
    pauses = new PauseWatch(job, host, name, volume);
    this.volume = volume;
    this.name = name;
    ledger = job.all.ledger(name);
    unmetThrottles = new ArrayList<>(job.all.targets.throttlesOf(name));
    load = job.load;
    issuer = new Issuer(load.serviceLevel());
    context = job.all.context;
    random = context.random().split();
    beganNs = context.nowNs();
    slots = Math.min(load.spanBytes(), volume.geometry().bytes()) / load.bytes();
    sinceNs = new long[load.depth()];
    Arrays.fill(sinceNs, IDLE);
  }

  void start() {
    if (load.bytes() > volume.commandBytes()) {
      job.noteLimit(IoLimit.ofSize(volume.commandBytes()));
    }
    startWorkers();
  }

  /** How long each outstanding I/O has taken so far. */
  LongStream waitsNs() {
    return LongStream.of(sinceNs)
        .filter(since -> since != IDLE)
        .map(since -> context.nowNs() - since);
  }

  /** Sets as many going as the depth allows. Each has one I/O outstanding. */
  private void startWorkers() {
    workers = load.depth();
    for (int worker = 0; worker < load.depth(); worker++) {
      proceed(worker);
    }
  }

  private void proceed(int worker) {
    if (hasFailed) {
      retire();
    } else if (phase == Phase.READING_BACK && unread.nextSetBit(readBackFrom) >= 0) {
      int slot = unread.nextSetBit(readBackFrom);
      readBackFrom = slot + 1;
      read(worker, slot, () -> proceed(worker));
    } else if (phase == Phase.WORKING
        && issued < load.count()
        && context.nowNs() - beganNs < load.durationNs()) {
      issue(worker);
    } else {
      retire();
    }
  }

  private void issue(int worker) {
    if (issued == (load.isRandom() ? 0 : slots)) {
      noteCutSpan();
    }
    long slot = load.isRandom() ? random.nextLong(slots) : issued % slots;
    boolean isRead = random.nextDouble() < load.readShare();
    long nowNs = context.nowNs();
    sinceNs[worker] = nowNs;
    issued++;
    Runnable then =
        () -> {
          job.count(isRead, nowNs);
          if (load.thinkNs() == 0) {
            proceed(worker);
          } else {
            context.after(load.thinkNs(), () -> proceed(worker));
          }
        };
    if (isRead) {
      read(worker, slot, then);
    } else {
      write(worker, slot, then);
    }
    volume
        .limitReached(issuer)
        .filter(queueLimits::add)
        .ifPresent(queue -> job.noteLimit(IoLimit.ofDepth(load, queue)));
  }

  private void noteThrottles() {
    for (Iterator<Throttle> each = unmetThrottles.iterator(); each.hasNext(); ) {
      Throttle throttle = each.next();
      if (throttle.hasHeld(name, beganNs)) {
        each.remove();
        job.noteLimit(IoLimit.ofArray(throttle));
      }
    }
  }

  /** For when an I/O could have gone beyond the span that is used. */
  private void noteCutSpan() {
    long volumeBytes = volume.geometry().bytes();
    if (load.span().isPresent() && load.spanBytes() > volumeBytes) {
      job.noteLimit(IoLimit.ofVolume(volumeBytes));
    } else if (load.span().isEmpty() && load.spanBytes() < volumeBytes) {
      job.noteLimit(IoLimit.ofUsualSpan());
    }
  }

  private void read(int worker, long slot, Runnable then) {
    long offset = slot * load.bytes();
    Function<MemoryRegion, WriteLedger.Judgement> judge =
        load.verifies() ? ledger.judgeOf(offset, load.bytes()) : null;
    volume.read(
        issuer,
        offset,
        load.bytes(),
        judge != null,
        unlessFailed(
            worker,
            "read",
            data -> {
              if (judge != null) {
                count(judge.apply(data));
              }
              then.run();
            }));
  }

  private void count(WriteLedger.Judgement judgement) {
    if (judgement.isVerified()) {
      hasVerified = true;
      job.countVerified(judgement.fault().map(fault -> title + ": " + fault));
    } else {
      job.countUnverified();
    }
  }

  private void write(int worker, long slot, Runnable then) {
    long offset = slot * load.bytes();
    WriteLedger.Entry entry = ledger.begin(offset, load.bytes(), load.verifies());
    volume.write(
        issuer,
        offset,
        entry.data(),
        unlessFailed(
            worker,
            "write",
            nothing -> {
              ledger.acknowledge(entry);
              if (load.verifies()) {
                unread.set(Math.toIntExact(slot));
              }
              then.run();
            }));
  }

  private void retire() {
    assert workers > 0 : "a worker retired twice";
    if (--workers > 0) {
      return;
    }
    if (phase == Phase.WORKING && !hasFailed && !unread.isEmpty()) {
      phase = Phase.FLUSHING;
      workers = 1;
      volume.flush(
          issuer,
          unlessFailed(
              0,
              "flush",
              nothing -> {
                phase = Phase.READING_BACK;
                startWorkers();
              }));
    } else {
      if (load.verifies() && !hasVerified && !hasFailed) {
        job.complain(
            title
                + ": nothing was verified, as no read met data that a load with verify had written");
      }
      job.endOne();
    }
  }

  private Consumer<IoCompletion> unlessFailed(
      int worker, String what, Consumer<MemoryRegion> then) {
    long issuedNs = context.nowNs();
    pauses.onIssued(issuedNs);
    return result -> {
      sinceNs[worker] = IDLE;
      pauses.onEnded(context.nowNs(), result.failure().isEmpty());
      if (!unmetThrottles.isEmpty()) {
        noteThrottles();
      }
      if (result.failure().isEmpty()) {
        then.accept(result.data());
      } else {
        hasFailed = true;
        job.time(issuedNs);
        job.fail("%s: a %s failed: %s".formatted(title, what, result.failure().get()));
        retire();
      }
    };
  }
}
