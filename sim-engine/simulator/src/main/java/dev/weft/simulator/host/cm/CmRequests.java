package dev.weft.simulator.host.cm;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.cm.CmMessage;
import dev.weft.management.mad.cm.Rej;
import dev.weft.management.mad.cm.Req;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.topology.Lids;
import dev.weft.topology.Mtu;
import java.util.OptionalInt;

/** A path and a queue pair's settings as a REQ carries them. */
final class CmRequests {
  private CmRequests() {}

  /** All of a REQ but for what each attempt has anew: its ids, queue pair and sequence number. */
  static Mad write(
      PortPath path, long serviceId, QpAttributes.RetryPolicy retryPolicy, long adapterGuid) {
    AddressVector route = path.route();
    Mad request =
        CmMessage.REQ
            .create(0, 0, 0)
            .set(Req.SERVICE_ID, serviceId)
            .set(Req.CA_GUID, adapterGuid)
            .set(Req.RESPONDER_RESOURCES, QpAttributes.MOST_READS)
            .set(Req.INITIATOR_DEPTH, QpAttributes.MOST_READS)
            .set(Req.REMOTE_RESPONSE_TIMEOUT, CmRetransmitter.TIMEOUT_CODE)
            .set(Req.LOCAL_RESPONSE_TIMEOUT, CmRetransmitter.TIMEOUT_CODE)
            .set(Req.MAX_CM_RETRIES, CmRetransmitter.RETRIES)
            .set(Req.TRANSPORT, Req.RELIABLE_CONNECTION)
            .set(Req.RETRY_COUNT, retryPolicy.retries())
            .set(Req.RNR_RETRY_COUNT, QpAttributes.RetryPolicy.FOR_EVER)
            .set(Req.ACK_TIMEOUT, retryPolicy.timeoutCode())
            .set(Req.P_KEY, route.partitionKey())
            .set(Req.MTU, PortInfo.mtuCode(Mtu.ofBytes(route.mtuBytes()).orElseThrow()))
            .set(Req.LOCAL_LID, route.sourceLid())
            .set(Req.REMOTE_LID, route.destinationLid())
            .set(Req.RATE, path.rateCode())
            .set(Req.SL, route.serviceLevel())
            .set(Req.SUBNET_LOCAL, 1);
    path.source().write(Req.localGid(request));
    path.destination().write(Req.remoteGid(request));
    return request;
  }

  static RemoteId sender(Mad request, Field number) {
    return new RemoteId(Gid.read(Req.localGid(request)), request.get(number));
  }

  /** The reason for which a port must reject a REQ, whatever its service might say. */
  static OptionalInt fault(Mad request, PortAddress receiver) {
    int senderLid = request.get(Req.LOCAL_LID);
    if (request.get(Req.TRANSPORT) != Req.RELIABLE_CONNECTION) {
      return OptionalInt.of(Rej.INVALID_TRANSPORT);
    }
    if (!Gid.read(Req.remoteGid(request)).equals(receiver.gid())) {
      return OptionalInt.of(Rej.INVALID_GID);
    }
    if (!receiver.hasLid(request.get(Req.REMOTE_LID))
        || senderLid == Lids.NONE
        || senderLid > Lids.MAX_UNICAST) {
      return OptionalInt.of(Rej.INVALID_LID);
    }
    return PortInfo.mtuOf(request.get(Req.MTU)).isEmpty()
        ? OptionalInt.of(Rej.INVALID_MTU)
        : OptionalInt.empty();
  }

  /**
   * The way back to the sender of a REQ without a {@link #fault}, in the partition that it came by.
   */
  static PortPath pathBack(Mad request, PortAddress receiver) {
    int key = receiver.port().partitions().get(request.service().partitionIndex());
    AddressVector route =
        new AddressVector(
            request.get(Req.REMOTE_LID),
            request.get(Req.LOCAL_LID),
            request.get(Req.SL),
            key,
            PortInfo.mtuOf(request.get(Req.MTU)).orElseThrow().bytes());
    return new PortPath(
        receiver.gid(), Gid.read(Req.localGid(request)), route, request.get(Req.RATE));
  }

  /** Each end says in its own message how often the other is to wait for its buffers. */
  static QpAttributes.RetryPolicy retryPolicy(Mad request, int notReadyRetries) {
    return new QpAttributes.RetryPolicy(
        QpAttributes.RetryPolicy.finite(request.get(Req.ACK_TIMEOUT)),
        request.get(Req.RETRY_COUNT),
        notReadyRetries);
  }
}
