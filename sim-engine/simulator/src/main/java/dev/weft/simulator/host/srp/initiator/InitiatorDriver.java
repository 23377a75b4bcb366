package dev.weft.simulator.host.srp.initiator;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.smp.PortState;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpConnector;
import dev.weft.management.srp.SrpInitiator;
import dev.weft.management.srp.SrpMapping;
import dev.weft.management.srp.SrpTarget;
import dev.weft.management.srp.TargetOption;
import dev.weft.management.srp.TargetSearch;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.simulator.host.cm.DisconnectReason;
import dev.weft.simulator.host.core.Countdown;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.core.HostPort;
import dev.weft.simulator.host.mad.DelayLine;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The initiator of one host: the connections of all its ports, and the volumes behind them. */
public final class InitiatorDriver implements SrpInitiator {
  final HostContext context;
  final RecoverySettings recovery;

  /** When a connection that has become busy is first looked at. */
  final DelayLine polls;

  private final Map<PortName, PortRef> ports = new LinkedHashMap<>();
  private final List<SrpSession> sessions = new ArrayList<>();
  private final Map<PortRef, List<AddTarget>> targetsByPort = new HashMap<>();
  private final Map<PortRef, HostProcess> processes = new HashMap<>();
  private final Map<PortRef, Queue<Runnable>> additions = new HashMap<>();
  private final Map<String, Multipath> byUnitName = new HashMap<>();
  private final Map<String, Multipath> byVolume = new HashMap<>();
  private final Countdown jobs = new Countdown();
  private final Map<Map<TargetOption, Long>, InitiatorLimits> limitsByOptions = new HashMap<>();

  private @Nullable TargetWatcher watcher;
  private int added;
  private boolean hasBegun;

  public InitiatorDriver(HostContext context, List<PortRef> ports, RecoverySettings recovery) {
    this.context = context;
    ports.forEach(port -> this.ports.put(nameOf(port), port));
    this.recovery = recovery;
    polls =
        new DelayLine(
            context.hostPort(ports.get(0)).probe(),
            Math.min(recovery.polling().toNanos(), recovery.commandTimeout().toNanos()));
  }

  public PortName nameOf(PortRef port) {
    Node node = context.topology().node(port);
    return new PortName(node.host(), node.hca(), port.port());
  }

  public PortRef portNamed(PortName name) {
    return requireNonNull(ports.get(name));
  }

  public SrpConnector connector() {
    return new SrpConnector(this, port -> context.topology().name(portNamed(port)));
  }

  @Override
  public List<PortName> ports() {
    return List.copyOf(ports.keySet());
  }

  @Override
  public boolean isActive(PortName port) {
    return context.hostPort(portNamed(port)).port().state() == PortState.ACTIVE;
  }

  /** A host that loses power meanwhile sees no target. */
  @Override
  public void search(PortName name, Consumer<TargetSearchResult> then) {
    search(name, List.of(), then);
  }

  void search(PortName name, List<SrpTarget> known, Consumer<TargetSearchResult> then) {
    Consumer<TargetSearchResult> learn = watcher == null ? result -> {} : watcher.beginSearch(name);
    HostPort local = context.hostPort(portNamed(name));
    HostProcess process = local.launch();
    TargetSearchResult[] found = {TargetSearchResult.NOTHING};
    process.onKill(() -> then.accept(found[0]));
    TargetSearch.rescan(
        process.port(),
        process,
        WatchedPort.settingOf(local),
        known,
        result -> {
          learn.accept(result);
          found[0] = result;
          process.kill();
        });
  }

  /**
   * Begins once the host is idle, so that the mapping knows of the logins that were under way. The
   * host then goes on watching for targets, unless that is turned off.
   */
  public void follow(SrpMapping mapping, Consumer<SrpConnector.Outcome> then) {
    if (recovery.watches()) {
      watcher = watcher == null ? new TargetWatcher(this) : watcher;
      watcher.beginStep(mapping);
    }
    Consumer<SrpConnector.Outcome> told = watcher == null ? then : then.andThen(watcher::endStep);
    whenIdle(
        () -> {
          Runnable end = beginJob();
          connector().follow(mapping, ports(), told.andThen(outcome -> end.run()));
        });
  }

  /**
   * Keeps the watcher from logging a port in to those target ports, until a mapping is followed
   * again.
   */
  public void stopWatching(PortRef from, LongPredicate targetPortGuids) {
    if (watcher != null) {
      watcher.dismiss(nameOf(from), targetPortGuids);
    }
  }

  /** In the order in which they were added. */
  public List<SrpSession> sessions() {
    return sessions.stream().sorted(Comparator.comparingInt(SrpSession::number)).toList();
  }

  @Override
  public List<AddTarget> connections(PortName port) {
    return List.copyOf(targetsByPort.getOrDefault(portNamed(port), List.of()));
  }

  public List<SrpSession> sessionsOf(PortRef port) {
    return sessions().stream().filter(session -> session.port().equals(port)).toList();
  }

  public List<ScsiDisk> disks() {
    return sessions().stream().flatMap(session -> session.disks().stream()).toList();
  }

  /** Every volume that it has had a disk for, by name. */
  public Map<String, Multipath> volumes() {
    return new TreeMap<>(byVolume);
  }

  /**
   * Logs in and scans the LUNs. As in Linux, a port adds one target at a time. {@code then} gets
   * the cause of a refusal, never within the call.
   */
  @Override
  public void addTarget(PortName name, AddTarget target, Consumer<Optional<String>> then) {
    Runnable end = beginJob();
    enqueue(name, target, then.andThen(refusal -> end.run()));
  }

  /** The same in the background, which nothing waits for. */
  void enqueue(PortName name, AddTarget target, Consumer<Optional<String>> then) {
    PortRef port = portNamed(name);
    int number = added++;
    Queue<Runnable> line = additions.computeIfAbsent(port, unseen -> new ArrayDeque<>());
    Consumer<Optional<String>> next =
        refusal -> {
          line.remove();
          if (!line.isEmpty()) {
            context.after(0, line.element());
          }
          then.accept(refusal);
        };
    line.add(() -> add(number, port, target, next));
    if (line.size() == 1) {
      context.after(0, line.element());
    }
  }

  /** Whether it has ever begun a discovery or a login. */
  public boolean hasBegun() {
    return hasBegun;
  }

  public boolean isIdle() {
    return jobs.left() == 0;
  }

  /** Runs something once no discovery or first login is under way. */
  public void whenIdle(Runnable action) {
    if (isIdle()) {
      action.run();
    } else {
      jobs.whenZero(action);
    }
  }

  /** Keeps the host from being idle, and the run from ending, until the returned action is run. */
  private Runnable beginJob() {
    jobs.add(1);
    hasBegun = true;
    Runnable endActivity = context.beginActivity();
    return () -> {
      jobs.endOne();
      endActivity.run();
    };
  }

  void adopt(SrpSession session) {
    for (ScsiDisk disk : session.disks()) {
      Multipath volume =
          byUnitName.computeIfAbsent(
              disk.unitName(), unseen -> new Multipath(disk.geometry(), recovery.isRoundRobin()));
      byVolume.put(disk.volume(), volume);
      volume.add(disk);
    }
  }

  void forget(SrpSession session) {
    sessions.remove(session);
    requireNonNull(targetsByPort.get(session.port())).remove(session.target());
    if (watcher != null) {
      watcher.rescanSoon();
    }
  }

  void onPathChange(SrpSession session) {
    session.disks().forEach(disk -> requireNonNull(byUnitName.get(disk.unitName())).resume());
  }

  InitiatorLimits limitsOf(AddTarget target) {
    return limitsByOptions.computeIfAbsent(target.options(), unseen -> InitiatorLimits.of(target));
  }

  private void add(int number, PortRef port, AddTarget target, Consumer<Optional<String>> then) {
    Optional<String> refusal =
        context.hostPort(port).port().device().isOn()
            ? target.refusalBeside(targetsByPort.getOrDefault(port, List.of()))
            : Optional.of("the adapter is off");
    if (refusal.isPresent()) {
      then.accept(refusal);
      return;
    }
    followPower(port);
    SrpSession session = new SrpSession(this, number, port, target, then);
    sessions.add(session);
    targetsByPort.computeIfAbsent(port, unseen -> new ArrayList<>()).add(target);
    session.connect();
  }

  private void followPower(PortRef port) {
    HostProcess process = processes.get(port);
    if (process == null || !process.isAlive()) {
      process = context.hostPort(port).launch();
      processes.put(port, process);
      process.onKill(() -> removeAll(port));
    }
  }

  private void removeAll(PortRef port) {
    sessionsOf(port).forEach(each -> each.remove(DisconnectReason.POWER_LOST.words(), false));
  }
}
