package dev.weft.simulator.workload.goal;

import dev.weft.topology.input.InputException;
import dev.weft.topology.text.Words;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds why a run has come to rest before its end, by following what waits for what. */
final class Standstill {
  private final GoalSchedule schedule;
  private final BitSet started;
  private final BitSet ended;

  /** By operation that has not started: one of those that it still waits for. */
  private final int[] blockers;

  /** A send that has not started, under each envelope that fits it. */
  private final Map<Envelope, Integer> unsent = new HashMap<>();

  Standstill(GoalSchedule schedule, BitSet started, BitSet ended) {
    this.schedule = schedule;
    this.started = started;
    this.ended = ended;
    blockers = new int[schedule.size()];
    IntStream.range(0, schedule.size()).filter(number -> !ended.get(number)).forEach(this::note);
  }

  InputException explain() {
    BitSet seen = new BitSet();
    int number = ended.nextClearBit(0);
    while (!seen.get(number)) {
      seen.set(number);
      int next = awaitedBy(number);
      if (next == GoalSchedule.NONE) {
        return schedule.error(number, "no send matches " + schedule.get(number).words());
      }
      number = next;
    }
    int first = number;
    List<Integer> cycle =
        IntStream.concat(
                IntStream.of(first),
                IntStream.iterate(awaitedBy(first), next -> next != first, this::awaitedBy))
            .boxed()
            .toList();
    List<Integer> ranks = cycle.stream().map(each -> schedule.get(each).rank()).distinct().toList();
    return schedule.error(
        first,
        "%s waits for itself, in a cycle through %s %s%s"
            .formatted(
                schedule.get(first).words(),
                cycle.size() == 1 ? "line" : "lines",
                Words.some(cycle.stream().map(each -> schedule.get(each).line()).toList()),
                ranks.size() == 1 ? "" : " of ranks " + Words.some(ranks)));
  }

  private void note(int number) {
    schedule.forEachWaiter(number, true, waiter -> blockers[waiter] = number);
    if (!started.get(number)) {
      schedule.forEachWaiter(number, false, waiter -> blockers[waiter] = number);
      Operation operation = schedule.get(number);
      if (operation.kind() == Operation.Kind.SEND) {
        Envelope.fitting(operation, schedule.hasWildcard())
            .forEach(envelope -> unsent.putIfAbsent(envelope, number));
      }
    }
  }

  /** Only a receive can have started and not ended. */
  private int awaitedBy(int number) {
    return started.get(number)
        ? unsent.getOrDefault(Envelope.of(schedule.get(number)), GoalSchedule.NONE)
        : blockers[number];
  }
}
