package dev.weft.simulator.workload.goal;

import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.workload.graph.Transport;
import dev.weft.simulator.workload.graph.Work;
import dev.weft.topology.input.InputException;
import dev.weft.topology.text.Words;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Starts each operation of a schedule when its dependencies are met and its CPU is free. All ranks
 * begin together and leave together, so no message strays into another iteration.
 */
final class GoalRun {
  /** A CPU of a rank, and what waits for it. It is kept only while it has work. */
  private static final class Cpu {
    final IntArrayList messages = new IntArrayList();
    final IntArrayFIFOQueue computations = new IntArrayFIFOQueue();
    boolean isComputing;
  }

  private final GoalSchedule schedule;
  private final Transport transport;
  private final Consumer<InputException> onFault;
  private final Long2ObjectMap<Cpu> cpus = new Long2ObjectOpenHashMap<>();
  private final BitSet started = new BitSet();
  private final BitSet ended = new BitSet();

  /**
   * Of what is ready at one instant, messages go first, as in LogGOPSim, and in the file's order.
   */
  private final IntHeapPriorityQueue readyMessages = new IntHeapPriorityQueue();

  private final IntHeapPriorityQueue readyComputations = new IntHeapPriorityQueue();
  private List<Runnable> leavers = new ArrayList<>();
  private Mailboxes mailboxes;
  private int[] needs = new int[0];

  /** The callbacks that the transport owes. */
  private int owed;

  private boolean hasFailed;

  GoalRun(GoalSchedule schedule, Transport transport, Consumer<InputException> onFault) {
    this.schedule = schedule;
    this.transport = transport;
    this.onFault = onFault;
    mailboxes = new Mailboxes(schedule);
  }

  /** The same for every rank, and for every iteration. */
  Work work() {
    return (rank, done) -> {
      leavers.add(done);
      if (leavers.size() == schedule.ranks()) {
        begin();
      }
    };
  }

  void begin() {
    mailboxes = new Mailboxes(schedule);
    needs = schedule.copyOfNeeds();
    started.clear();
    ended.clear();
    IntStream.range(0, needs.length).filter(number -> needs[number] == 0).forEach(this::makeReady);
    goOn();
  }

  private void goOn() {
    while (!hasFailed && !(readyMessages.isEmpty() && readyComputations.isEmpty())) {
      startIfFree((readyMessages.isEmpty() ? readyComputations : readyMessages).dequeueInt());
    }
    if (owed == 0 && !hasFailed) {
      finish();
    }
  }

  private void finish() {
    OptionalInt untaken = mailboxes.firstUntaken();
    if (ended.cardinality() < schedule.size()) {
      fail(new Standstill(schedule, started, ended).explain());
    } else if (untaken.isPresent()) {
      fail(
          schedule.error(
              untaken.getAsInt(), "no recv matches " + schedule.get(untaken.getAsInt()).words()));
    } else {
      List<Runnable> leaving = leavers;
      leavers = new ArrayList<>();
      leaving.forEach(Runnable::run);
    }
  }

  private void startIfFree(int number) {
    Operation operation = schedule.get(number);
    Cpu cpu = cpus.get(cpuOf(operation));
    if (cpu != null && cpu.isComputing) {
      if (operation.kind() == Operation.Kind.COMPUTE) {
        cpu.computations.enqueue(number);
      } else {
        cpu.messages.add(number);
      }
      return;
    }
    started.set(number);
    schedule.forEachWaiter(number, false, this::meetNeed);
    switch (operation.kind()) {
      case SEND ->
          transport.transfer(
              operation.rank(),
              operation.peer(),
              operation.amount(),
              callback(() -> end(number)),
              callback(() -> match(number, mailboxes.deliver(number))));
      case RECEIVE -> match(mailboxes.post(number), number);
      case COMPUTE -> compute(number, operation);
    }
  }

  private void compute(int number, Operation operation) {
    Cpu cpu = cpus.computeIfAbsent(cpuOf(operation), unseen -> new Cpu());
    cpu.isComputing = true;
    transport.compute(
        operation.rank(),
        operation.amount() * Picos.NANOSECOND,
        callback(
            () -> {
              cpu.isComputing = false;
              cpu.messages.forEach(readyMessages::enqueue);
              cpu.messages.clear();
              if (cpu.computations.isEmpty()) {
                cpus.remove(cpuOf(operation));
              } else {
                readyComputations.enqueue(cpu.computations.dequeueInt());
              }
              end(number);
            }));
  }

  private void match(int send, int receive) {
    if (send == GoalSchedule.NONE || receive == GoalSchedule.NONE) {
      return;
    }
    Operation message = schedule.get(send);
    Operation room = schedule.get(receive);
    if (message.amount() > room.amount()) {
      fail(
          schedule.error(
              receive,
              "%s has room for %s, but the send on line %d brings %s"
                  .formatted(
                      room.words(),
                      Words.count(room.amount(), "byte"),
                      message.line(),
                      Words.number(message.amount()))));
    } else {
      end(receive);
    }
  }

  private Runnable callback(Runnable action) {
    owed++;
    return () -> {
      owed--;
      action.run();
      goOn();
    };
  }

  private void end(int number) {
    ended.set(number);
    schedule.forEachWaiter(number, true, this::meetNeed);
  }

  private void meetNeed(int number) {
    if (--needs[number] == 0) {
      makeReady(number);
    }
  }

  private void makeReady(int number) {
    (schedule.get(number).kind() == Operation.Kind.COMPUTE ? readyComputations : readyMessages)
        .enqueue(number);
  }

  private void fail(InputException fault) {
    hasFailed = true;
    onFault.accept(fault);
  }

  private static long cpuOf(Operation operation) {
    return (long) operation.rank() << Integer.SIZE | operation.cpu();
  }
}
