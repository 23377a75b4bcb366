package dev.weft.simulator.host.srp.targets;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.host.cm.CmConnection;
import dev.weft.simulator.host.cm.ConnectRequest;
import dev.weft.simulator.host.cm.DisconnectReason;
import dev.weft.simulator.host.scsi.LogicalUnit;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.host.srp.iu.CommandIu;
import dev.weft.simulator.host.srp.iu.Iu;
import dev.weft.simulator.host.srp.iu.LoginResponse;
import dev.weft.simulator.host.srp.iu.ResponseIu;
import dev.weft.simulator.host.srp.iu.TaskIu;
import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.WorkRequest;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The target's end of one channel: its request limit, its commands and their management. */
final class TargetChannel implements CmConnection.Listener {
  final TargetService service;

  private final PortId initiator;
  private final CmConnection channel;
  private final int requestBytes;
  private final Map<Long, TargetTask> tasks = new LinkedHashMap<>(2);

  /** The LUNs that have been reset since this initiator last used them. */
  private final BitSet attentions = new BitSet(0);

  private boolean isOpen = true;

  TargetChannel(
      TargetService service, PortId initiator, ConnectRequest request, LoginResponse response) {
    this.service = service;
    this.initiator = initiator;
    requestBytes = response.requestBytes();
    channel = request.accept(Iu.asPrivateData(response.toBytes()), this);
  }

  @Override
  public void onMessage(MemoryRegion message) {
    if (!isOpen) {
      return;
    }
    byte[] unit = Payloads.content(message);
    if (Iu.opcode(unit) == Iu.INITIATOR_LOGOUT) {
      close();
    } else if (unit.length > requestBytes
        || tasks.size() >= service.targetPort.limits().queueDepth()) {
      logOut();
    } else if (Iu.opcode(unit) == Iu.COMMAND) {
      start(CommandIu.of(unit));
    } else if (Iu.opcode(unit) == Iu.TASK_MANAGEMENT) {
      manage(TaskIu.of(unit));
    } else {
      logOut();
    }
  }

  @Override
  public void onClosed(DisconnectReason ending) {
    abandon();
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
  void clearTasks(int lun, boolean isReset) {
    List.copyOf(tasks.values()).stream()
        .filter(task -> task.command.lun() == lun)
        .forEach(TargetTask::reportAborted);
    if (isReset) {
      attentions.set(lun);
    }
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
    tasks.put(command.tag(), task);
    if (attentions.get(command.lun()) && !command.cdb().isEnquiry()) {
      attentions.clear(command.lun());
      task.refuse(Sense.WAS_RESET);
    } else {
      task.start();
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
    tasks.values().forEach(TargetTask::abort);
    tasks.clear();
    service.forget(initiator, this);
  }
}
