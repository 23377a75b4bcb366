package dev.weft.passthrough.guest;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.verbs.WorkRequest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A guest's RC queue pair. */
final class ReliableQp extends GuestQp implements ConnectedQueuePair.Listener {
  private @Nullable ConnectedQueuePair simulated;
  private boolean isConnected;

  ReliableQp(QpContext context, GuestPort port, KeyTable keys, DriverLink driver) {
    super(context, port, keys, driver);
  }

  @Override
  void follow() {
    if (!context.receives()) {
      return;
    }
    AddressVector route =
        context.destination().from(port, context.partitionIndex(), context.mtuBytes());
    if (simulated == null) {
      simulated = port.adapter().newConnected(context.id(), this);
      simulated.receiveInto(receives);
      simulated.readyToReceive(
          new QpAttributes.Inbound(
              route, context.remoteQp(), context.firstReceived(), context.readsIn()));
      simulated.onFirstRequest(this::noteFirstRequest);
    }
    receives.askForPause(context.pauseCode());
    simulated.allow(GuestProtocol.remoteAccess(context.protectionDomain(), context.access()));
    if (context.state() == GuestProtocol.QPS_RTS && !isConnected) {
      isConnected = true;
      simulated.connect(
          new QpAttributes(
              route,
              context.remoteQp(),
              context.firstSent(),
              context.firstReceived(),
              context.retryPolicy(),
              context.readsOut()));
    }
  }

  @Override
  void stop() {
    if (simulated != null) {
      simulated.close();
      simulated = null;
    }
  }

  @Override
  void start(Send send, ByteBuffer body) {
    switch (send.opcode) {
      case GuestProtocol.WR_REG_MR -> end(send, register(send, body));
      case GuestProtocol.WR_LOCAL_INV ->
          end(
              send,
              keys.invalidate(send.operand, context.protectionDomain())
                  ? GuestProtocol.WC_SUCCESS
                  : GuestProtocol.WC_MW_BIND_ERR);
      case GuestProtocol.WR_RDMA_READ -> transfer(WorkRequest.Operation.READ, send, body);
      case GuestProtocol.WR_RDMA_WRITE, GuestProtocol.WR_RDMA_WRITE_WITH_IMM ->
          transfer(WorkRequest.Operation.WRITE, send, body);
      default -> transfer(WorkRequest.Operation.SEND, send, body);
    }
  }

  @Override
  public void onFailure(WorkRequest.Status why) {
    fail(
        switch (why) {
          case ACCESS_VIOLATED -> GuestProtocol.EVENT_QP_ACCESS_ERR;
          case INVALID_REQUEST -> GuestProtocol.EVENT_QP_REQ_ERR;
          default -> GuestProtocol.EVENT_QP_FATAL;
        });
  }

  /** The CM takes this for the RTU, which may have been lost. */
  private void noteFirstRequest() {
    if (simulated != null && !isConnected) {
      driver.raise(context.id(), GuestProtocol.EVENT_COMM_EST);
    }
  }

  private int register(Send send, ByteBuffer body) {
    body.getInt();
    KeyTable.Grant grant = KeyTable.Grant.read(body);
    long base = body.getLong();
    Optional<List<GuestMemory.Extent>> pages =
        keys.resolve(body, send.sges, context.protectionDomain(), false);
    return pages.isPresent()
            && grant.protectionDomain() == context.protectionDomain()
            && keys.register(grant, base, pages.get())
        ? GuestProtocol.WC_SUCCESS
        : GuestProtocol.WC_MW_BIND_ERR;
  }

  private void transfer(WorkRequest.Operation operation, Send send, ByteBuffer body) {
    boolean isRdma = operation != WorkRequest.Operation.SEND;
    long remoteAddress = isRdma ? body.getLong() : 0;
    // The key is followed by padding.
    int remoteKey = isRdma ? (int) body.getLong() : 0;
    MemoryRegion local =
        keys.buffer(
                body,
                send.sges,
                context.protectionDomain(),
                operation == WorkRequest.Operation.READ)
            .orElse(null);
    if (local == null || local.length() > WorkRequest.MAX_BYTES) {
      end(send, local == null ? GuestProtocol.WC_LOC_PROT_ERR : GuestProtocol.WC_LOC_LEN_ERR);
      return;
    }
    WorkRequest plain = new WorkRequest(operation, local, remoteAddress, remoteKey);
    WorkRequest request =
        switch (send.opcode) {
          case GuestProtocol.WR_SEND_WITH_IMM, GuestProtocol.WR_RDMA_WRITE_WITH_IMM ->
              plain.withImmediate(send.operand);
          case GuestProtocol.WR_SEND_WITH_INV -> plain.invalidating(send.operand);
          default -> plain;
        };
    requireNonNull(simulated)
        .post(request, completion -> end(send, GuestProtocol.statusOf(completion.status())));
  }
}
