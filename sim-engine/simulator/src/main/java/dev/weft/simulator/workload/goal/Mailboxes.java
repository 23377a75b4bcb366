package dev.weft.simulator.workload.goal;

import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Matches messages with receives as MPI does: each takes the earliest of the others that fits. */
final class Mailboxes {
  private record Posted(int order, int receive) {}

  private final GoalSchedule schedule;
  private final Map<Envelope, Deque<Posted>> posted = new HashMap<>();

  /** Sends that no receive has taken, under each envelope that fits them. */
  private final Map<Envelope, IntLinkedOpenHashSet> early = new HashMap<>();

  private int posts;

  Mailboxes(GoalSchedule schedule) {
    this.schedule = schedule;
  }

  /** Returns the send that it takes, or else {@link GoalSchedule#NONE} and lets it wait. */
  int post(int receive) {
    Envelope wanted = Envelope.of(schedule.get(receive));
    IntLinkedOpenHashSet sends = early.get(wanted);
    if (sends == null) {
      posted
          .computeIfAbsent(wanted, unseen -> new ArrayDeque<>(1))
          .add(new Posted(posts++, receive));
      return GoalSchedule.NONE;
    }
    int send = sends.firstInt();
    for (Envelope envelope : fitting(send)) {
      early.computeIfPresent(
          envelope, (same, all) -> all.remove(send) && all.isEmpty() ? null : all);
    }
    return send;
  }

  /** Returns the receive that takes it, or else {@link GoalSchedule#NONE} and keeps it. */
  int deliver(int send) {
    List<Envelope> envelopes = fitting(send);
    Deque<Posted> earliest = null;
    for (Envelope envelope : envelopes) {
      Deque<Posted> receives = posted.get(envelope);
      if (receives != null
          && (earliest == null || receives.element().order < earliest.element().order)) {
        earliest = receives;
      }
    }
    if (earliest == null) {
      envelopes.forEach(
          envelope ->
              early.computeIfAbsent(envelope, unseen -> new IntLinkedOpenHashSet(1)).add(send));
      return GoalSchedule.NONE;
    }
    int receive = earliest.remove().receive;
    if (earliest.isEmpty()) {
      posted.remove(Envelope.of(schedule.get(receive)));
    }
    return receive;
  }

  OptionalInt firstUntaken() {
    return early.values().stream().mapToInt(IntLinkedOpenHashSet::firstInt).min();
  }

  private List<Envelope> fitting(int send) {
    return Envelope.fitting(schedule.get(send), schedule.hasWildcard());
  }
}
