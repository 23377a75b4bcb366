package dev.weft.simulator.host.srp.targets;

import dev.weft.simulator.host.scsi.DeviceServer;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.scsi.Sense;
import dev.weft.simulator.host.srp.SrpEvent;
import dev.weft.simulator.host.srp.iu.CommandIu;
import dev.weft.simulator.host.srp.iu.MemoryDescriptor;
import dev.weft.simulator.host.srp.iu.ResponseIu;
import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.WorkRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * One command at the target. It reads the descriptors and the data that it lacks by RDMA, takes its
 * service time, acts on the medium in one instant, and writes the result back.
 */
final class TargetTask {
  final CommandIu command;

  private final TargetChannel channel;
  private final TargetService service;
  private List<MemoryDescriptor> descriptors;
  private Optional<Sense> attention = Optional.empty();
  private boolean isOver;

  TargetTask(TargetChannel channel, CommandIu command) {
    this.channel = channel;
    this.command = command;
    service = channel.service;
    descriptors = command.buffer().listed();
  }

  /** A unit attention ends the command, unless that is a REQUEST SENSE and so asks for it. */
  void start(Optional<Sense> pending) {
    attention = pending;
    long bytes = service.server.transferBytes(command.lun(), command.cdb());
    int mostBytes = service.targetPort.limits().transferBytes();
    long bytesOut = command.cdb().isWrite() ? bytes : 0;
    Optional<Sense> refusal =
        attention.isPresent() && !command.cdb().isRequestSense()
            ? attention
            : service.server.refusal(command.lun(), command.cdb());
    if (refusal.isPresent()) {
      refuse(refusal.get());
    } else if (bytes > mostBytes) {
      service.driver.emit(new SrpEvent.SrpTransferRefused(bytes, mostBytes));
      refuse(Sense.INVALID_FIELD);
    } else if (bytesOut > bufferBytes(true)) {
      refuse(Sense.INVALID_FIELD);
    } else {
      pass(0, (int) bytes);
    }
  }

  /** Takes a read or a write through the array's limits, from this one on. */
  private void pass(int throttle, int bytes) {
    if (bytes > 0 && throttle < service.throttles.size()) {
      String volume = service.server.unit(command.lun()).orElseThrow().volume().name();
      service.throttles.get(throttle).pass(this, volume, bytes, () -> pass(throttle + 1, bytes));
    } else {
      fetchAll(command.cdb().isWrite() ? bytes : 0);
    }
  }

  private void fetchAll(int bytesOut) {
    if (command.buffer().isPartial()) {
      MemoryDescriptor table = command.buffer().table().orElseThrow();
      fetch(
          List.of(table),
          table.length(),
          content -> {
            descriptors = MemoryDescriptor.inTable(Payloads.content(content));
            fetchData(bytesOut);
          });
    } else {
      fetchData(bytesOut);
    }
  }

  private void fetchData(int bytes) {
    if (command.buffer().isCoveredBy(descriptors)) {
      fetch(descriptors, bytes, this::serve);
    } else {
      refuse(Sense.INVALID_FIELD);
    }
  }

  private void refuse(Sense sense) {
    finish(DeviceServer.Answer.of(sense), 0);
  }

  /** Whether it has been answered or aborted, or its port has lost power. */
  boolean isOver() {
    return isOver || !service.driver.process.isAlive();
  }

  /** From now on it touches neither the medium nor the channel. */
  void abort() {
    isOver = true;
  }

  void reportAborted() {
    abort();
    channel.respond(
        new ResponseIu(
            command.tag(),
            1,
            ResponseIu.TASK_ABORTED,
            0,
            0,
            Optional.empty(),
            OptionalInt.empty()));
  }

  private void fetch(List<MemoryDescriptor> from, int bytes, Consumer<MemoryRegion> then) {
    if (bytes == 0) {
      then.accept(Payloads.NONE);
      return;
    }
    List<MemoryRegion> parts = new ArrayList<>(from.size());
    for (int left = bytes; left > 0; ) {
      MemoryDescriptor descriptor = from.get(parts.size());
      MemoryRegion part = MemoryRegion.onDemand(Math.min(left, descriptor.length()));
      parts.add(part);
      left -= (int) part.length();
      // Work completes in order, and a failure flushes all that follows.
      channel.post(
          new WorkRequest(WorkRequest.Operation.READ, part, descriptor.address(), descriptor.key()),
          left > 0
              ? ConnectedQueuePair.UNSIGNALLED
              : completion -> {
                if (!isOver && completion.status() == WorkRequest.Status.SUCCESS) {
                  then.accept(Payloads.join(parts));
                }
              });
    }
  }

  private void serve(MemoryRegion dataOut) {
    service.driver.process.schedule(
        service.targetPort.limits().serviceNs(),
        () -> {
          if (!isOver) {
            finish(
                attention.isPresent()
                    ? DeviceServer.report(attention.get(), command.cdb())
                    : service.server.execute(command.lun(), command.cdb(), dataOut),
                (int) dataOut.length());
          }
        });
  }

  private void finish(DeviceServer.Answer answer, int fetchedBytes) {
    assert !isOver : "a second response, or one to an aborted command";
    isOver = true;
    int bytesIn = (int) answer.data().length();
    int fitting = Math.min(bytesIn, bufferBytes(false));
    for (int index = 0, done = 0; done < fitting; index++) {
      MemoryDescriptor descriptor = descriptors.get(index);
      int length = Math.min(fitting - done, descriptor.length());
      channel.post(
          new WorkRequest(
              WorkRequest.Operation.WRITE,
              Payloads.slice(answer.data(), done, length),
              descriptor.address(),
              descriptor.key()),
          ConnectedQueuePair.UNSIGNALLED);
      done += length;
    }
    channel.respond(
        new ResponseIu(
            command.tag(),
            1,
            answer.sense().isPresent() ? ResponseIu.CHECK_CONDITION : ResponseIu.GOOD,
            bufferBytes(true) - fetchedBytes,
            bufferBytes(false) - bytesIn,
            answer.sense(),
            OptionalInt.empty()));
  }

  private int bufferBytes(boolean isOut) {
    return command.isOut() == isOut ? command.buffer().length() : 0;
  }
}
