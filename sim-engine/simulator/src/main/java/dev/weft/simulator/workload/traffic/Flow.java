package dev.weft.simulator.workload.traffic;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.WorkRequest;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One transfer, over a reliable connection of its own. */
final class Flow implements ConnectedQueuePair.Listener {
  /** What a pattern does as a flow goes on. It hears of each event once at most. */
  interface Observer {
    Observer NONE = new Observer() {};

    /** The last packet is leaving the client's port. */
    default void onSent() {}

    /** The receiver has it all. */
    default void onArrival() {}

    /** It has completed or failed. */
    default void onEnd() {}
  }

  final TrafficStep step;
  final Transfer transfer;
  final WorkRequest.Operation operation;
  private final Observer observer;
  private final Runnable release;
  private final long startPs;

  /** The end that posts the WRs: the source of the data, unless it is read. */
  final PortRef client;

  final PortRef server;
  final int memoryKey;
  private final FlowConnection connection;
  private final FlowProgram program;
  private final FlowRoles roles;
  private final List<Runnable> unlistings = new ArrayList<>(2);
  private @Nullable ConnectedQueuePair clientEnd;
  private @Nullable ConnectedQueuePair serverEnd;
  private @Nullable ConnectedQueuePair receiving;
  private boolean isOver;
  private boolean hasFailed;
  private boolean isSent;
  private boolean hasArrived;
  private long bytesToArrive;
  private long messages;

  Flow(
      TrafficStep step,
      Transfer transfer,
      WorkRequest.Operation operation,
      Observer observer,
      Function<Flow, FlowProgram> programOf,
      Runnable release) {
    this.step = step;
    this.transfer = transfer;
    this.operation = operation;
    this.observer = observer;
    this.release = release;
    startPs = step.context.nowPs();
    bytesToArrive = transfer.bytes();
    client = operation == WorkRequest.Operation.READ ? transfer.to() : transfer.from();
    server = operation == WorkRequest.Operation.READ ? transfer.from() : transfer.to();
    memoryKey =
        step.context.hostPort(server).adapter().register(MemoryRegion.blank(transfer.bytes()));
    roles =
        new FlowRoles(
            new FlowRoles.Identity(
                Optional.of(step.workload.name()), transfer.from(), Optional.of(transfer.to())));
    program = programOf.apply(this);
    connection =
        step.workload.connects()
            ? new CmFlowConnection(step, this)
            : new DirectFlowConnection(step, this);
  }

  void start() {
    connection.open();
  }

  boolean isOver() {
    return isOver;
  }

  /** Adds what it has sent again, and the stall that it is in or has failed in. */
  void addTroubleTo(TrafficTally tally) {
    for (ConnectedQueuePair end : ends()) {
      tally.retransmissions += end.retransmissions();
      tally.longestGapPs = Math.max(tally.longestGapPs, end.stalledPs());
    }
  }

  boolean hasFailed() {
    return hasFailed;
  }

  @Override
  public void onMessage(MemoryRegion message) {
    program.onMessage();
    bytesToArrive -= message.length();
    if (bytesToArrive == 0) {
      arrive();
    }
  }

  @Override
  public void onStall() {
    step.noteStall(this);
  }

  @Override
  public void onResume(long gapPs) {
    step.noteResumption(this, gapPs);
  }

  /** Names the server's end of the connection. */
  void serveBy(ConnectedQueuePair connected, int lid) {
    serverEnd = connected;
    claim(connected, lid, client);
    if (operation != WorkRequest.Operation.READ) {
      receiveBy(connected);
    }
    program.serveBy(connected);
  }

  /** Starts the transfer on the client's end. */
  void post(ConnectedQueuePair connected, int lid) {
    clientEnd = connected;
    claim(connected, lid, server);
    if (operation == WorkRequest.Operation.READ) {
      receiveBy(connected);
    }
    program.start(connected);
  }

  void noteLastPost() {
    if (!observer.equals(Observer.NONE)) {
      requireNonNull(clientEnd).onAllSent(this::leave);
    }
  }

  void noteMessages(int count) {
    messages += count;
    step.noteMessages(count);
  }

  /** Makes the packets of one end known as this step's, and those to it as this flow's. */
  private void claim(ConnectedQueuePair end, int lid, PortRef peer) {
    end.tagWith(step.span.tag);
    unlistings.add(
        step.traffic.congestion.flows.addConnected(
            step.span.tag, lid, end.number(), new FlowDirectory.Sender(roles, peer)));
  }

  private void receiveBy(ConnectedQueuePair queuePair) {
    receiving = queuePair;
    queuePair.measureWith(step.meter());
  }

  /** Fails the flow if a WR of it has failed, and tells whether it goes on. */
  boolean survives(WorkRequest.Completion completion) {
    if (!isOver && completion.status() != WorkRequest.Status.SUCCESS) {
      fail(completion.status().toString());
    }
    return !isOver;
  }

  void complete(long endPs) {
    leave();
    arrive();
    step.noteCompletion(receivedBytes(), endPs - startPs);
    end(endPs, Optional.empty());
  }

  private void leave() {
    if (!isSent && !hasFailed) {
      isSent = true;
      observer.onSent();
    }
  }

  private void arrive() {
    if (!hasArrived && !hasFailed) {
      hasArrived = true;
      observer.onArrival();
    }
  }

  void fail(String why) {
    hasFailed = true;
    Topology topology = step.context.topology();
    String failure =
        topology.name(transfer.from()) + " to " + topology.name(transfer.to()) + ": " + why;
    program.onFailure(failure);
    step.noteFailure(failure, receivedBytes(), startPs, step.context.nowPs());
    end(step.context.nowPs(), Optional.of(why));
  }

  private long receivedBytes() {
    return receiving == null ? 0 : receiving.receivedBytes();
  }

  private List<ConnectedQueuePair> ends() {
    return Stream.concat(Stream.ofNullable(clientEnd), Stream.ofNullable(serverEnd)).toList();
  }

  private FlowRecord record(long endPs, Optional<String> failure) {
    return new FlowRecord(
        step.workload.name(),
        transfer.from(),
        Optional.of(transfer.to()),
        receivedBytes(),
        messages,
        startPs,
        endPs,
        failure,
        ends().stream().mapToLong(ConnectedQueuePair::retransmissions).sum(),
        roles.isCause(),
        roles.isVictim());
  }

  private void end(long endPs, Optional<String> failure) {
    assert !isOver : "a flow ended twice";
    isOver = true;
    step.noteEnd(this);
    step.traffic.recorder.ifPresent(recorder -> recorder.accept(record(endPs, failure)));
    unlistings.forEach(Runnable::run);
    connection.close();
    program.close();
    step.context.hostPort(server).adapter().deregister(memoryKey);
    observer.onEnd();
    release.run();
  }
}
