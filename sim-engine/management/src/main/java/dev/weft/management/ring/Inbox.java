package dev.weft.management.ring;

import static java.util.Objects.requireNonNull;

import com.lmax.disruptor.AlertException;
import com.lmax.disruptor.BlockingWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import com.lmax.disruptor.SequenceBarrier;
import com.lmax.disruptor.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The ring by which other threads hand tasks to the one thread that drains it. That thread must not
 * post to it: it would wait for ever on a full ring.
 */
public final class Inbox {
  private static final int SIZE = 1024;

  private static final class Slot {
    @Nullable Runnable task;
  }

  private final RingBuffer<Slot> ring =
      RingBuffer.createMultiProducer(Slot::new, SIZE, new BlockingWaitStrategy());
  private final SequenceBarrier barrier = ring.newBarrier();
  private final Sequence drained = new Sequence();

  private volatile Runnable doorbell = () -> {};

  public Inbox() {
    ring.addGatingSequences(drained);
  }

  public void post(Runnable task) {
    ring.publishEvent((slot, sequence, posted) -> slot.task = posted, task);
    doorbell.run();
  }

  /** Names what wakes the draining thread, if it sleeps elsewhere than in this inbox. */
  public void onPost(Runnable wake) {
    doorbell = wake;
  }

  /** Runs the tasks that there are, if any. */
  public void drain() {
    if (ring.isAvailable(drained.get() + 1)) {
      awaitAndDrain();
    }
  }

  /** Sleeps until there is a task, then runs all that there are. */
  public void awaitAndDrain() {
    long next = drained.get() + 1;
    for (long last = awaitPublished(next); next <= last; next++) {
      Runnable task = requireNonNull(ring.get(next).task);
      ring.get(next).task = null; // Or the ring would keep what the task refers to alive.

      drained.set(next);
      task.run();
    }
  }

  private long awaitPublished(long sequence) {
    try {
      return barrier.waitFor(sequence);
    } catch (AlertException | InterruptedException | TimeoutException e) {
      throw new IllegalStateException("the inbox's thread was disturbed", e);
    }
  }
}
