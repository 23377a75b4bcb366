package dev.weft.simulator.host.core;

import dev.weft.management.event.Event;
import dev.weft.management.event.EventSink;
import dev.weft.management.event.Progress;
import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.fabric.TrainPlanner;
import dev.weft.simulator.kernel.Engine;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.topology.EndPort;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * What host software and workloads see of the simulation: its clock, its timeline and its end
 * ports. For the engine's thread alone.
 */
public abstract class HostContext implements Progress {
  private final Topology topology;
  private final Scheduler scheduler;
  private final SplittableRandom random;
  private final EventSink events;
  private final Set<Runnable> changeListeners = new LinkedHashSet<>();
  private final Long2ObjectMap<PortRef> portsByGuid = new Long2ObjectOpenHashMap<>();
  private int activities;
  private @Nullable Countdown watched;
  private long lastEventNs;

  protected HostContext(Topology topology, long seed, Engine engine, EventSink events) {
    this.topology = topology;
    this.events = events;
    scheduler = engine.newSoftwareScheduler();
    random = new SplittableRandom(seed).split();
  }

  public abstract HostPort hostPort(PortRef endPort);

  public abstract TrainPlanner trains();

  /** Why no simulated program can run on a port, if a Linux guest has it. */
  public Optional<String> takenByGuest(PortRef endPort) {
    return hostPort(endPort).isLent()
        ? Optional.of(topology.node(endPort).host() + " runs a Linux guest")
        : Optional.empty();
  }

  /** The nodes, and the cables as they were at the start. */
  public Topology topology() {
    return topology;
  }

  /** The workloads' own random numbers. Each device has another stream. */
  public SplittableRandom random() {
    return random;
  }

  public long nowNs() {
    return nowPs() / Picos.NANOSECOND;
  }

  public long nowPs() {
    return scheduler.nowPs();
  }

  /** Tasks that are due at one time run in the order in which they were given. */
  public void after(long delayNs, Runnable task) {
    scheduler.software(Math.multiplyExact(delayNs, Picos.NANOSECOND), task);
  }

  public void afterPs(long delayPs, Runnable task) {
    scheduler.software(delayPs, task);
  }

  /**
   * Keeps a run from ending until the returned action has been run. Meanwhile all data travels as
   * single packets.
   */
  public Runnable beginActivity() {
    return beginActivity(Optional.of(TrainPlanner.Need.PACKETS));
  }

  /** The same for work that allows trains. Without a need here, it states its needs as it goes. */
  public Runnable beginActivity(Optional<TrainPlanner.Need> need) {
    activities++;
    Runnable endWorkload = trains().addWorkload();
    Optional<Runnable> endNeed = need.map(trains()::require);
    Optional<Countdown> group = Optional.ofNullable(watched);
    group.ifPresent(all -> all.add(1));
    return () -> {
      activities--;
      endNeed.ifPresent(Runnable::run);
      endWorkload.run();
      group.ifPresent(Countdown::endOne);
    };
  }

  /** Runs {@code begin}, and {@code then} once the activities that it has begun are over. */
  public void awaitActivitiesOf(Runnable begin, Runnable then) {
    Countdown group = new Countdown();
    watched = group;
    try {
      begin.run();
    } finally {
      watched = null;
    }
    group.whenZero(then);
  }

  public boolean isBusy() {
    assert activities >= 0 : "an activity ended twice";
    return activities > 0;
  }

  public void emit(String source, Event event) {
    events.emit(nowNs(), source, event);
    if (event.isAboutTheFabric()) {
      lastEventNs = nowNs();
      notifyChange();
    }
  }

  public void emit(PortRef source, Event event) {
    emit(topology.name(source), event);
  }

  /** When the last event about the fabric happened, or 0. */
  public long lastEventNs() {
    return lastEventNs;
  }

  @Override
  public void report(String stage, int done, int total) {
    events.report(stage, done, total);
  }

  /**
   * Runs {@code listener} at each event and at each Set that a host sends, until the returned
   * action has been run. The sender is in the middle of its work, so the listener may only set a
   * timer.
   */
  public Runnable onChange(Runnable listener) {
    changeListeners.add(listener);
    return () -> changeListeners.remove(listener);
  }

  /**
   * The name of the port with this GID, or else the GID. No real driver knows it, so it is for
   * events and reports.
   */
  public String nameOf(Gid gid) {
    return portOf(gid).map(topology::name).orElseGet(gid::toString);
  }

  protected void notifyChange() {
    if (!changeListeners.isEmpty()) {
      changeListeners.forEach(Runnable::run);
    }
  }

  Optional<PortRef> portOf(Gid gid) {
    if (portsByGuid.isEmpty()) {
      for (int node = 0; node < topology.nodes().size(); node++) {
        for (EndPort end : topology.nodes().get(node).endPorts()) {
          portsByGuid.put(end.guid(), new PortRef(node, end.number()));
        }
      }
    }
    return Optional.ofNullable(portsByGuid.get(gid.guid()));
  }
}
