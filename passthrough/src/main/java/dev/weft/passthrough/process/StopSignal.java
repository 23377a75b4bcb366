package dev.weft.passthrough.process;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While this is open, a fatal signal first lets the command close what it holds. */
public final class StopSignal implements AutoCloseable {
  private static final long GRACE_SECONDS = 5;

  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  private volatile int status;

  /**
   * Calls {@code stop} on SIGINT, SIGTERM or SIGHUP.
   *
   * @param isNormalEnd whether the exit status is then the command's own, rather than 128 plus the
   *     signal
   */
  public StopSignal(Runnable stop, boolean isNormalEnd) {
    Runnable onShutdown =
        () -> {
          if (!closed.isDone()) {
            stop.run();
            if (closed.completeOnTimeout(false, GRACE_SECONDS, TimeUnit.SECONDS).join()
                && isNormalEnd) {
              Runtime.getRuntime().halt(status);
            }
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(onShutdown, "weft-stop"));
  }

  /** Gives the command's own exit status, which is 0 until then, and returns it. */
  public int endWith(int exitStatus) {
    status = exitStatus;
    return exitStatus;
  }

  @Override
  public void close() {
    closed.complete(true);
  }
}
