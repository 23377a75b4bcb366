package dev.weft.simulator.host.srp.initiator;

import static java.util.Objects.requireNonNull;

import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.TargetOption;
import dev.weft.simulator.host.cm.DisconnectReason;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.mad.DelayLine;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.PortRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The initiator of one host: the connections of all its ports, and the volumes behind them. */
public final class InitiatorDriver {
  final HostContext context;
  final RecoverySettings recovery;

  /** When a connection that has become busy is first looked at. */
  final DelayLine polls;

  private final List<PortRef> ports;
  private final List<SrpSession> sessions = new ArrayList<>();
  private final Map<PortRef, List<AddTarget>> targetsByPort = new HashMap<>();
  private final Map<PortRef, HostProcess> processes = new HashMap<>();
  private final Map<PortRef, Queue<Runnable>> additions = new HashMap<>();
  private final Map<Long, Multipath> byUnitName = new HashMap<>();
  private final Map<String, Multipath> byVolume = new HashMap<>();
  private final List<Runnable> waiters = new ArrayList<>();
  private final Map<Map<TargetOption, Long>, Terms> termsByOptions = new HashMap<>();
  private int jobs;
  private int added;
  private boolean hasBegun;

  public InitiatorDriver(HostContext context, List<PortRef> ports, RecoverySettings recovery) {
    this.context = context;
    this.ports = ports;
    this.recovery = recovery;
    polls =
        new DelayLine(
            context.hostPort(ports.get(0)).probe(),
            Math.min(recovery.polling().toNanos(), recovery.commandTimeout().toNanos()));
  }

  public List<PortRef> ports() {
    return ports;
  }

  /** In the order in which they were added. */
  public List<SrpSession> sessions() {
    return sessions.stream().sorted(Comparator.comparingInt(SrpSession::number)).toList();
  }

  public List<AddTarget> connections(PortRef port) {
    return List.copyOf(targetsByPort.getOrDefault(port, List.of()));
  }

  public List<Disk> disks() {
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
  public void addTarget(PortRef port, AddTarget target, Consumer<Optional<String>> then) {
    Runnable end = beginJob();
    int number = added++;
    Queue<Runnable> line = additions.computeIfAbsent(port, unseen -> new ArrayDeque<>());
    line.add(
        () ->
            add(
                number,
                port,
                target,
                refusal -> {
                  then.accept(refusal);
                  line.remove();
                  if (!line.isEmpty()) {
                    context.after(0, line.element());
                  }
                  end.run();
                }));
    if (line.size() == 1) {
      context.after(0, line.element());
    }
  }

  /** Logs out, and removes the connection's disks. */
  public void disconnect(SrpSession session) {
    session.remove("it was disconnected", true);
  }

  /** Whether it has ever begun a discovery or a login. */
  public boolean hasBegun() {
    return hasBegun;
  }

  public boolean isIdle() {
    return jobs == 0;
  }

  /** Runs something once no discovery or first login is under way. */
  public void whenIdle(Runnable action) {
    if (jobs == 0) {
      action.run();
    } else {
      waiters.add(action);
    }
  }

  /** Keeps the host from being idle, and the run from ending, until the returned action is run. */
  public Runnable beginJob() {
    jobs++;
    hasBegun = true;
    Runnable endActivity = context.beginActivity();
    return () -> {
      jobs--;
      while (jobs == 0 && !waiters.isEmpty()) {
        waiters.remove(0).run();
      }
      endActivity.run();
    };
  }

  void adopt(SrpSession session) {
    for (Disk disk : session.disks()) {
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
  }

  void onPathChange(SrpSession session) {
    session.disks().forEach(disk -> requireNonNull(byUnitName.get(disk.unitName())).resume());
  }

  Terms termsOf(AddTarget target) {
    return termsByOptions.computeIfAbsent(target.options(), unseen -> Terms.of(target));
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
      process.onKill(
          () ->
              sessions().stream()
                  .filter(session -> session.port().equals(port))
                  .forEach(session -> session.remove(DisconnectReason.POWER_LOST.words(), false)));
    }
  }
}
