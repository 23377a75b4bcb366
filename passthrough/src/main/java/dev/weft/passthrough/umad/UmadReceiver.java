package dev.weft.passthrough.umad;

import dev.weft.management.mad.Mad;
import dev.weft.passthrough.Errno;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import jnr.ffi.Pointer;

/** The thread that waits in {@code umad_recv}, and passes each MAD on. */
final class UmadReceiver {
  /** Nothing interrupts the call, so this is how long closing can take. */
  private static final int POLL_MS = 100;

  /** A signal makes one call fail; a device that has gone makes all of them. */
  private static final int FAILURES_IN_A_ROW = 100;

  private final Libibumad umad;
  private final int fd;
  private final Consumer<Mad> onMad;
  private final IntConsumer onFailure;
  private final Pointer length = NativeLibraries.allocate(Integer.BYTES);
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private UmadBuffer buffer = new UmadBuffer(Mad.BYTES);
  private volatile boolean stopping;

  UmadReceiver(Libibumad umad, int fd, Consumer<Mad> onMad, IntConsumer onFailure) {
    this.umad = umad;
    this.fd = fd;
    this.onMad = onMad;
    this.onFailure = onFailure;
  }

  void start() {
    Thread thread = new Thread(this::run, "weft-umad");
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits for the thread to leave the library, but not for one that is stuck on a full ring. */
  void stop() {
    stopping = true;
    ended.completeOnTimeout(null, 10L * POLL_MS, TimeUnit.MILLISECONDS).join();
  }

  private void run() {
    int failures = 0;
    while (!stopping) {
      int result = receive();
      failures = result >= 0 || result == -Errno.ETIMEDOUT ? 0 : failures + 1;
      if (failures == FAILURES_IN_A_ROW) {
        onFailure.accept(-result);
        break;
      }
    }
    ended.complete(null);
  }

  private int receive() {
    length.putInt(0, buffer.capacity());
    int result = umad.umad_recv(fd, buffer.memory(), length, POLL_MS);
    if (result == -Errno.ENOSPC) {
      // The message is still queued, and the length is now the one that it needs.
      buffer = new UmadBuffer(Math.max(length.getInt(0), buffer.capacity()));
    } else if (result >= 0 && buffer.status() == 0) {
      // Timeout notices are dropped here. Not every library sends them, so we keep our own timers.
      onMad.accept(buffer.read(length.getInt(0)));
    }
    return result;
  }
}
