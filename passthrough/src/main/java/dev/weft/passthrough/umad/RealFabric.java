package dev.weft.passthrough.umad;

import dev.weft.mad.sa.PortSetting;
import dev.weft.ring.Inbox;
import dev.weft.ring.Outbox;
import dev.weft.sm.Program;
import dev.weft.sm.RunObserver;
import dev.weft.sm.SmObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The fabric that this machine is cabled to. The thread that runs a program is its only thread. */
public final class RealFabric implements AutoCloseable {
  private final Inbox inbox = new Inbox();
  private final UmadPort port;
  private final WallClock clock;
  private final Outbox<RunObserver> outbox;
  private boolean stopped;

  /** Opens a port; see {@link UmadPort#open}. */
  public RealFabric(
      @Nullable String ca, int number, UmadPort.Access access, int threads, RunObserver observer) {
    port = UmadPort.open(ca, number, access, inbox::post);
    clock = new WallClock(inbox, threads);
    outbox = new Outbox<>(observer);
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
  public <T> T run(Program<T> program) {
    List<T> result = new ArrayList<>(1);
    program.start(
        port, clock, SmObserver.from(port.local().toString(), outbox::publish), result::add);
    while (result.isEmpty()) {
      if (stopped) {
        throw new CancellationException("stopped");
      }
      inbox.awaitAndDrain();
    }
    outbox.flush();
    return result.get(0);
  }

  /** Makes {@link #run} end. This alone may be called from another thread. */
  public void stop() {
    inbox.post(() -> stopped = true);
  }

  @Override
  public void close() {
    port.close();
    clock.close();
    outbox.close();
  }
}
