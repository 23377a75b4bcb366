package dev.weft.simulator.workload.traffic;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Struct;
import dev.weft.simulator.host.cm.CmConnection;
import dev.weft.simulator.host.cm.ConnectRequest;
import dev.weft.simulator.host.cm.DisconnectReason;
import dev.weft.simulator.host.cm.Drivers;
import dev.weft.simulator.host.cm.PortPath;
import dev.weft.simulator.verbs.MemoryRegion;
import org.jspecify.annotations.Nullable;

/** Connects a flow as a real program would: a path from the SA, then the CM's handshake. */
final class ManagedHookup implements Hookup, CmConnection.Listener {
  /** The prefix of the service ids that a host gives out itself. */
  private static final long LOCAL_SERVICES = 0x02L << 56;

  private final Job job;
  private final Flow flow;
  private final Drivers drivers;
  private Runnable stopListening = () -> {};
  private @Nullable CmConnection asking;
  private @Nullable CmConnection answering;

  ManagedHookup(Job job, Flow flow) {
    this.job = job;
    this.flow = flow;
    drivers = Drivers.on(job.testbed);
  }

  @Override
  public void open() {
    drivers
        .sa(flow.client)
        .findPath(
            new PortPath.Query(
                drivers.gid(flow.server), job.workload.partition(), job.workload.serviceLevel()),
            this::connect,
            why -> flow.fail("no path: " + why));
  }

  @Override
  public void close() {
    stopListening.run();
    if (asking != null) {
      asking.disconnect();
    }
    // The news of a failure may never get through, and the server would then wait for ever.
    if (answering != null && flow.hasFailed()) {
      answering.disconnect();
    }
  }

  @Override
  public void onEstablished(Struct privateData) {
    flow.post(requireNonNull(asking).queuePair());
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
    job.noteMtu(path.route().mtuBytes());
    // No two flows to a port have the same memory key.
    long serviceId = LOCAL_SERVICES | Integer.toUnsignedLong(flow.memoryKey);
    stopListening = drivers.cm(flow.server).listen(serviceId, this::accept);
    asking =
        drivers
            .cm(flow.client)
            .connect(
                path.withMtuUpTo(job.workload.mtuBytes()),
                serviceId,
                job.workload.patience(),
                CmConnection.NO_DATA,
                this);
  }

  private void accept(ConnectRequest offer) {
    answering =
        offer.accept(
            CmConnection.NO_DATA,
            new CmConnection.Listener() {
              @Override
              public void onMessage(MemoryRegion message) {
                flow.onMessage(message);
              }
            });
    flow.serveBy(answering.queuePair());
  }
}
