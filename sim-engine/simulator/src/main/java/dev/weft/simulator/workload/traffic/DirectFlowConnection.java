package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.QpAttributes;
import java.util.Optional;

/** Connects a flow's two queue pairs at once, and without a message. */
final class DirectFlowConnection implements FlowConnection {
  private final TrafficStep step;
  private final Flow flow;
  private final ConnectedQueuePair clientEnd;
  private final ConnectedQueuePair serverEnd;

  DirectFlowConnection(TrafficStep step, Flow flow) {
    this.step = step;
    this.flow = flow;
    clientEnd = step.context.hostPort(flow.client).adapter().newConnected(flow);
    serverEnd = step.context.hostPort(flow.server).adapter().newConnected(flow);
  }

  @Override
  public void open() {
    Optional<String> obstacle = step.paths.obstacle(flow.client, flow.server);
    if (obstacle.isPresent()) {
      flow.fail(obstacle.get());
      return;
    }
    AddressVector route = step.paths.between(flow.client, flow.server);
    step.noteMtu(route.mtuBytes());
    QpAttributes.RetryPolicy retryPolicy = step.workload.retryPolicy();
    long out = step.traffic.firstPsn(step.context.nowPs());
    long back = step.traffic.firstPsn(step.context.nowPs());
    clientEnd.connect(new QpAttributes(route, serverEnd.number(), out, back, retryPolicy));
    serverEnd.connect(
        new QpAttributes(
            step.paths.back(route, flow.server), clientEnd.number(), back, out, retryPolicy));
    flow.serveBy(serverEnd, route.destinationLid());
    flow.post(clientEnd, route.sourceLid());
  }

  @Override
  public void close() {
    clientEnd.close();
    serverEnd.close();
  }
}
