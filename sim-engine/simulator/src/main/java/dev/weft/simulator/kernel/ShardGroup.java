package dev.weft.simulator.kernel;

import com.lmax.disruptor.Sequence;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Several shards that advance together in windows. Nothing crosses between shards within a window,
 * so each can run one without hearing from the others. Software runs between windows, on the
 * engine's thread, which also runs the first shard.
 */
final class ShardGroup implements AutoCloseable {
  private static final long DISMISSED = Long.MAX_VALUE;
  private static final int SPINS = 1 << 8;
  private static final int YIELDS = 1 << 12;
  private static final long NAP_NS = 100_000;

  private static final class Member extends Padded {
    final Shard shard;
    final ShardMailbox mailbox;

    /** The last window in which it has run and sent everything. */
    final Sequence sent = new Sequence(0);

    /** The last window after which it has also taken in everything, and stands still. */
    final Sequence settled = new Sequence(0);

    @Nullable Throwable failure;

    Member(Shard shard, ShardMailbox mailbox) {
      this.shard = shard;
      this.mailbox = mailbox;
    }
  }

  private final Shard[] shards;
  private final Member[] members;
  private final Shard software;
  private final long windowPs;
  private final Sequence opened = new Sequence(0);
  private long windowEndPs;
  private long windows;

  ShardGroup(DeviceGroups groups, int size, long windowPs) {
    this.windowPs = windowPs;
    shards = IntStream.range(0, size).mapToObj(Shard::new).toArray(Shard[]::new);
    software = new Shard(size);
    groups.regroup(List.of(shards), software);
    List<ShardMailbox> mailboxes = ShardMailbox.connect(List.of(shards));
    members = new Member[size];
    Arrays.setAll(members, i -> new Member(shards[i], mailboxes.get(i)));
    for (int i = 1; i < size; i++) {
      Member member = members[i];
      Thread thread = new Thread(() -> follow(member), "weft-shard-" + i);
      thread.setDaemon(true);
      thread.start();
    }
  }

  int size() {
    return shards.length;
  }

  long windows() {
    return windows;
  }

  long work() {
    return Arrays.stream(shards).mapToLong(shard -> shard.work).sum();
  }

  /** Runs one window or one of software's entries, or returns false if nothing is left. */
  boolean step() {
    long startPs = Shard.NEVER;
    for (Shard shard : shards) {
      startPs = Math.min(startPs, shard.firstTimePs());
    }
    long softwarePs = software.firstTimePs();
    if (softwarePs < startPs) {
      setTime(softwarePs);
      return software.step(Shard.NEVER);
    }
    if (startPs == Shard.NEVER) {
      return false;
    }
    long lastPs = startPs - startPs % windowPs + windowPs - 1;
    runWindow(Math.min(lastPs, softwarePs) + 1);
    return true;
  }

  @Override
  public void close() {
    opened.set(DISMISSED);
  }

  private void setTime(long nowPs) {
    for (Shard shard : shards) {
      shard.nowPs = nowPs;
    }
  }

  private void runWindow(long endPs) {
    windowEndPs = endPs;
    opened.set(++windows);
    work(members[0], windows);
    for (Member member : members) {
      await(member.settled, windows, null);
    }
    for (Member member : members) {
      if (member.failure != null) {
        String message = "shard " + member.shard.index + " failed: " + member.failure;
        throw new IllegalStateException(message, member.failure);
      }
    }
    // Only now, since a failed shard stops early, and its entries would be left in the past.
    for (Member member : members) {
      member.mailbox.handOverTo(software);
      software.nowPs = Math.max(software.nowPs, member.shard.nowPs);
    }
  }

  private void follow(Member member) {
    for (long window = 1; await(opened, window, null) != DISMISSED; window++) {
      work(member, window);
    }
  }

  private void work(Member member, long window) {
    try {
      member.mailbox.runWindow(windowEndPs);
    } catch (RuntimeException | Error e) {
      member.failure = e;
    }
    member.sent.set(window);
    for (Member other : members) {
      await(other.sent, window, member.mailbox);
    }
    member.mailbox.drain();
    member.settled.set(window);
  }

  /** Waits less and less eagerly, so that more threads than cores still get on. */
  @SuppressWarnings("ThreadPriorityCheck")
  private static long await(Sequence sequence, long wanted, @Nullable ShardMailbox toDrain) {
    for (long tries = 0; sequence.get() < wanted; tries++) {
      if (toDrain != null) {
        toDrain.drain();
      }
      if (tries < SPINS) {
        Thread.onSpinWait();
      } else if (tries < SPINS + YIELDS) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(NAP_NS);
      }
    }
    return sequence.get();
  }
}
