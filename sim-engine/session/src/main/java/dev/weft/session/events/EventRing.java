package dev.weft.session.events;

import com.lmax.disruptor.EventHandler;
import com.lmax.disruptor.LiteBlockingWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import dev.weft.management.event.Event;
import dev.weft.management.event.EventSink;
import dev.weft.management.event.Progress;
import dev.weft.simulator.fabric.link.WirePacket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one Disruptor ring by which all that happens leaves a fabric. Its slots are made once and
 * filled in place. Each consumer reads every slot in the same order, so making sentences, searching
 * them and writing packets cost the fabric's thread no time. A consumer that falls a whole ring
 * behind holds the fabric back, so nothing is dropped.
 */
public final class EventRing implements EventSink, AutoCloseable {
  private static final int SLOTS = 4096;
  private static final int PACKETS_AT_ONCE = SLOTS / 8;
  private static final int YIELDS_BEFORE_SLEEP = 100;
  private static final long SLEEP_NS = 50_000;

  /** Holds an event, a packet or else the progress of a stage. */
  private static final class Slot {
    @Nullable Event event;
    @Nullable WirePacket packet;
    String sourceOrStage = "";
    long timeNs;
    int done;
    int total;
  }

  private final Disruptor<Slot> disruptor =
      new Disruptor<>(
          Slot::new,
          SLOTS,
          EventRing::newThread,
          ProducerType.MULTI,
          new LiteBlockingWaitStrategy());
  private final RingBuffer<Slot> ring = disruptor.getRingBuffer();
  private final Semaphore started = new Semaphore(0);
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private final int consumerCount;
  private final boolean isProgressWanted;

  public EventRing(List<EventConsumer> consumers) {
    consumerCount = consumers.size();
    isProgressWanted = consumers.stream().anyMatch(Progress.class::isInstance);
    for (EventConsumer consumer : consumers) {
      consumer.attachTo(this);
      disruptor.handleEventsWith(new Handler(consumer));
    }
    disruptor.start();
  }

  @Override
  public void emit(long timeNs, String source, Event event) {
    long sequence = ring.next();
    fill(sequence, source, event, null).timeNs = timeNs;
    ring.publish(sequence);
  }

  @Override
  public void report(String stage, int done, int total) {
    if (!isProgressWanted) {
      return; // It would only wake the other consumers.
    }
    long sequence = ring.next();
    Slot slot = fill(sequence, stage, null, null);
    slot.done = done;
    slot.total = total;
    ring.publish(sequence);
  }

  /** Throws if a consumer has failed, so that a full disk ends a long capture at once. */
  public void publish(List<WirePacket> packets) {
    rethrowFailure();
    for (int from = 0; from < packets.size(); from += PACKETS_AT_ONCE) {
      int count = Math.min(PACKETS_AT_ONCE, packets.size() - from);
      long first = ring.next(count) - count + 1;
      for (int i = 0; i < count; i++) {
        fill(first + i, "", null, packets.get(from + i));
      }
      ring.publish(first, first + count - 1);
    }
  }

  /** Waits until every consumer has read all so far, and throws the first thing that one threw. */
  public void flush() {
    awaitConsumers();
    rethrowFailure();
  }

  @Override
  public void close() {
    awaitConsumers();
    // A consumer whose thread is only just starting would miss the halt.
    started.acquireUninterruptibly(consumerCount);
    started.release(consumerCount);
    disruptor.halt();
  }

  private static Thread newThread(Runnable consumer) {
    Thread thread = new Thread(consumer, "weft-events");
    thread.setDaemon(true);
    return thread;
  }

  private Slot fill(
      long sequence, String sourceOrStage, @Nullable Event event, @Nullable WirePacket packet) {
    Slot slot = ring.get(sequence);
    slot.sourceOrStage = sourceOrStage;
    slot.event = event;
    slot.packet = packet;
    return slot;
  }

  @SuppressWarnings("ThreadPriorityCheck") // A consumer is nearly always done within microseconds.
  private void awaitConsumers() {
    long last = ring.getCursor();
    for (int tries = 0; ring.getMinimumGatingSequence() < last; tries++) {
      if (tries < YIELDS_BEFORE_SLEEP) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(SLEEP_NS);
      }
    }
  }

  private void rethrowFailure() {
    Throwable thrown = failure.get();
    if (thrown instanceof IOException unwritten) {
      throw new UncheckedIOException(unwritten);
    } else if (thrown instanceof Error error) {
      throw error;
    } else if (thrown != null) {
      throw new IllegalStateException("a consumer of events failed", thrown);
    }
  }

  private final class Handler implements EventHandler<Slot> {
    private final EventConsumer consumer;

    Handler(EventConsumer consumer) {
      this.consumer = consumer;
    }

    @Override
    public void onStart() {
      started.release();
    }

    /** The thread must outlive a failure, or publishers would wait for ever on a full ring. */
    @Override
    public void onEvent(Slot slot, long sequence, boolean endOfBatch) {
      try {
        if (slot.event != null) {
          consumer.onEvent(slot.timeNs, slot.sourceOrStage, slot.event);
        } else if (slot.packet != null) {
          consumer.onPacket(slot.packet);
        } else if (consumer instanceof Progress progress) {
          progress.report(slot.sourceOrStage, slot.done, slot.total);
        }
      } catch (IOException | RuntimeException | Error e) {
        failure.compareAndSet(null, e);
      }
    }
  }
}
