package dev.weft.simulator.kernel;

import static java.util.Objects.requireNonNull;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One shard's ends of the rings by which entries cross between shards: one for each direction. */
final class ShardMailbox extends Padded {
  private static final int RING_SIZE = 1 << 11;

  private static final class Slot {
    @Nullable CalendarEntry entry;
  }

  private static final class Ring extends Padded {
    final RingBuffer<Slot> slots =
        RingBuffer.createSingleProducer(Slot::new, RING_SIZE, new BusySpinWaitStrategy());
    final Sequence taken = new Sequence();
    long claimed = RingBuffer.INITIAL_CURSOR_VALUE;

    Ring() {
      slots.addGatingSequences(taken);
    }
  }

  private final Shard shard;
  private final Ring[] outgoing;
  private final Ring[] incoming;

  /** Entries for software wait here, since no thread would drain a ring for them. */
  private final List<CalendarEntry> forSoftware = new ArrayList<>();

  private long windowEndPs;

  private ShardMailbox(Shard shard, int shards) {
    this.shard = shard;
    outgoing = new Ring[shards];
    incoming = new Ring[shards];
  }

  /** A mailbox for each shard, whose indexes must be their places in the list. */
  static List<ShardMailbox> connect(List<Shard> shards) {
    List<ShardMailbox> mailboxes =
        shards.stream().map(shard -> new ShardMailbox(shard, shards.size())).toList();
    for (ShardMailbox from : mailboxes) {
      for (ShardMailbox to : mailboxes) {
        Ring ring = new Ring();
        from.outgoing[to.shard.index] = ring;
        to.incoming[from.shard.index] = ring;
      }
    }
    return mailboxes;
  }

  /** Runs the shard's entries before a time that nothing from the other shards can precede. */
  void runWindow(long endPs) {
    windowEndPs = endPs;
    shard.mailbox = this;
    while (shard.step(endPs)) {}
    publish();
    shard.mailbox = null;
  }

  @SuppressWarnings("ThreadPriorityCheck") // There may be more shards than cores.
  void send(CalendarEntry entry, int destination) {
    if (entry.timePs < windowEndPs) {
      throw new IllegalStateException("an entry for another shard is due within this window");
    }
    if (destination == outgoing.length) {
      forSoftware.add(entry);
      return;
    }
    Ring ring = outgoing[destination];
    while (!ring.slots.hasAvailableCapacity(1)) {
      // The reader may itself be waiting for room in a ring towards this shard.
      publish();
      drain();
      Thread.yield();
    }

    ring.claimed = ring.slots.next();
    ring.slots.get(ring.claimed).entry = entry;
  }

  /** Moves what has arrived into the calendar. All of it is due after the present window. */
  void drain() {
    for (Ring ring : incoming) {
      long last = ring.slots.getCursor();
      long next = ring.taken.get() + 1;
      if (next <= last) {
        for (; next <= last; next++) {
          shard.add(requireNonNull(ring.slots.get(next).entry));
        }
        ring.taken.set(last);
      }
    }
  }

  void handOverTo(Shard software) {
    if (!forSoftware.isEmpty()) {
      forSoftware.forEach(software::add);
      forSoftware.clear();
    }
  }

  private void publish() {
    for (Ring ring : outgoing) {
      ring.slots.publish(ring.claimed);
    }
  }
}
