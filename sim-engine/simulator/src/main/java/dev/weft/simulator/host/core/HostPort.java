package dev.weft.simulator.host.core;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.host.cm.ConnectionManager;
import dev.weft.simulator.host.cm.PortAddress;
import dev.weft.simulator.host.cm.SaClient;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.host.mad.MadStack;
import dev.weft.simulator.verbs.Adapter;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The software of one end port: its MAD layer, verbs, SA client and connection manager. Each starts
 * on first use. The last two die with the adapter's power, and fail what was under way, so do not
 * keep them across a reboot.
 */
public final class HostPort {
  /** A driver that is started again when it is next needed after a loss of power. */
  private final class Restartable<T> {
    private @Nullable HostProcess process;
    private @Nullable T driver;

    T get(Function<HostProcess, T> start) {
      if (driver == null || process == null || !process.isAlive()) {
        process = launch();
        driver = start.apply(process);
      }
      return driver;
    }
  }

  private final HostContext context;
  private final Port port;
  private final Clock clock;
  private final ProcessTable processes;
  private final Consumer<Mad> onSet;
  private final Restartable<SaClient> sa = new Restartable<>();
  private final Restartable<ConnectionManager> cm = new Restartable<>();
  private final Restartable<BroadcastMember> member = new Restartable<>();
  private @Nullable MadStack madStack;
  private @Nullable Adapter adapter;

  /** {@code onSet} runs for each Set that leaves the port. */
  public HostPort(
      HostContext context, Port port, Clock clock, ProcessTable processes, Consumer<Mad> onSet) {
    this.context = context;
    this.port = port;
    this.clock = clock;
    this.processes = processes;
    this.onSet = onSet;
  }

  public Port port() {
    return port;
  }

  boolean isLent() {
    return processes.isLent();
  }

  /** The port's GID as it stands, with the prefix that its manager gave it. */
  public Gid gid() {
    return new PortAddress(port).gid();
  }

  /** The port's queue pairs and registered memory. */
  public Adapter adapter() {
    adapter = adapter == null ? new Adapter(port) : adapter;
    return adapter;
  }

  public SaClient sa() {
    return sa.get(process -> new SaClient(process, new PortAddress(port)));
  }

  public ConnectionManager cm() {
    return cm.get(process -> new ConnectionManager(process, adapter(), this::startCmOf));
  }

  /** Joins the default partition's broadcast group, and stays in it until the power goes. */
  public void joinBroadcast() {
    member.get(process -> new BroadcastMember(process, sa())).join();
  }

  /** Starts a program that outlives a loss of power, such as an expectation's query. */
  public HostProcess probe() {
    return new HostProcess(madStack().open(), clock);
  }

  MadStack madStack() {
    madStack = madStack == null ? new MadStack(port, clock, onSet) : madStack;
    return madStack;
  }

  /** Starts a program that lasts until it is killed or its adapter loses power. */
  public HostProcess launch() {
    HostProcess process = probe();
    processes.running.removeIf(other -> !other.isAlive());
    processes.running.add(process);
    return process;
  }

  /** Starts a program now if the adapter is on, and afresh whenever it is powered on. */
  public void startAtBoot(Consumer<HostProcess> program) {
    Runnable start = () -> program.accept(launch());
    processes.bootTasks.add(start);
    if (port.device().isOn()) {
      start.run();
    }
  }

  /**
   * A real host's CM always runs. Starting a peer's just before its first message looks the same.
   */
  private void startCmOf(Gid peer) {
    context
        .portOf(peer)
        .filter(far -> far.port() != 0)
        .ifPresent(far -> context.hostPort(far).cm().claimMessages());
  }
}
