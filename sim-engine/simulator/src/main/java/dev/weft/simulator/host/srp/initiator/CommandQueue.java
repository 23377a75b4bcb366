package dev.weft.simulator.host.srp.initiator;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.host.srp.iu.ResponseIu;
import dev.weft.simulator.host.srp.iu.TaskIu;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** A connection's commands. It shares the channels fairly among LUNs, and watches for silence. */
final class CommandQueue {
  /** As Linux's disk driver retries. */
  private static final int MOST_TIMEOUTS = 5;

  /** No command has this tag. */
  private static final long NO_TASK = 0;

  private static final class Lun {
    final Deque<ScsiRequest> waiting = new ArrayDeque<>(2);
    int outstanding;
    boolean isReady;
  }

  final SrpSession session;

  /** That of its channel, unless the SA picks it. */
  final OptionalInt serviceLevel;

  private final Map<Integer, Lun> luns = new LinkedHashMap<>(2);
  private final Deque<Lun> ready = new ArrayDeque<>(2);
  private List<InitiatorChannel> channels = List.of();
  private int turn;
  private boolean isPolling;
  private long quietSinceNs;
  private boolean isTesting;
  private boolean isProbing;

  CommandQueue(SrpSession session, OptionalInt serviceLevel) {
    this.serviceLevel = serviceLevel;
    this.session = session;
  }

  void open(List<InitiatorChannel> loggedIn) {
    assert channels.isEmpty() : "a second login on an open connection";
    channels = loggedIn;
    send();
  }

  /** What was outstanding goes back to the head of its queue. */
  void close(boolean logsOut) {
    List<ScsiRequest> outstanding =
        channels.stream().flatMap(channel -> channel.close(logsOut).stream()).toList();
    channels = List.of();
    for (int index = outstanding.size() - 1; index >= 0; index--) {
      retry(outstanding.get(index));
    }
  }

  boolean needsChannel() {
    return channels.isEmpty() && !ready.isEmpty();
  }

  void failAll(IoCompletion.Ending ending, String why) {
    assert channels.isEmpty() : "commands fail only on a closed connection";
    List<ScsiRequest> all = luns.values().stream().flatMap(lun -> lun.waiting.stream()).toList();
    luns.clear();
    ready.clear();
    all.forEach(request -> request.then().accept(IoCompletion.failed(why, ending)));
  }

  void add(ScsiRequest request) {
    Lun lun = luns.computeIfAbsent(request.lun(), unseen -> new Lun());
    lun.waiting.add(request);
    markReady(lun);
    send();
  }

  void manage(int lun, int function, Consumer<Boolean> then) {
    assert !channels.isEmpty() : "task management needs an open connection";
    channels.get(0).manage(lun, function, NO_TASK, then);
  }

  /** Why commands for a LUN wait although the connection is open, if they do. */
  Optional<QueueLimit> limitReached(int number) {
    Lun lun = luns.get(number);
    if (lun == null || lun.waiting.isEmpty() || channels.isEmpty()) {
      return Optional.empty();
    }
    QueueLimit perLun = session.limits.perLun();
    return Optional.of(
        lun.outstanding >= perLun.commands() ? perLun : channels.get(0).limit(channels.size()));
  }

  void resetSilence() {
    quietSinceNs = session.context.nowNs();
  }

  void send() {
    for (int full = 0; !ready.isEmpty() && full < channels.size(); ) {
      turn = (turn + 1) % channels.size();
      InitiatorChannel channel = channels.get(turn);
      if (channel.hasRoom()) {
        Lun lun = ready.remove();
        lun.isReady = false;
        lun.outstanding++;
        channel.send(lun.waiting.remove());
        markReady(lun);
        startPolling();
        full = 0;
      } else {
        full++;
      }
    }
  }

  void finish(CommandAttempt attempt, ResponseIu response) {
    Optional<Sense> sense = response.sense();
    int status = response.status();
    if (status == ResponseIu.TASK_ABORTED
        || status == ResponseIu.BUSY
        || status == ResponseIu.TASK_SET_FULL) {
      retry(attempt.request);
    } else if (sense.isPresent() && sense.get().isUnitAttention()) {
      session.onAttention(attempt.request.lun(), sense.get());
      retry(attempt.request);
    } else if (sense.isPresent()) {
      end(attempt.request, IoCompletion.refused(sense.get()));
    } else if (status != ResponseIu.GOOD) {
      end(
          attempt.request,
          IoCompletion.failed("the target gave SCSI status 0x%02x".formatted(status)));
    } else {
      int filled = (int) attempt.memory.length() - Math.max(0, response.unusedIn());
      end(attempt.request, IoCompletion.of(Payloads.slice(attempt.memory, 0, filled)));
    }
  }

  void finishAborted(CommandAttempt attempt) {
    ScsiRequest request = attempt.request;
    if (!attempt.isBeingAborted) {
      retry(request);
    } else if (request.timeouts() < MOST_TIMEOUTS) {
      retry(request.afterTimeout());
    } else {
      String why = "the command timed out and was aborted " + (MOST_TIMEOUTS + 1) + " times";
      end(request, IoCompletion.failed(why));
    }
  }

  private void retry(ScsiRequest request) {
    Lun lun = requireNonNull(luns.get(request.lun()));
    assert lun.outstanding > 0 : "a command that was not outstanding";
    lun.outstanding--;
    lun.waiting.addFirst(request);
    markReady(lun);
  }

  private void end(ScsiRequest request, IoCompletion result) {
    Lun lun = requireNonNull(luns.get(request.lun()));
    assert lun.outstanding > 0 : "a command that was not outstanding";
    lun.outstanding--;
    markReady(lun);
    request.then().accept(result);
  }

  private void markReady(Lun lun) {
    if (!lun.isReady
        && !lun.waiting.isEmpty()
        && lun.outstanding < session.limits.perLun().commands()) {
      lun.isReady = true;
      ready.add(lun);
    }
  }

  private void startPolling() {
    if (!isPolling) {
      isPolling = true;
      resetSilence();
      session.host.polls.add(this::checkTimeouts);
    }
  }

  /** A waiting initiator sends nothing, so only a test command reveals that its path is gone. */
  private void checkTimeouts() {
    isPolling = channels.stream().anyMatch(InitiatorChannel::isBusy);
    if (!isPolling) {
      return;
    }
    long nowNs = session.context.nowNs();
    long pollingNs = session.recovery.polling().toNanos();
    long timeoutNs = session.recovery.commandTimeout().toNanos();
    if (nowNs - quietSinceNs >= pollingNs) {
      resetSilence();
      testPath();
    }
    channels.forEach(channel -> channel.abortOverdue(nowNs - timeoutNs));
    long oldestNs =
        channels.stream()
            .flatMapToLong(channel -> channel.oldestSentNs().stream())
            .min()
            .orElse(nowNs);
    session.context.after(
        Math.min(quietSinceNs + pollingNs, oldestNs + timeoutNs) - nowNs, this::checkTimeouts);
  }

  /**
   * Any answer will do, so the test need not wait for room at its LUN. If no command can be sent,
   * an abort of no task serves, for which a credit is kept.
   */
  private void testPath() {
    InitiatorChannel channel =
        channels.stream().filter(InitiatorChannel::hasRoom).findFirst().orElse(null);
    if (channel != null && !isTesting) {
      isTesting = true;
      luns.computeIfAbsent(0, unseen -> new Lun()).outstanding++;
      channel.send(
          new ScsiRequest(
              0, Cdb.testUnitReady(), () -> Payloads.NONE, result -> isTesting = false));
    } else if (!isProbing) {
      isProbing = true;
      manage(0, TaskIu.ABORT_TASK, isDone -> isProbing = false);
    }
  }
}
