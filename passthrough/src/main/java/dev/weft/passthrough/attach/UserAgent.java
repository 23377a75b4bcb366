package dev.weft.passthrough.attach;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An agent that a program has registered. As in Linux, a response reaches the program only while
 * its request is waiting, and a request that waits in vain is sent again and finally handed back.
 */
final class UserAgent {
  /** Beyond this much in waiting requests, more are handed back unsent. */
  static final int MAX_WAITING_BYTES = 16 << 20;

  private record Waiting(UserMad request, Deadlines.Deadline deadline) {}

  private final int id;
  private final MadPort port;
  private final Deadlines deadlines;
  private final Consumer<ByteBuffer> program;
  private final Long2ObjectMap<Waiting> waiting = new Long2ObjectOpenHashMap<>();
  private long waitingBytes;

  UserAgent(int id, MadPort port, Deadlines deadlines, Consumer<ByteBuffer> program) {
    this.id = id;
    this.port = port;
    this.deadlines = deadlines;
    this.program = program;
    port.onResponse(this::answer);
  }

  /** A request with the class and id of one that is waiting is dropped, as Linux refuses it. */
  void send(UserMad request) {
    if (!request.mad().answersAnother() && waiting.containsKey(key(request.mad()))) {
      return;
    }
    if (request.timeoutMs() == 0 || request.mad().answersAnother()) {
      port.send(request.mad(), 0);
    } else if (waitingBytes > MAX_WAITING_BYTES) {
      program.accept(request.timeoutNotice());
    } else {
      attempt(request, request.retries());
    }
  }

  void deliver(Mad mad) {
    program.accept(UserMad.arrival(id, mad));
  }

  void cancelAll() {
    waiting.values().forEach(entry -> deadlines.cancel(entry.deadline));
  }

  private void attempt(UserMad request, long retriesLeft) {
    long timeoutNs = TimeUnit.MILLISECONDS.toNanos(request.timeoutMs());
    // libibmad waits for the notice just as long as it asked us to, and retries only if it comes.
    long waitNs = retriesLeft > 0 ? timeoutNs : timeoutNs - timeoutNs / 8;
    stopWaiting(request.mad());
    waiting.put(
        key(request.mad()),
        new Waiting(request, deadlines.after(waitNs, () -> expire(request, retriesLeft))));
    waitingBytes += request.mad().bytes().length;
    port.send(request.mad(), timeoutNs);
  }

  private void expire(UserMad request, long retriesLeft) {
    if (retriesLeft > 0) {
      attempt(request, retriesLeft - 1);
    } else {
      stopWaiting(request.mad());
      program.accept(request.timeoutNotice());
    }
  }

  private void answer(Mad response) {
    UserMad request = stopWaiting(response);
    if (request != null) {
      // The port took the top half of the id for itself, and OpenSM compares all of it.
      deliver(response.set(Mad.TRANSACTION_ID, request.mad().getLong(Mad.TRANSACTION_ID)));
    }
  }

  private @Nullable UserMad stopWaiting(Mad mad) {
    Waiting entry = waiting.remove(key(mad));
    if (entry == null) {
      return null;
    }
    deadlines.cancel(entry.deadline);
    waitingBytes -= entry.request.mad().bytes().length;
    return entry.request;
  }

  /** The class is the MAD's own, since programs send other classes than they registered. */
  private static long key(Mad mad) {
    return ((long) mad.get(Mad.CLASS) << Integer.SIZE)
        | Integer.toUnsignedLong(mad.get(Mad.TRANSACTION_ID));
  }
}
