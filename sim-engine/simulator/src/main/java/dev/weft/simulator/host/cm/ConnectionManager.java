package dev.weft.simulator.host.cm;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cm.Cm;
import dev.weft.management.mad.cm.CmMessage;
import dev.weft.management.mad.cm.Rej;
import dev.weft.management.mad.cm.Req;
import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.mad.DelayLine;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.simulator.verbs.Adapter;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.simulator.verbs.QpAttributes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Makes and ends the reliable connections of one end port, by CM messages alone. */
public final class ConnectionManager {
  final HostProcess process;
  final Adapter adapter;
  final PortAddress address;
  final DelayLine timeouts;

  private final Consumer<Gid> beforeSend;
  private final Map<Long, Consumer<ConnectRequest>> services = new HashMap<>();
  private final Map<Integer, CmConnection> byId = new LinkedHashMap<>();
  private final Map<RemoteId, CmConnection> byRemoteQueuePair = new HashMap<>();
  private final TimeWait timeWait;
  private boolean hasMessages;
  private int lastId;

  /** {@code beforeSend} gets the destination of each message that is sent along a path. */
  public ConnectionManager(HostProcess process, Adapter adapter, Consumer<Gid> beforeSend) {
    this.process = process;
    this.adapter = adapter;
    this.beforeSend = beforeSend;
    address = new PortAddress(adapter.port());
    timeWait = new TimeWait(process);
    timeouts = new DelayLine(process, CmRetransmitter.TIMEOUT_NS);
    // Peers still know the ids of before a reboot.
    lastId = adapter.port().device().random().nextInt();
    process.onKill(
        () ->
            List.copyOf(byId.values())
                .forEach(connection -> connection.end(DisconnectReason.POWER_LOST)));
  }

  /**
   * Offers a service until the returned action is run. It is asked once about each request, and
   * rejects any that it has not accepted when it returns.
   */
  public Runnable listen(long serviceId, Consumer<ConnectRequest> service) {
    if (services.putIfAbsent(serviceId, service) != null) {
      throw new IllegalStateException(
          "another program listens for service 0x%016x".formatted(serviceId));
    }
    claimMessages();
    return () -> services.remove(serviceId, service);
  }

  /**
   * Asks for a connection, with up to 92 bytes of private data. Both ends get the same ACK timeout
   * and retry count.
   */
  public CmConnection connect(
      PortPath path,
      long serviceId,
      QpAttributes.RetryPolicy retryPolicy,
      Struct privateData,
      CmConnection.Listener listener) {
    Mad request =
        CmMessage.REQ.withPrivateData(
            CmRequests.write(path, serviceId, retryPolicy, address.adapterGuid()), privateData);
    CmConnection connection = new CmConnection(this, path, listener);
    claimMessages();
    connection.request(request);
    if (!hasMessages) {
      process.schedule(0, () -> connection.end(DisconnectReason.PORT_TAKEN));
    }
    return connection;
  }

  /** How many connections, open or lately closed, it keeps anything of. */
  int remembered() {
    return byId.size() + byRemoteQueuePair.size() + timeWait.size();
  }

  /** Listens for CM messages, unless an attached program has taken them first. */
  public void claimMessages() {
    hasMessages =
        hasMessages
            || (process.isAlive()
                && process.port().tryListen(MadClass.COMMUNICATION, this::receive, Cm.SEND));
  }

  /** Gives a connection its id. That is never 0, which stands for none. */
  int register(CmConnection connection) {
    do {
      lastId++;
    } while (lastId == 0 || byId.putIfAbsent(lastId, connection) != null);
    return lastId;
  }

  void forget(int id) {
    byId.remove(id);
  }

  void bind(RemoteId queuePair, CmConnection connection) {
    assert !byRemoteQueuePair.containsKey(queuePair) : "two connections to one remote QP";
    byRemoteQueuePair.put(queuePair, connection);
  }

  void unbind(RemoteId queuePair) {
    byRemoteQueuePair.remove(queuePair);
  }

  /**
   * A peer that offers a QP which is still connected here has rebooted. Ends that stale connection.
   */
  boolean endsStale(RemoteId queuePair) {
    CmConnection stale = byRemoteQueuePair.get(queuePair);
    if (stale != null) {
      stale.abort(DisconnectReason.STALE);
    }
    return stale != null;
  }

  /** Keeps a late copy of an accepted request from making a second connection. */
  void retire(RemoteId request) {
    timeWait.add(request, DisconnectReason.Rejection.of(Rej.STALE_CONNECTION));
  }

  void reject(Mad request, DisconnectReason.Rejection rejection) {
    answer(rejection.answering(request));
    timeWait.add(CmRequests.sender(request, Cm.LOCAL_ID), rejection);
  }

  /** Sends along a path, unless the port has left its partition. */
  void send(Mad message, PortPath path) {
    AddressVector route = path.route();
    beforeSend.accept(path.destination());
    address
        .service(route.serviceLevel(), route.partitionKey())
        .ifPresent(service -> answer(message.remoteLid(route.destinationLid()).service(service)));
  }

  /** Sends a message that has its address. */
  void answer(Mad message) {
    if (hasMessages) {
      process.port().sendVerbatim(message);
    }
  }

  private void receive(Mad mad) {
    CmMessage kind = CmMessage.of(mad).orElse(null);
    CmConnection connection = byId.get(mad.get(Cm.REMOTE_ID));
    if (kind == CmMessage.REQ) {
      consider(new Mad().copyFrom(mad).set(Cm.REMOTE_ID, 0));
    } else if (kind == CmMessage.DREQ) {
      // Also for a connection that is gone: the first answer may have been lost.
      answer(CmMessage.DREP.answering(mad));
    } else if (kind == CmMessage.REP && connection == null) {
      answer(Rej.of(mad, Rej.INVALID_ID));
    }
    if (kind != null && kind != CmMessage.REQ && connection != null) {
      connection.receive(kind, mad);
    }
  }

  private void consider(Mad request) {
    RemoteId id = CmRequests.sender(request, Cm.LOCAL_ID);
    RemoteId queuePair = CmRequests.sender(request, Req.QUEUE_PAIR);
    CmConnection known = byRemoteQueuePair.get(queuePair);
    if (known != null && known.remoteId() == id.number()) {
      // A repeat. The reply has a timer of its own.
      return;
    }
    Optional<DisconnectReason.Rejection> earlier = timeWait.answerTo(id);
    OptionalInt fault = CmRequests.fault(request, address);
    Consumer<ConnectRequest> service = services.get(request.getLong(Req.SERVICE_ID));
    if (earlier.isPresent()) {
      answer(earlier.get().answering(request));
    } else if (fault.isPresent()) {
      reject(request, DisconnectReason.Rejection.of(fault.getAsInt()));
    } else if (endsStale(queuePair)) {
      reject(request, DisconnectReason.Rejection.of(Rej.STALE_CONNECTION));
    } else if (service == null) {
      reject(request, DisconnectReason.Rejection.of(Rej.INVALID_SERVICE_ID));
    } else {
      ConnectRequest connectRequest =
          new ConnectRequest(this, request, CmRequests.pathBack(request, address));
      service.accept(connectRequest);
      if (connectRequest.isOpen()) {
        connectRequest.reject(CmConnection.NO_DATA);
      }
    }
  }
}
