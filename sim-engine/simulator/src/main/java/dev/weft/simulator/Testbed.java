package dev.weft.simulator;

import dev.weft.management.event.Event;
import dev.weft.management.event.EventSink;
import dev.weft.management.event.Note;
import dev.weft.management.mad.Mad;
import dev.weft.management.sm.SmObserver;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.Deadlocks;
import dev.weft.simulator.fabric.link.WirePacket;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.kernel.Engine;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.kernel.Scheduler;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** A simulated fabric as whoever stages faults in it sees it. For the engine's thread alone. */
public final class Testbed {
  private final Topology topology;
  private final Devices hardware;
  private final DataPlane plane;
  private final Scheduler source;
  private final SplittableRandom random;
  private final Map<Class<?>, Object> parts = new HashMap<>();
  private final Set<List<String>> deadlocks = new LinkedHashSet<>();
  private BiConsumer<List<String>, Set<Integer>> deadlockListener = (cycle, tags) -> {};
  private int activities;
  private BiConsumer<PortRef, Mad> setListener = (from, set) -> {};
  private final EventSink events;
  private final ManagerServices managers;

  private final Map<Integer, List<HostProcess>> processesByNode = new HashMap<>();
  private final Map<Integer, List<Runnable>> bootTasksByNode = new HashMap<>();
  private final List<Runnable> cleanUps = new ArrayList<>();
  private final Set<Runnable> changeListeners = new LinkedHashSet<>();
  private long lastEventNs;

  Testbed(Topology topology, long seed, Engine engine, EventSink events) {
    this.topology = topology;
    source = engine.newSoftwareSource();
    random = new SplittableRandom(seed).split();
    plane = new DataPlane(engine, this::noteDeadlock);
    hardware = new Devices(topology, seed, engine, plane, this::noteSet);
    this.events = events;
    managers = new ManagerServices(hardware, this::observerAt);
  }

  /** The nodes, and the cables as they were at the start. */
  public Topology topology() {
    return topology;
  }

  public Cabling cabling() {
    return hardware.cabling();
  }

  public ManagerServices managers() {
    return managers;
  }

  /** When the last event about the fabric happened, or 0. */
  public long lastEventNs() {
    return lastEventNs;
  }

  /** The links that are not Active at both ends, by the devices' own state. */
  public List<Link> inactiveLinks() {
    return hardware.inactiveLinks();
  }

  public Device device(int node) {
    return hardware.device(node);
  }

  public Port port(PortRef port) {
    return hardware.port(port);
  }

  /** Shows packets to a capture from now on. */
  public void watchWith(WirePacket.Tap tap) {
    plane.watchWith(tap);
  }

  /**
   * Shows each Set that a host sends from now on, even to itself, where no capture would see it.
   */
  public void watchSets(BiConsumer<PortRef, Mad> listener) {
    setListener = listener;
  }

  /** The queue pairs of an end port. */
  public Adapter adapter(PortRef endPort) {
    return hardware.adapter(endPort);
  }

  /** The one instance of something that lasts from step to step, such as the traffic. */
  public <T> T part(Class<T> kind, Function<Testbed, T> maker) {
    if (!parts.containsKey(kind)) {
      parts.put(kind, maker.apply(this));
    }
    return kind.cast(parts.get(kind));
  }

  /** The tester's own stream of random numbers. */
  public SplittableRandom random() {
    return random;
  }

  /** Each cycle of ports that has deadlocked. */
  public List<List<String>> deadlocks() {
    return List.copyOf(deadlocks);
  }

  /** Names who hears of a deadlock whenever it is found, with the tags of the stuck packets. */
  public void onDeadlock(BiConsumer<List<String>, Set<Integer>> listener) {
    deadlockListener = listener;
  }

  /** Keeps a run from ending until the returned action has been run. */
  public Runnable beginActivity() {
    activities++;
    return () -> activities--;
  }

  public boolean isBusy() {
    return activities > 0;
  }

  public void setPower(int node, boolean isOn) {
    Device device = device(node);
    if (device.isOn() == isOn) {
      return;
    }
    if (isOn) {
      device.powerOn();
      List.copyOf(bootTasksByNode.getOrDefault(node, List.of())).forEach(Runnable::run);
    } else {
      device.powerOff();
      processesByNode.getOrDefault(node, List.of()).forEach(HostProcess::kill);
      processesByNode.remove(node);
    }
    managers.followPower();
  }

  /** Starts a program that lasts until it is killed or its host loses power. */
  public HostProcess launch(PortRef endPort) {
    HostProcess process = probe(endPort);
    List<HostProcess> running =
        processesByNode.computeIfAbsent(endPort.node(), node -> new ArrayList<>());
    running.removeIf(other -> !other.isAlive());
    running.add(process);
    return process;
  }

  /** Starts a program now if its host is on, and afresh whenever the host is powered on. */
  public void startAtBoot(PortRef endPort, Consumer<HostProcess> program) {
    Runnable start = () -> program.accept(launch(endPort));
    bootTasksByNode.computeIfAbsent(endPort.node(), node -> new ArrayList<>()).add(start);
    if (device(endPort.node()).isOn()) {
      start.run();
    }
  }

  /** Names something to do when the simulation is closed, such as closing a file. */
  public void onClose(Runnable cleanUp) {
    cleanUps.add(cleanUp);
  }

  /** Starts a program of the tester's own, whose timers run whatever happens to its host. */
  public HostProcess probe(PortRef endPort) {
    return new HostProcess(hardware.openMadPort(endPort), hardware.clock(endPort));
  }

  public long nowNs() {
    return nowPs() / Picos.NANOSECOND;
  }

  public long nowPs() {
    return source.nowPs();
  }

  /** Tasks that are due at one time run in the order in which they were given. */
  public void after(long delayNs, Runnable task) {
    source.software(Math.multiplyExact(delayNs, Picos.NANOSECOND), task);
  }

  /**
   * Runs {@code listener} at each line of the timeline and each Set that a host sends, until the
   * returned action has been run. It is called in the midst of that work, so it may only set a
   * timer.
   */
  public Runnable onChange(Runnable listener) {
    changeListeners.add(listener);
    return () -> changeListeners.remove(listener);
  }

  public void emit(String from, Event event) {
    events.emit(nowNs(), from, event);
    if (event.isAboutTheFabric()) {
      lastEventNs = nowNs();
      tellOfChange();
    }
  }

  public void note(String from, String text) {
    emit(from, new Note(text, true));
  }

  public void announce(String from, String text) {
    emit(from, new Note(text, false));
  }

  /** Tells how far some long work has come. */
  public void report(String stage, int done, int total) {
    events.report(stage, done, total);
  }

  public SmObserver observerAt(PortRef port) {
    return new SmObserver() {
      @Override
      public void report(String stage, int done, int total) {
        events.report(stage, done, total);
      }

      @Override
      public void emit(Event event) {
        Testbed.this.emit(topology.name(port), event);
      }
    };
  }

  void cleanUp() {
    cleanUps.forEach(Runnable::run);
  }

  Devices hardware() {
    return hardware;
  }

  private void noteSet(PortRef from, Mad set) {
    setListener.accept(from, set);
    tellOfChange();
  }

  private void tellOfChange() {
    changeListeners.forEach(Runnable::run);
  }

  private void noteDeadlock(Deadlocks.Deadlock deadlock) {
    List<String> ports =
        deadlock.cycle().stream()
            .map(stop -> topology.name(stop.port()) + " VL" + stop.virtualLane())
            .toList();
    if (deadlocks.add(ports)) {
      note("fabric", "credit deadlock: " + String.join(" -> ", ports) + " -> " + ports.get(0));
    }
    deadlockListener.accept(ports, deadlock.tags());
  }
}
