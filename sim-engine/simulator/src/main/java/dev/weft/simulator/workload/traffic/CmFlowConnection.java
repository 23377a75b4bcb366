package dev.weft.simulator.workload.traffic;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Struct;
import dev.weft.simulator.host.cm.CmConnection;
import dev.weft.simulator.host.cm.ConnectRequest;
import dev.weft.simulator.host.cm.DisconnectReason;
import dev.weft.simulator.host.cm.PortPath;
import dev.weft.simulator.verbs.MemoryRegion;
import org.jspecify.annotations.Nullable;

/** Connects a flow as a real program would: a path from the SA, then the CM's handshake. */
final class CmFlowConnection implements FlowConnection, CmConnection.Listener {
  /** The prefix of the service ids that a host gives out itself. */
  private static final long LOCAL_SERVICES = 0x02L << 56;

  private final TrafficStep step;
  private final Flow flow;

  private Runnable stopListening = () -> {};
  private @Nullable CmConnection clientEnd;
  private @Nullable CmConnection serverEnd;

  CmFlowConnection(TrafficStep step, Flow flow) {
    this.step = step;
    this.flow = flow;
  }

  @Override
  public void open() {
    step.context
        .hostPort(flow.client)
        .sa()
        .findPath(
            new PortPath.Query(
                step.context.hostPort(flow.server).gid(),
                step.workload.partition(),
                step.workload.serviceLevel()),
            this::connect,
            why -> flow.fail("no path: " + why));
  }

  @Override
  public void close() {
    stopListening.run();
    if (clientEnd != null) {
      clientEnd.disconnect();
    }
    // The news of a failure may never get through, and the server would then wait for ever.
    if (serverEnd != null && flow.hasFailed()) {
      serverEnd.disconnect();
    }
  }

  @Override
  public void onEstablished(Struct privateData) {
    flow.post(requireNonNull(clientEnd).queuePair(), clientEnd.path().route().sourceLid());
  }

  @Override
  public void onClosed(DisconnectReason ending) {
    flow.fail(ending.words());
  }

  @Override
  public void onStall() {
    flow.onStall();
  }

  @Override
  public void onResume(long gapPs) {
    flow.onResume(gapPs);
  }

  private void connect(PortPath path) {
    step.noteMtu(path.route().mtuBytes());
    // No two flows to a port have the same memory key.
    long serviceId = LOCAL_SERVICES | Integer.toUnsignedLong(flow.memoryKey);
    stopListening = step.context.hostPort(flow.server).cm().listen(serviceId, this::accept);
    clientEnd =
        step.context
            .hostPort(flow.client)
            .cm()
            .connect(
                path.withMtuUpTo(step.workload.mtuBytes()),
                serviceId,
                step.workload.retryPolicy(),
                CmConnection.NO_DATA,
                this);
  }

  private void accept(ConnectRequest offer) {
    serverEnd =
        offer.accept(
            CmConnection.NO_DATA,
            new CmConnection.Listener() {
              @Override
              public void onMessage(MemoryRegion message) {
                flow.onMessage(message);
              }

              @Override
              public void onStall() {
                flow.onStall();
              }

              @Override
              public void onResume(long gapPs) {
                flow.onResume(gapPs);
              }
            });
    flow.serveBy(serverEnd.queuePair(), offer.path().route().sourceLid());
  }
}
