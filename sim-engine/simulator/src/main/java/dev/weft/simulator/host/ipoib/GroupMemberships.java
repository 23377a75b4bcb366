package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.simulator.host.cm.Membership;
import dev.weft.simulator.host.cm.SaClient;
import dev.weft.simulator.host.mad.HostProcess;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The groups that an interface wants to be in, and the joins and leaves that bring the SA into
 * line.
 */
final class GroupMemberships {
  interface Listener {
    void joined(Membership membership, boolean receives);

    /** It is no longer wanted, or its LID can no longer be trusted. */
    void lost(Gid group);

    /** Told once, however often the join is tried again. */
    void refused(Gid group, String why);
  }

  private static final long FIRST_PAUSE_NS = TimeUnit.SECONDS.toNanos(1);
  private static final long LONGEST_PAUSE_NS = TimeUnit.SECONDS.toNanos(16);

  /** It has one request under way at most, so that a repeated join cannot overtake a leave. */
  private final class Group {
    final Gid mgid;

    /** Join states: what the host asks for, what the SA may hold, and what it has confirmed. */
    int wanted;

    int asked;
    int confirmed;

    boolean isBusy;
    long pauseNs = FIRST_PAUSE_NS;

    Group(Gid mgid) {
      this.mgid = mgid;
    }

    void advance() {
      if (isBusy || isSuspended || (model == null && !mgid.equals(broadcast))) {
        return;
      }
      if ((wanted & ~confirmed) != 0) {
        join();
      } else if ((asked & ~wanted) != 0) {
        leave(Integer.lowestOneBit(asked & ~wanted));
      } else if (wanted == 0) {
        groups.remove(mgid, this);
      }
    }

    private void join() {
      assert !isBusy : "two requests under way for one group";
      int state = wanted;
      int askedIn = epoch;
      Consumer<Membership> then =
          membership -> {
            isBusy = false;
            if (askedIn == epoch && (state & wanted) != 0) {
              confirm(membership, state & wanted);
            }
            advance();
          };
      Consumer<String> onFailure =
          why -> {
            isBusy = false;
            if (askedIn == epoch) {
              tryLater(why);
            } else {
              advance();
            }
          };
      isBusy = true;
      asked |= state;
      if (model == null) {
        sa.join(mgid, state, then, onFailure);
      } else {
        sa.joinOrCreate(mgid, state, model, then, onFailure);
      }
    }

    private void confirm(Membership membership, int state) {
      assert (state & ~asked) == 0 : "a join state that was never asked for";
      confirmed = state;
      pauseNs = FIRST_PAUSE_NS;
      listener.joined(membership, JoinState.receives(state));
      if (mgid.equals(broadcast)) {
        model = membership;
        advanceAll();
      }
    }

    private void tryLater(String why) {
      if (pauseNs == FIRST_PAUSE_NS && process.isAlive()) {
        listener.refused(mgid, why);
      }
      int failedIn = epoch;
      process.schedule(
          pauseNs,
          () -> {
            if (failedIn == epoch) {
              advance();
            }
          });
      pauseNs = Math.min(2 * pauseNs, LONGEST_PAUSE_NS);
    }

    /** One bit at a time, as the SA refuses a leave that names a bit which it does not hold. */
    private void leave(int state) {
      Runnable then =
          () -> {
            isBusy = false;
            asked &= ~state;
            advance();
          };
      isBusy = true;
      sa.leave(mgid, state, then, why -> then.run());
    }
  }

  private final HostProcess process;
  private final SaClient sa;
  private final Gid broadcast;
  private final Listener listener;
  private final Map<Gid, Group> groups = new LinkedHashMap<>();

  /** The broadcast group is joined first, and the others are created on its terms. */
  private @Nullable Membership model;

  /** An answer to a request of an earlier epoch may be from an SA that has gone. */
  private int epoch;

  private boolean isSuspended = true;

  GroupMemberships(HostProcess process, SaClient sa, Gid broadcast, Listener listener) {
    this.process = process;
    this.sa = sa;
    this.broadcast = broadcast;
    this.listener = listener;
    process.onKill(() -> isSuspended = true);
    want(broadcast, JoinState.FULL);
  }

  boolean isInBroadcastGroup() {
    return model != null;
  }

  /** A full member may send too, so it needs no other state. */
  void want(Gid mgid, int state) {
    Group group = groups.computeIfAbsent(mgid, Group::new);
    if ((group.wanted & (state | JoinState.FULL)) == 0) {
      group.wanted |= state;
      group.advance();
    }
  }

  void leave(Gid mgid) {
    Group group = groups.get(mgid);
    if (group != null) {
      group.wanted = 0;
      group.confirmed = 0;
      listener.lost(mgid);
      group.advance();
    }
  }

  /** Treats every membership as lost, and sends the SA nothing until {@link #rejoin}. */
  void suspend() {
    epoch++;
    isSuspended = true;
    model = null;
    for (Group group : groups.values()) {
      group.confirmed = 0;
      listener.lost(group.mgid);
    }
  }

  void rejoin() {
    isSuspended = false;
    advanceAll();
  }

  private void advanceAll() {
    List.copyOf(groups.values()).forEach(Group::advance);
  }
}
