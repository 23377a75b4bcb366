package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.QpAttributes;
import java.util.Optional;

/** Connects a flow's two queue pairs at once, and without a message. */
final class DirectHookup implements Hookup {
  private final Job job;
  private final Flow flow;
  private final ConnectedQueuePair asking;
  private final ConnectedQueuePair answering;

  DirectHookup(Job job, Flow flow) {
    this.job = job;
    this.flow = flow;
    asking = job.context.hostPort(flow.client).adapter().newConnected(flow);
    answering = job.context.hostPort(flow.server).adapter().newConnected(flow);
  }

  @Override
  public void open() {
    Optional<String> obstacle = job.paths.obstacle(flow.client, flow.server);
    if (obstacle.isPresent()) {
      flow.fail(obstacle.get());
      return;
    }
    AddressVector route = job.paths.between(flow.client, flow.server);
    job.noteMtu(route.mtuBytes());
    QpAttributes.Patience patience = job.workload.patience();
    // A rebooted adapter reuses its numbers, so packets of an older flow must lie in the past.
    long first = job.context.nowPs();
    asking.connect(new QpAttributes(route, answering.number(), first, first, patience));
    answering.connect(
        new QpAttributes(
            job.paths.back(route, flow.server), asking.number(), first, first, patience));
    flow.serveBy(answering);
    flow.post(asking);
  }

  @Override
  public void close() {
    asking.close();
    answering.close();
  }
}
