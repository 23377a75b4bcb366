package dev.weft.management.mad;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests in order with a bounded number outstanding, matches responses to them, and retries
 * those that go unanswered. It allocates nothing for a request.
 */
public final class Transactions {
  /**
   * How hard to press a fabric.
   *
   * @param window the most requests that are being sent at once
   * @param timeoutNs how long an attempt may go unanswered before the next is sent
   * @param retries attempts after the first; raised to the most once the fabric is seen to lose
   *     MADs
   * @param patienceNs how long a request waits in all, at the least. After its last attempt has
   *     timed out, it waits outside the window.
   */
  public record Limits(int window, long timeoutNs, int retries, long patienceNs) {
    public static final int MAX_WINDOW = 256;
    public static final int MAX_RETRIES = (1 << ATTEMPT_BITS) - 1;

    /** The RespTimeValue of real switches is 19, which is 2.1 s. */
    private static final long RESPONSE_TIME_NS = 4096L << 19;

    public Limits {
      if (window < 1 || window > MAX_WINDOW || retries < 0 || retries > MAX_RETRIES) {
        throw new IllegalArgumentException("window " + window + ", retries " + retries);
      }
    }

    /** A request ends when its last attempt times out. */
    public Limits(int window, long timeoutNs, int retries) {
      this(window, timeoutNs, retries, (retries + 1) * timeoutNs);
    }

    /** Even the last retry gets all the time that a real device may take to answer. */
    public Limits allowingForSlowDevices() {
      return new Limits(window, timeoutNs, retries, retries * timeoutNs + RESPONSE_TIME_NS);
    }

    /** For whoever must give a result soon, even if a slow device then counts as silent. */
    public Limits impatient() {
      return new Limits(window, timeoutNs, retries);
    }

    public Limits withWindow(int other) {
      return new Limits(other, timeoutNs, retries, patienceNs);
    }
  }

  // A transaction id is serial and attempt, in the 32 bits that Linux leaves alone. Attempts differ
  // because Linux refuses an id that is still pending, yet an answer to any of them will do.
  private static final int ATTEMPT_BITS = 4;
  private static final int SERIAL_MASK = (1 << (SharedPort.ID_BITS - ATTEMPT_BITS)) - 1;

  /**
   * Serials keep pace with the clock, so one returns only after 34 s. No late answer is then taken
   * for another request's, not even by the next user of the port.
   */
  private static final long SERIAL_NS = 1024;

  private static final class Slot {
    final Mad mad = new Mad();
    @Nullable Request request;
    boolean isInWindow;
    int serial;
    int attempt;
    long deadlineNs;
    long patienceEndsNs;
  }

  private record Batch<T>(Iterator<T> items, Consumer<T> job, Runnable then) {
    void startNext() {
      job.accept(items.next());
    }
  }

  private final MadPort port;
  private final Clock clock;
  private final Limits limits;
  private final List<Slot> slots = new ArrayList<>();
  private final ArrayDeque<Slot> free = new ArrayDeque<>();
  private final Queue<Request> waiting = new ArrayDeque<>();
  private final Runnable expire = this::expire;
  private @Nullable Batch<?> batch;
  private int inWindow;
  private long lastSerial;
  private boolean timerPending;
  private boolean isLossy;

  private long sent;
  private long mishaps;

  public Transactions(MadPort port, Clock clock, Limits limits) {
    this.port = port;
    this.clock = clock;
    this.limits = limits;
    port.onResponse(this::receive);
  }

  public void submit(Request request) {
    if (inWindow < limits.window() && waiting.isEmpty()) {
      start(request);
    } else {
      waiting.add(request);
      fillWindow();
    }
  }

  /**
   * Starts the job of one item after another, each when the window has room that earlier jobs leave
   * unused. Runs {@code then} once every request, and every request that those led to, has ended.
   */
  public <T> void forEach(Iterable<T> items, Consumer<T> job, Runnable then) {
    if (batch != null) {
      throw new IllegalStateException("another batch is still running");
    }
    batch = new Batch<>(items.iterator(), job, then);
    advance();
  }

  /** Drops all requests and the batch, without callbacks. Returns whether any was in flight. */
  public boolean cancel() {
    boolean wasBusy = free.size() < slots.size();
    waiting.clear();
    batch = null;
    for (Slot slot : slots) {
      if (slot.request != null) {
        release(slot);
      }
    }
    return wasBusy;
  }

  /** The number of MADs sent, retries included. */
  public long sent() {
    return sent;
  }

  /** How often a MAD was seen to be lost or late, and a Set to go unanswered. */
  public long mishaps() {
    return mishaps;
  }

  private void fillWindow() {
    while (inWindow < limits.window() && !waiting.isEmpty()) {
      start(waiting.remove());
    }
  }

  private void start(Request request) {
    long nowNs = clock.nowNs();
    Slot slot = free.isEmpty() ? newSlot() : free.pop();
    inWindow++;
    assert slot.request == null && !slot.isInWindow : "a free slot was still in use";
    lastSerial = Math.max(lastSerial + 1, nowNs / SERIAL_NS);
    slot.request = request;
    slot.isInWindow = true;
    slot.serial = (int) lastSerial & SERIAL_MASK;
    slot.attempt = 0;
    slot.patienceEndsNs = nowNs + limits.patienceNs();
    request.write(slot.mad.clear());
    transmit(slot, nowNs);
  }

  private Slot newSlot() {
    Slot slot = new Slot();
    slots.add(slot);
    return slot;
  }

  /** The port discards an answer once its attempt has timed out there, so it is told the most. */
  private void transmit(Slot slot, long nowNs) {
    slot.mad.set(Mad.TRANSACTION_ID, (slot.serial << ATTEMPT_BITS) | slot.attempt);
    slot.deadlineNs = nowNs + limits.timeoutNs();
    sent++;
    port.send(slot.mad, limits.patienceNs());
    if (!timerPending) {
      timerPending = true;
      clock.schedule(limits.timeoutNs(), expire);
    }
  }

  private void receive(Mad response) {
    int id = response.get(Mad.TRANSACTION_ID);
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      Request request = slot.request;
      if (request != null && slot.serial == id >>> ATTEMPT_BITS) {
        // Silence on a sound fabric means a dead node, but here it may be no more than bad luck. A
        // late answer to the first attempt shows only a slow device, which retries make slower.
        isLossy |= (id & Limits.MAX_RETRIES) != 0;
        mishaps += slot.attempt > 0 ? 1 : 0;
        release(slot);
        request.onResponse(response);
        advance();
        return;
      }
    }
    mishaps++;
  }

  /**
   * One timer serves all slots. It is never cancelled, so it is set no further ahead than the
   * deadline of a request that is yet to come.
   */
  private void expire() {
    long nowNs = clock.nowNs();
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      Request request = slot.request;
      if (request != null && slot.deadlineNs <= nowNs) {
        retryOrEnd(slot, request, nowNs);
      }
    }
    advance();
    long earliestNs = clock.nowNs() + limits.timeoutNs();
    for (Slot slot : slots) {
      if (slot.request != null) {
        earliestNs = Math.min(earliestNs, slot.deadlineNs);
      }
    }
    timerPending = free.size() < slots.size();
    if (timerPending) {
      clock.schedule(Math.max(0, earliestNs - clock.nowNs()), expire);
    }
  }

  private void retryOrEnd(Slot slot, Request request, long nowNs) {
    if (slot.isInWindow && slot.attempt < (isLossy ? Limits.MAX_RETRIES : limits.retries())) {
      slot.attempt++;
      transmit(slot, nowNs);
    } else if (nowNs < slot.patienceEndsNs) {
      leaveWindow(slot);
      slot.deadlineNs = slot.patienceEndsNs;
    } else {
      // It may yet arrive, and the port will not pass on the answer that would tell.
      mishaps += slot.mad.get(Mad.METHOD) == Mad.SET ? 1 : 0;
      release(slot);
      request.onTimeout();
    }
  }

  private void leaveWindow(Slot slot) {
    if (slot.isInWindow) {
      slot.isInWindow = false;
      inWindow--;
    }
  }

  private void release(Slot slot) {
    assert slot.request != null : "a request ended twice";
    leaveWindow(slot);
    slot.request = null;
    free.push(slot);
  }

  private void advance() {
    fillWindow();
    assert inWindow >= 0 && inWindow <= limits.window() : inWindow + " requests in the window";
    assert waiting.isEmpty() || inWindow == limits.window() : "a request waits needlessly";
    Batch<?> current = batch;
    if (current == null) {
      return;
    }
    while (inWindow < limits.window() && current.items.hasNext()) {
      current.startNext();
    }
    if (free.size() == slots.size()) {
      assert inWindow == 0 && !current.items.hasNext() : "a batch ended early";
      batch = null;
      current.then.run();
    }
  }
}
