package dev.weft.passthrough.umad;

import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.ring.Inbox;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.sm.SmObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The fabric that this machine is cabled to. The thread that runs a program is its only thread. */
public final class RealFabric implements AutoCloseable {
  private final Inbox inbox = new Inbox();
  private final UmadPort port;
  private final WallClock clock;

  private boolean stopped;

  /** Opens a port; see {@link UmadPort#open}. */
  public RealFabric(@Nullable String ca, int number, UmadPort.Access access, int threads) {
    port = UmadPort.open(ca, number, access, inbox::post);
    clock = new WallClock(inbox, threads);
  }

  public LocalPort localPort() {
    return port.local();
  }

  /** See {@link UmadPort#probeSetting}. */
  public PortSetting probeSetting() {
    return port.probeSetting();
  }

  /**
   * Runs management logic until it gives its result.
   *
   * @throws CancellationException if it is stopped first
   */
  public <T> T run(ManagementProgram<T> program, SmObserver observer) {
    List<T> result = new ArrayList<>(1);
    program.start(port, clock, observer, result::add);
    while (result.isEmpty()) {
      if (stopped) {
        throw new CancellationException("stopped");
      }
      inbox.awaitAndDrain();
    }

    return result.get(0);
  }

  /** For another thread: runs a program beside the one that is running, on a share of its port. */
  public <T> T runBeside(ManagementProgram<T> program, MadPort share, SmObserver observer) {
    CompletableFuture<T> result = new CompletableFuture<>();
    inbox.post(() -> program.start(share, clock, observer, result::complete));
    return result.join();
  }

  public long nowNs() {
    return clock.nowNs();
  }

  /** Makes {@link #run} end. Any thread may call this. */
  public void stop() {
    inbox.post(() -> stopped = true);
  }

  @Override
  public void close() {
    port.close();
    clock.close();
  }
}
