package dev.weft.simulator.host.srp.initiator;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Struct;
import dev.weft.management.srp.AddTarget;
import dev.weft.simulator.host.cm.CmConnection;
import dev.weft.simulator.host.cm.DisconnectReason;
import dev.weft.simulator.host.cm.PortPath;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.srp.iu.Iu;
import dev.weft.simulator.host.srp.iu.LoginReject;
import dev.weft.simulator.host.srp.iu.LoginRequest;
import dev.weft.simulator.host.srp.iu.LoginResponse;
import dev.weft.simulator.host.srp.iu.ResponseIu;
import dev.weft.simulator.host.srp.iu.TaskIu;
import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.WorkRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The initiator's end of one channel: its login, its credits and what is outstanding on it. */
final class InitiatorChannel implements CmConnection.Listener {
  /** Commands leave the last credit to task management. */
  private static final int RESERVED_CREDITS = 1;

  private static final long TASK_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(5);

  private record Management(TaskIu request, Consumer<Boolean> then) {}

  private final CommandQueue commands;
  private final SrpSession session;
  private final CmConnection channel;
  private final Map<Long, CommandAttempt> attempts = new LinkedHashMap<>(2);

  /** Only the first has been sent, and only if {@link #isManaging}. */
  private final List<Management> managements = new ArrayList<>(0);

  private @Nullable Consumer<Optional<String>> whenLoggedIn;
  private boolean isManaging;
  private boolean isClosed;
  private int credits;
  private int creditsAtLogin;

  /**
   * Wireshark takes a response with a tag below 5 for RPC over RDMA, and then calls it malformed.
   */
  private long lastTag = 0x100;

  /** {@code then} gets why the login failed, if it did. */
  InitiatorChannel(
      CommandQueue commands, PortPath path, boolean addsChannel, Consumer<Optional<String>> then) {
    this.commands = commands;
    session = commands.session;
    whenLoggedIn = then;
    AddTarget target = session.target();
    LoginRequest login =
        new LoginRequest(
            0,
            session.limits.requestBytes(),
            Iu.DIRECT | Iu.INDIRECT,
            addsChannel,
            PortId.of(target.initiatorExt(), path.source().guid(), target.ioClass()),
            PortId.of(target.idExt(), target.iocGuid(), target.ioClass()));
    channel =
        session
            .context
            .hostPort(session.port())
            .cm()
            .connect(
                path,
                target.serviceId(),
                session.limits.retryPolicy(),
                Iu.asPrivateData(login.toBytes()),
                this);
  }

  @Override
  public void onEstablished(Struct privateData) {
    credits = LoginResponse.of(privateData.toByteArray()).credits();
    creditsAtLogin = credits;
    Consumer<Optional<String>> then = requireNonNull(whenLoggedIn);
    whenLoggedIn = null;
    then.accept(Optional.empty());
  }

  @Override
  public void onClosed(DisconnectReason ending) {
    if (isClosed) {
      return;
    }
    if (whenLoggedIn == null) {
      session.lose(ending.words());
    } else {
      Optional<LoginReject> reject =
          ending.rejection().flatMap(rej -> LoginReject.of(rej.privateData().toByteArray()));
      whenLoggedIn.accept(
          Optional.of(reject.map(why -> "the login was rejected: " + why).orElse(ending.words())));
    }
  }

  @Override
  public void onMessage(MemoryRegion message) {
    byte[] unit = Payloads.content(message);
    if (isClosed) {
      return;
    }
    if (Iu.opcode(unit) != Iu.RESPONSE) {
      session.lose("the target logged out");
      return;
    }
    ResponseIu response = ResponseIu.of(unit);
    credits += response.credits();
    commands.resetSilence();
    if (response.taskCode().isPresent()) {
      endManagement(response.taskCode().getAsInt() == TaskIu.COMPLETE);
    } else {
      CommandAttempt attempt = requireNonNull(attempts.remove(response.tag()));
      attempt.release();
      commands.finish(attempt, response);
    }
    manageNext();
    commands.send();
  }

  @Override
  public void onStall() {
    if (!isClosed) {
      session.retries().begin(this);
    }
  }

  @Override
  public void onResume(long gapPs) {
    session.retries().end(this, session.context.nowNs());
  }

  boolean hasRoom() {
    return credits > RESERVED_CREDITS && attempts.size() < session.limits.perChannel().commands();
  }

  /** What a connection of so many channels like this one can have outstanding. */
  QueueLimit limit(int channels) {
    QueueLimit own = session.limits.perChannel();
    int granted = creditsAtLogin - RESERVED_CREDITS;
    return new QueueLimit(
        granted < own.commands() ? QueueLimit.CREDITS : own.key(),
        Math.min(granted, own.commands()) * channels,
        false);
  }

  /** When the oldest command that is not being aborted was sent. */
  OptionalLong oldestSentNs() {
    return attempts.values().stream()
        .filter(attempt -> !attempt.isBeingAborted)
        .mapToLong(attempt -> attempt.sentNs)
        .findFirst();
  }

  boolean isBusy() {
    return !attempts.isEmpty() || !managements.isEmpty();
  }

  void send(ScsiRequest command) {
    assert hasRoom() && !isClosed : "a command on a channel that is full or closed";
    CommandAttempt attempt =
        new CommandAttempt(command, ++lastTag, session.context.nowNs(), session.adapter);
    attempts.put(attempt.tag, attempt);
    spend(attempt.open(session.limits).toBytes());
  }

  /** {@code then} gets whether the target carried the function out. */
  void manage(int lun, int function, long taskTag, Consumer<Boolean> then) {
    managements.add(new Management(new TaskIu(0, lun, function, taskTag), then));
    manageNext();
  }

  /** Asks the target to abort each command that was sent by then. */
  void abortOverdue(long sentByNs) {
    for (CommandAttempt attempt : attempts.values()) {
      if (attempt.sentNs <= sentByNs && !attempt.isBeingAborted) {
        attempt.isBeingAborted = true;
        manage(attempt.request.lun(), TaskIu.ABORT_TASK, attempt.tag, isDone -> {});
      }
    }
  }

  /** Takes back the memory of what is outstanding, and returns those commands. */
  List<ScsiRequest> close(boolean logsOut) {
    isClosed = true;
    session.retries().end(this, session.context.nowNs());
    if (logsOut && whenLoggedIn == null) {
      channel
          .queuePair()
          .post(
              WorkRequest.send(MemoryRegion.of(Iu.logout(Iu.INITIATOR_LOGOUT))),
              completion -> channel.disconnect());
    } else {
      channel.disconnect();
    }
    attempts.values().forEach(CommandAttempt::release);
    managements.forEach(
        management -> session.context.after(0, () -> management.then.accept(false)));
    return attempts.values().stream().map(attempt -> attempt.request).toList();
  }

  private void manageNext() {
    if (isClosed || isManaging || managements.isEmpty() || credits == 0) {
      return;
    }
    Management next = managements.get(0);
    TaskIu request =
        new TaskIu(++lastTag, next.request.lun(), next.request.function(), next.request.taskTag());
    managements.set(0, new Management(request, next.then));
    isManaging = true;
    spend(request.toBytes());
    session.context.after(
        TASK_TIMEOUT_NS,
        () -> {
          if (!isClosed && isManaging && managements.get(0).request.equals(request)) {
            session.lose("task management was not answered");
          }
        });
  }

  private void endManagement(boolean isDone) {
    Management ended = managements.remove(0);
    isManaging = false;
    TaskIu request = ended.request;
    List<CommandAttempt> aborted = new ArrayList<>(isDone ? attempts.values() : List.of());
    aborted.removeIf(
        each -> each.tag >= request.tag() || !request.covers(each.tag, each.request.lun()));
    aborted.forEach(attempt -> requireNonNull(attempts.remove(attempt.tag)).release());
    aborted.forEach(commands::finishAborted);
    ended.then.accept(isDone);
  }

  private void spend(byte[] unit) {
    assert credits > 0 : "a request beyond the target's request limit";
    credits--;
    channel
        .queuePair()
        .post(WorkRequest.send(MemoryRegion.of(unit)), ConnectedQueuePair.UNSIGNALLED);
  }
}
