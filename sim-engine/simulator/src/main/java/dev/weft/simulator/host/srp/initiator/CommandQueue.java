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
import java.util.function.Consumer;

/** A connection's commands. It shares the channels fairly among LUNs, and watches for silence. */
final class CommandQueue {
  /** As Linux's disk driver retries. */
  private static final int MOST_TIMEOUTS = 5;

  /** No command has this tag. */
  private static final long NO_TASK = 0;

  private static final class Lun {
    final Deque<Order> waiting = new ArrayDeque<>(2);
    int outstanding;
    boolean isInLine;
  }

  private final SrpSession session;
  private final Map<Integer, Lun> luns = new LinkedHashMap<>(2);
  private final Deque<Lun> line = new ArrayDeque<>(2);
  private List<InitiatorChannel> channels = List.of();
  private int turn;
  private boolean isWatching;
  private long quietSinceNs;
  private boolean isTesting;
  private boolean isProbing;

  CommandQueue(SrpSession session) {
    this.session = session;
  }

  void open(List<InitiatorChannel> loggedIn) {
    channels = loggedIn;
    send();
  }

  /** What was outstanding goes back to the head of its queue. */
  void close(boolean logsOut) {
    List<Order> outstanding =
        channels.stream().flatMap(channel -> channel.close(logsOut).stream()).toList();
    channels = List.of();
    for (int index = outstanding.size() - 1; index >= 0; index--) {
      retry(outstanding.get(index));
    }
  }

  /** Only while it is closed. */
  void failAll(String why) {
    List<Order> all = luns.values().stream().flatMap(lun -> lun.waiting.stream()).toList();
    luns.clear();
    line.clear();
    all.forEach(order -> order.then().accept(IoCompletion.lost(why)));
  }

  void add(Order order) {
    Lun lun = luns.computeIfAbsent(order.lun(), unseen -> new Lun());
    lun.waiting.add(order);
    lineUp(lun);
    send();
  }

  /** Only while it is open. */
  void manage(int lun, int function, Consumer<Boolean> then) {
    channels.get(0).manage(lun, function, NO_TASK, then);
  }

  /** Why commands for a LUN wait although the connection is open, if they do. */
  Optional<QueueLimit> limitReached(int number) {
    Lun lun = luns.get(number);
    if (lun == null || lun.waiting.isEmpty() || channels.isEmpty()) {
      return Optional.empty();
    }
    QueueLimit perLun = session.terms.perLun();
    return Optional.of(
        lun.outstanding >= perLun.commands() ? perLun : channels.get(0).limit(channels.size()));
  }

  /** Starts the count of silence afresh. */
  void hear() {
    quietSinceNs = session.context.nowNs();
  }

  void send() {
    for (int full = 0; !line.isEmpty() && full < channels.size(); ) {
      turn = (turn + 1) % channels.size();
      InitiatorChannel channel = channels.get(turn);
      if (channel.hasRoom()) {
        Lun lun = line.remove();
        lun.isInLine = false;
        lun.outstanding++;
        channel.send(lun.waiting.remove());
        lineUp(lun);
        watch();
        full = 0;
      } else {
        full++;
      }
    }
  }

  void finish(Attempt attempt, ResponseIu response) {
    Optional<Sense> sense = response.sense();
    if (response.status() == ResponseIu.TASK_ABORTED
        || sense.equals(Optional.of(Sense.WAS_RESET))) {
      retry(attempt.order);
    } else if (sense.isPresent()) {
      end(attempt.order, IoCompletion.failed(sense.get().toString()));
    } else {
      end(
          attempt.order,
          IoCompletion.of(
              Payloads.slice(
                  attempt.memory,
                  0,
                  (int) attempt.memory.length() - Math.max(0, response.unusedIn()))));
    }
  }

  void finishAborted(Attempt attempt) {
    Order order = attempt.order;
    if (!attempt.isBeingAborted) {
      retry(order);
    } else if (order.timeouts() < MOST_TIMEOUTS) {
      retry(order.afterTimeout());
    } else {
      end(
          order,
          IoCompletion.failed(
              "the command timed out and was aborted " + (MOST_TIMEOUTS + 1) + " times"));
    }
  }

  private void retry(Order order) {
    Lun lun = requireNonNull(luns.get(order.lun()));
    lun.outstanding--;
    lun.waiting.addFirst(order);
    lineUp(lun);
  }

  private void end(Order order, IoCompletion result) {
    Lun lun = requireNonNull(luns.get(order.lun()));
    lun.outstanding--;
    lineUp(lun);
    order.then().accept(result);
  }

  private void lineUp(Lun lun) {
    if (!lun.isInLine
        && !lun.waiting.isEmpty()
        && lun.outstanding < session.terms.perLun().commands()) {
      lun.isInLine = true;
      line.add(lun);
    }
  }

  private void watch() {
    if (!isWatching) {
      isWatching = true;
      hear();
      session.polls.add(this::look);
    }
  }

  /**
   * An initiator that only waits sends nothing, so its transport cannot tell that the path is gone.
   */
  private void look() {
    isWatching = channels.stream().anyMatch(InitiatorChannel::isBusy);
    if (!isWatching) {
      return;
    }
    long nowNs = session.context.nowNs();
    long pollingNs = session.recovery.polling().toNanos();
    long timeoutNs = session.recovery.commandTimeout().toNanos();
    if (nowNs - quietSinceNs >= pollingNs) {
      hear();
      test();
    }
    channels.forEach(channel -> channel.abortOverdue(nowNs - timeoutNs));
    long oldestNs =
        channels.stream()
            .flatMapToLong(channel -> channel.oldestSentNs().stream())
            .min()
            .orElse(nowNs);
    session.context.after(
        Math.min(quietSinceNs + pollingNs, oldestNs + timeoutNs) - nowNs, this::look);
  }

  /**
   * Any answer will do, so the test need not wait for room at its LUN. If no command can be sent,
   * an abort of no task serves, for which a credit is kept.
   */
  private void test() {
    InitiatorChannel channel =
        channels.stream().filter(InitiatorChannel::hasRoom).findFirst().orElse(null);
    if (channel != null && !isTesting) {
      isTesting = true;
      luns.computeIfAbsent(0, unseen -> new Lun()).outstanding++;
      channel.send(
          new Order(0, Cdb.testUnitReady(), () -> Payloads.NONE, result -> isTesting = false));
    } else if (!isProbing) {
      isProbing = true;
      manage(0, TaskIu.ABORT_TASK, isDone -> isProbing = false);
    }
  }
}
