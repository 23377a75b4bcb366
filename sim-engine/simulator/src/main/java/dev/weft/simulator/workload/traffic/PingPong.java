package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.simulator.verbs.ArrivalWatch;
import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.WorkRequest;

/**
 * One message at a time, timed in software as perftest's latency tests do. The server answers a
 * send or a write with another, and the figure is half the round trip. For a read it is the whole.
 */
final class PingPong implements FlowProgram {
  private final Flow flow;
  private final HostContext context;
  private final MemoryRegion message;
  private final Adapter clientAdapter;
  private final int clientKey;
  private long startPs;
  private long postedPs;
  private long posted;

  PingPong(Flow flow) {
    this.flow = flow;
    context = flow.step.context;
    message = MemoryRegion.blank(flow.transfer.bytes());
    clientAdapter = context.hostPort(flow.client).adapter();
    clientKey = clientAdapter.register(message);
  }

  @Override
  public void serveBy(ConnectedQueuePair serverEnd) {
    if (!isRead()) {
      ArrivalWatch.attach(serverEnd, flow.operation, message.length(), () -> answer(serverEnd));
    }
  }

  @Override
  public void start(ConnectedQueuePair clientEnd) {
    ArrivalWatch.attach(clientEnd, flow.operation, message.length(), () -> takeAnswer(clientEnd));
    startPs = context.nowPs();
    ask(clientEnd);
  }

  @Override
  public void close() {
    clientAdapter.deregister(clientKey);
  }

  private void ask(ConnectedQueuePair clientEnd) {
    posted++;
    postedPs = context.nowPs();
    clientEnd.post(new WorkRequest(flow.operation, message, 0, flow.memoryKey), flow::survives);
  }

  private void answer(ConnectedQueuePair serverEnd) {
    if (!flow.isOver()) {
      serverEnd.post(new WorkRequest(flow.operation, message, 0, clientKey), flow::survives);
    }
  }

  private void takeAnswer(ConnectedQueuePair clientEnd) {
    if (flow.isOver()) {
      return;
    }
    long nowPs = context.nowPs();
    flow.step.notePingPong((nowPs - postedPs) / (isRead() ? 1 : 2));
    flow.noteMessages(1);
    if (flow.step.workload.repetition().allows(posted, nowPs - startPs)) {
      ask(clientEnd);
    } else {
      flow.complete(nowPs);
    }
  }

  private boolean isRead() {
    return flow.operation == WorkRequest.Operation.READ;
  }
}
