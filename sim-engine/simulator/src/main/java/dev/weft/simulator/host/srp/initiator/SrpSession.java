package dev.weft.simulator.host.srp.initiator;

import dev.weft.management.srp.AddTarget;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.scsi.AccessState;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.host.srp.RetryLog;
import dev.weft.simulator.host.srp.SrpEvent;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.topology.PortRef;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One connection from a local port to a target, which Linux shows as a SCSI host. */
public final class SrpSession {
  public enum State {
    /** The first login, which is not repeated if it fails. */
    CONNECTING,
    RUNNING,
    /** The connection is lost, and commands wait for the next. */
    BLOCKED,
    /** It has been lost for too long, and commands fail. */
    FAILING,
    REMOVED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Linux lengthens the delay after this many failures, up to a hundredfold. */
  private static final int PROMPT_RECONNECTS = 10;

  private static final int MOST_DELAYS = 100;

  final HostContext context;
  final Adapter adapter;
  final RecoverySettings recovery;
  final InitiatorLimits limits;
  final CommandQueue commands;

  final InitiatorDriver host;
  private final int number;
  private final PortRef port;
  private final AddTarget target;
  private @Nullable LoginAttempt login;
  private List<ScsiDisk> disks = List.of();
  private final Map<Integer, AccessStates> accessByLun = new HashMap<>(0);
  private final Map<Integer, ServiceLevelChannel> byServiceLevel = new TreeMap<>();
  private final RetryLog retries = new RetryLog();
  private long reconnectedNs = Long.MIN_VALUE;
  private State state = State.CONNECTING;
  private String loss = "";

  /** Until the first login and the scan of the LUNs have ended. */
  private @Nullable Consumer<Optional<String>> whenAdded;

  /** Counts losses and recoveries, so that the timers of an earlier one do nothing. */
  private int epoch;

  SrpSession(
      InitiatorDriver host,
      int number,
      PortRef port,
      AddTarget target,
      Consumer<Optional<String>> whenAdded) {
    this.number = number;
    this.host = host;
    this.port = port;
    this.target = target;
    this.whenAdded = whenAdded;
    context = host.context;
    recovery = host.recovery;

    adapter = context.hostPort(port).adapter();
    limits = host.limitsOf(target);
    commands = new CommandQueue(this, OptionalInt.empty());
  }

  /** Counted from 0 on each host, and never used again. */
  public int number() {
    return number;
  }

  public PortRef port() {
    return port;
  }

  public AddTarget target() {
    return target;
  }

  public State state() {
    return state;
  }

  /** By LUN. */
  public List<ScsiDisk> disks() {
    return disks;
  }

  /** The ALUA state of one of its disks, as the host last read it. */
  public AccessState access(ScsiDisk disk) {
    AccessStates access = accessByLun.get(disk.lun());
    return access == null ? AccessState.OPTIMISED : access.of(disk);
  }

  public RetryLog retries() {
    return retries;
  }

  /** Its two ports, in words. */
  public String pathName() {
    return "the path from " + context.topology().name(port) + " to " + targetName();
  }

  /** Logs out, and removes its disks. */
  public void disconnect() {
    remove("it was disconnected", true);
  }

  boolean wasLostAfter(long timeNs) {
    return state != State.RUNNING || reconnectedNs > timeNs;
  }

  /** Why it last stopped running. */
  String loss() {
    return loss;
  }

  /** Has a LUN's unit attentions cast doubt on these states. */
  void attach(int lun, AccessStates access) {
    accessByLun.put(lun, access);
  }

  void onAttention(int lun, Sense attention) {
    if (attention.equals(Sense.ACCESS_CHANGED) || attention.equals(Sense.POWERED_ON)) {
      Optional.ofNullable(accessByLun.get(lun)).ifPresent(AccessStates::doubt);
    }
  }

  /** Differs after every loss and every login. */
  int epoch() {
    return epoch;
  }

  void submit(ScsiRequest request, OptionalInt serviceLevel) {
    if (serviceLevel.isEmpty()) {
      commands.add(request);
      return;
    }
    ServiceLevelChannel channel =
        byServiceLevel.computeIfAbsent(
            serviceLevel.getAsInt(), level -> new ServiceLevelChannel(this, level));
    channel.commands.add(request);
    channel.logInIfNeeded();
  }

  Optional<QueueLimit> limitReached(int lun, OptionalInt serviceLevel) {
    return serviceLevel.isEmpty()
        ? commands.limitReached(lun)
        : Optional.ofNullable(byServiceLevel.get(serviceLevel.getAsInt()))
            .flatMap(channel -> channel.commands.limitReached(lun));
  }

  void connect() {
    logIn(
        failure ->
            failure.ifPresentOrElse(
                why -> remove(why, false),
                () -> LunScan.run(this, this::adopt, why -> remove(why, true))));
  }

  void lose(String why) {
    if (state == State.RUNNING && whenAdded != null) {
      remove(why, false);
    } else if (state == State.RUNNING) {
      context.emit(port, new SrpEvent.SrpPathLost(targetName(), why));
      loss = why;
      state = State.BLOCKED;
      epoch++;
      closeChannels(false);
      recovery.fastIoFail().ifPresent(time -> unlessStateChanges(time, this::failFast));
      unlessStateChanges(
          recovery.deviceLoss(),
          () -> {
            context.emit(port, new SrpEvent.SrpPathRemoved(targetName(), recovery.deviceLoss()));
            remove("the device was lost", false);
          });
      reconnectLater(0);
    } else if (login != null) {
      // One channel has failed while another was still logging in.
      login.fail(why);
    }
  }

  void remove(String why, boolean logsOut) {
    if (state != State.REMOVED) {
      loss = state == State.RUNNING ? why : loss;
      state = State.REMOVED;
      epoch++;
      if (login != null) {
        login.cancel();
      }
      closeChannels(logsOut);
      host.forget(this);
      failCommands(why);
      host.onPathChange(this);
      report(Optional.of(why));
    }
  }

  private void closeChannels(boolean logsOut) {
    commands.close(logsOut);
    byServiceLevel.values().forEach(channel -> channel.close(logsOut));
  }

  private void failCommands(String why) {
    commands.failAll(IoCompletion.Ending.PATH_LOST, why);
    List.copyOf(byServiceLevel.values())
        .forEach(channel -> channel.commands.failAll(IoCompletion.Ending.PATH_LOST, why));
  }

  private void adopt(List<ScsiDisk> found) {
    disks = found;
    host.adopt(this);
    report(Optional.empty());
  }

  private void report(Optional<String> refusal) {
    Consumer<Optional<String>> then = whenAdded;
    whenAdded = null;
    if (then != null) {
      then.accept(refusal);
    }
  }

  private void failFast() {
    context.emit(
        port, new SrpEvent.SrpPathFailing(targetName(), recovery.fastIoFail().orElseThrow()));
    assert state == State.BLOCKED : "fast_io_fail_tmo ran out while " + state;
    state = State.FAILING;
    failCommands("the connection was lost");
    host.onPathChange(this);
  }

  private void reconnectLater(int failures) {
    int delays = Math.min(MOST_DELAYS, Math.max(1, failures - PROMPT_RECONNECTS));
    unlessStateChanges(
        recovery.reconnectDelay().multipliedBy(delays),
        () ->
            logIn(
                failure -> {
                  if (failure.isEmpty()) {
                    reconnectedNs = context.nowNs();
                    context.emit(port, new SrpEvent.SrpPathReconnected(targetName()));
                    host.onPathChange(this);
                    return;
                  }
                  if (failures == 0) {
                    context.emit(
                        port, new SrpEvent.SrpReconnectFailed(targetName(), failure.get()));
                  }
                  reconnectLater(failures + 1);
                }));
  }

  /** The first channel's login makes the target close any channels that an earlier login left. */
  private void logIn(Consumer<Optional<String>> then) {
    login =
        new LoginAttempt(
            commands,
            channels -> {
              assert state != State.RUNNING && state != State.REMOVED : "a login while " + state;
              login = null;
              state = State.RUNNING;
              epoch++;
              commands.open(channels);
              byServiceLevel.values().forEach(ServiceLevelChannel::logInIfNeeded);
              then.accept(Optional.empty());
            },
            why -> then.accept(Optional.of(why)));
  }

  private void unlessStateChanges(Duration delay, Runnable action) {
    int now = epoch;
    context.after(
        delay.toNanos(),
        () -> {
          if (epoch == now) {
            action.run();
          }
        });
  }

  String targetName() {
    return context.nameOf(target.dgid());
  }
}
