package dev.weft.simulator.host.srp.targets;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.host.cm.CmConnection;
import dev.weft.simulator.host.cm.ConnectRequest;
import dev.weft.simulator.host.cm.DisconnectReason;
import dev.weft.simulator.host.scsi.LogicalUnit;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.srp.RetryLog;
import dev.weft.simulator.host.srp.iu.CommandIu;
import dev.weft.simulator.host.srp.iu.Iu;
import dev.weft.simulator.host.srp.iu.LoginResponse;
import dev.weft.simulator.host.srp.iu.ResponseIu;
import dev.weft.simulator.host.srp.iu.TaskIu;
import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.WorkRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The target's end of one channel: its request limit, its commands and their management.
 *
 * <p>An initiator is logged out if it overdraws its credits, sends a malformed request or uses a
 * tag twice.
 */
final class TargetChannel implements CmConnection.Listener {
  final TargetService service;

  private final Nexus nexus;
  private final CmConnection channel;
  private final int requestBytes;
  private final Map<Long, TargetTask> tasks = new LinkedHashMap<>(2);

  private @Nullable RetryLog retries;
  private boolean isOpen = true;

  TargetChannel(
      TargetService service, Nexus nexus, ConnectRequest request, LoginResponse response) {
    this.service = service;
    this.nexus = nexus;
    requestBytes = response.requestBytes();
    channel = request.accept(Iu.asPrivateData(response.toBytes()), this);
  }

  @Override
  public void onMessage(MemoryRegion message) {
    if (!isOpen) {
      return;
    }
    byte[] unit = Payloads.content(message);
    if (unit.length > 0 && Iu.opcode(unit) == Iu.INITIATOR_LOGOUT) {
      close();
    } else if (unit.length > requestBytes
        || !Iu.isWholeRequest(unit)
        || tasks.size() >= service.targetPort.limits().queueDepth()) {
      logOut();
    } else if (Iu.opcode(unit) == Iu.COMMAND) {
      start(CommandIu.of(unit));
    } else {
      manage(TaskIu.of(unit));
    }
  }

  @Override
  public void onClosed(DisconnectReason ending) {
    abandon();
  }

  @Override
  public void onStall() {
    if (isOpen) {
      retries = service.driver.targets.retryLog(channel.path());
      retries.begin(this);
    }
  }

  @Override
  public void onResume(long gapPs) {
    endRetries();
  }

  void close() {
    abandon();
    channel.disconnect();
  }

  /** Tells the initiator before it disconnects. */
  void logOut() {
    abandon();
    post(
        WorkRequest.send(MemoryRegion.of(Iu.logout(Iu.TARGET_LOGOUT))),
        completion -> channel.disconnect());
  }

  /** Ends the commands for a LUN on behalf of another channel, and says so to their initiator. */
  void clearTasks(int lun) {
    List.copyOf(tasks.values()).stream()
        .filter(task -> task.command.lun() == lun)
        .forEach(TargetTask::reportAborted);
  }

  void post(WorkRequest work, Consumer<WorkRequest.Completion> then) {
    channel.queuePair().post(work, then);
  }

  void respond(ResponseIu response) {
    assert isOpen : "a response on a closed channel";
    tasks.remove(response.tag());
    post(WorkRequest.send(MemoryRegion.of(response.toBytes())), ConnectedQueuePair.UNSIGNALLED);
  }

  private void start(CommandIu command) {
    TargetTask task = new TargetTask(this, command);
    if (tasks.putIfAbsent(command.tag(), task) != null) {
      // Two commands with one tag could not be told apart.
      logOut();
    } else {
      task.start(command.cdb().isEnquiry() ? Optional.empty() : nexus.takeAttention(command.lun()));
    }
  }

  private void manage(TaskIu request) {
    int function = request.function();
    boolean isForAll = function == TaskIu.CLEAR_TASK_SET || function == TaskIu.RESET_LOGICAL_UNIT;
    Optional<LogicalUnit> unit = service.server.unit(request.lun());
    if (!isForAll && function != TaskIu.ABORT_TASK && function != TaskIu.ABORT_TASK_SET) {
      respond(ResponseIu.ofTask(request.tag(), 1, TaskIu.NOT_SUPPORTED));
    } else if (unit.isEmpty()) {
      respond(ResponseIu.ofTask(request.tag(), 1, TaskIu.FAILED));
    } else {
      List<TargetTask> own =
          tasks.values().stream()
              .filter(task -> request.covers(task.command.tag(), task.command.lun()))
              .toList();
      own.forEach(task -> requireNonNull(tasks.remove(task.command.tag())).abort());
      if (isForAll) {
        boolean isReset = function == TaskIu.RESET_LOGICAL_UNIT;
        SrpTargets all = service.driver.targets;
        all.services().forEach(each -> each.clearTasks(unit.get().volume(), isReset));
      }
      respond(ResponseIu.ofTask(request.tag(), 1 + own.size(), TaskIu.COMPLETE));
    }
  }

  private void abandon() {
    isOpen = false;
    endRetries();
    tasks.values().forEach(TargetTask::abort);
    tasks.clear();
    service.forget(nexus, this);
  }

  void endRetries() {
    if (retries != null) {
      retries.end(this, service.driver.targets.context.nowNs());
    }
  }
}
