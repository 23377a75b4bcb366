package dev.weft.passthrough.attach;

import static java.util.Objects.requireNonNull;

import dev.weft.passthrough.EnvironmentException;
import dev.weft.passthrough.sysfs.SysfsAdapter;
import dev.weft.passthrough.sysfs.SysfsMirror;
import dev.weft.session.SimulatedSession;
import dev.weft.simulator.LiveFabric;
import dev.weft.simulator.kernel.LiveInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/** Serves the programs that are attached to a simulated fabric, on the engine's own thread. */
public final class AttachServer implements AutoCloseable {
  private static final long NS_PER_MS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long SPIN_NS = TimeUnit.MICROSECONDS.toNanos(50);

  private final Rendezvous rendezvous;
  private final Selector selector = Selector.open();
  private final ServerSocketChannel listener;
  private final Deadlines deadlines = new Deadlines(System::nanoTime);
  private final Queue<SelectionKey> ready = new ArrayDeque<>();
  private final Queue<Runnable> posted = new ConcurrentLinkedQueue<>();
  private volatile boolean isStopped;

  /** Spinning would use up the selector's own note of a wake-up. */
  private volatile boolean isWoken;

  private int lastTicket;

  /** Starts to listen. Programs that connect wait until the server {@linkplain #run runs}. */
  public AttachServer(Rendezvous rendezvous) throws IOException {
    this.rendezvous = rendezvous;
    try {
      listener = rendezvous.listen();
    } catch (EnvironmentException e) {
      selector.close();
      throw e;
    }
    listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
  }

  /**
   * Writes a host's sysfs tree before the run, which then keeps it up to date until the server is
   * closed.
   */
  public Path holdSysfs(SimulatedSession session, String host) {
    List<SysfsAdapter> adapters = hostsOf(session).adapters(host);
    try {
      return session
          .read(testbed -> rendezvous.sysfs().hold(adapters, new LiveFabric(testbed)))
          .join();
    } catch (CompletionException e) {
      throw SysfsLease.unwritable(String.valueOf(requireNonNull(e.getCause()).getMessage()));
    }
  }

  /** Serves a fabric until {@link #stop} is called. See {@link SimulatedSession#serve}. */
  public SimulatedSession.Ending run(SimulatedSession session, Runnable onceServed) {
    AttachHosts hosts = hostsOf(session);
    return session.serve(
        fabric ->
            new Clients(
                new ClientConnection.Shared(
                    fabric,
                    hosts,
                    deadlines,
                    new HashMap<>(),
                    new HashMap<>(),
                    rendezvous.sysfs(),
                    this::post)),
        onceServed);
  }

  /** Any thread may call this, before the run too. */
  public void stop() {
    isStopped = true;
    wakeUp();
  }

  @Override
  public void close() throws IOException {
    rendezvous.remove();
    for (SelectionKey key : selector.keys()) {
      key.channel().close();
    }
    selector.close();
  }

  private static AttachHosts hostsOf(SimulatedSession session) {
    return new AttachHosts(session.spec().topology(), session.vantage());
  }

  private void post(Runnable task) {
    posted.add(task);
    wakeUp();
  }

  private void wakeUp() {
    isWoken = true;
    selector.wakeup();
  }

  private final class Clients implements LiveInput {
    private final ClientConnection.Shared shared;
    private boolean wasLastWaitShort;

    Clients(ClientConnection.Shared shared) {
      this.shared = shared;
      refreshSysfsLater();
    }

    @Override
    public void await(long timeoutNs) {
      long waitNs = Math.min(timeoutNs, deadlines.untilNextNs());
      try {
        if (waitNs <= 0) {
          selector.selectNow(ready::add);
        } else {
          spinOrSleep(waitNs);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public boolean serve() {
      isWoken = false;
      deadlines.runDue();
      while (!posted.isEmpty()) {
        posted.remove().run();
      }
      while (!ready.isEmpty()) {
        SelectionKey key = ready.remove();
        if (key.attachment() instanceof ClientConnection client) {
          client.serve(key);
        } else {
          accept(key);
        }
      }
      return !isStopped;
    }

    @Override
    public void wake() {
      wakeUp();
    }

    private void refreshSysfsLater() {
      deadlines.after(
          SysfsMirror.REFRESH_MS * NS_PER_MS,
          () -> {
            shared.sysfs().refresh(shared.fabric());
            refreshSysfsLater();
          });
    }

    /** A busy tool's next MAD comes sooner than this thread could fall asleep and be woken. */
    private void spinOrSleep(long waitNs) throws IOException {
      long spinEndNs = System.nanoTime() + SPIN_NS;
      while (wasLastWaitShort && ready.isEmpty() && System.nanoTime() - spinEndNs < 0) {
        selector.selectNow(ready::add);
      }
      if (ready.isEmpty() && !isWoken) {
        selector.select(ready::add, (waitNs - 1) / NS_PER_MS + 1);
      }
      wasLastWaitShort = System.nanoTime() - spinEndNs < 0;
    }

    private void accept(SelectionKey listening) {
      try {
        SocketChannel channel = listener.accept();
        if (channel != null) {
          SelectionKey key =
              channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
          key.attach(
              new ClientConnection(
                  ++lastTicket & Integer.MAX_VALUE, new ClientSocket(key), shared));
        }
      } catch (IOException outOfDescriptors) {
        // The client stays in the queue until another has left.
        listening.interestOps(0);
        deadlines.after(100 * NS_PER_MS, () -> listening.interestOps(SelectionKey.OP_ACCEPT));
      }
    }
  }
}
