package dev.weft.simulator.host.cm;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cm.Cm;
import dev.weft.management.mad.cm.CmMessage;
import dev.weft.management.mad.cm.Dreq;
import dev.weft.management.mad.cm.Rej;
import dev.weft.management.mad.cm.Rep;
import dev.weft.management.mad.cm.Req;
import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.QpAttributes;
import dev.weft.simulator.verbs.WorkRequest;
import org.jspecify.annotations.Nullable;

/** One end of a connection that the connection managers make, and its queue pair. */
public final class CmConnection {
  public static final Struct NO_DATA = new Struct(0);

  /**
   * Hears nothing after {@link #onClosed} or {@link CmConnection#disconnect}, and never from within
   * a call.
   */
  public interface Listener extends ConnectedQueuePair.Listener {
    /** Work may be posted from now on. Only the active end gets private data: the reply's. */
    default void onEstablished(Struct privateData) {}

    /**
     * It is over, or never began. A queue pair that fails also ends here, after {@code onFailure}.
     */
    default void onClosed(DisconnectReason ending) {}
  }

  private enum State {
    REQUESTED,
    REPLIED,
    ESTABLISHED,
    DISCONNECTING,
    CLOSED
  }

  /** Passes the queue pair's callbacks on while the connection is open. */
  private final class Relay implements ConnectedQueuePair.Listener {
    @Override
    public void onMessage(MemoryRegion message) {
      if (isOpen()) {
        listener.onMessage(message);
      }
    }

    @Override
    public void onStall() {
      if (isOpen()) {
        listener.onStall();
      }
    }

    @Override
    public void onResume(long gapPs) {
      if (isOpen()) {
        listener.onResume(gapPs);
      }
    }

    @Override
    public void onFailure(WorkRequest.Status why) {
      if (isOpen()) {
        listener.onFailure(why);
        abort(DisconnectReason.of(why.toString()));
      }
    }
  }

  /** Each such attempt clears one connection that a reboot left behind. */
  private static final int MOST_STALE_ATTEMPTS = 64;

  private final ConnectionManager manager;
  private final PortPath path;
  private final Listener listener;
  private final CmRetransmitter retransmitter;

  private State state = State.REQUESTED;
  private ConnectedQueuePair queuePair;
  private int id;
  private int firstReceived;
  private long transactionId;
  private int remoteId;
  private @Nullable RemoteId remoteQueuePair;

  private boolean hasAsked;

  /** Only at the active end, until it has its reply. */
  private @Nullable Mad request;

  private int staleAttempts;

  CmConnection(ConnectionManager manager, PortPath path, Listener listener) {
    this.manager = manager;
    this.path = path;
    this.listener = listener;
    retransmitter = new CmRetransmitter(manager.timeouts, this::send);
    takeNumbers();
  }

  public PortPath path() {
    return path;
  }

  /**
   * For posting work. Do not keep it before the connection is established, as it may be replaced.
   */
  public ConnectedQueuePair queuePair() {
    return queuePair;
  }

  /** Flushes the queue pair at once, and tells the far end. It does nothing the second time. */
  public void disconnect() {
    if (state == State.REQUESTED) {
      close();
    } else if (isOpen()) {
      Mad message =
          CmMessage.DREQ
              .create(newTransactionId(), id, remoteId)
              .set(Dreq.QUEUE_PAIR, requireNonNull(remoteQueuePair).number());
      release();
      state = State.DISCONNECTING;
      retransmitter.start(message, this::close);
    }
  }

  int remoteId() {
    return remoteId;
  }

  void request(Mad message) {
    request = message;
    hasAsked = true;
    transactionId = newTransactionId();
    message
        .set(Mad.TRANSACTION_ID, transactionId)
        .set(Cm.LOCAL_ID, Integer.toUnsignedLong(id))
        .set(Req.QUEUE_PAIR, queuePair.number())
        .set(Req.STARTING_PSN, firstReceived);
    retransmitter.start(message, () -> end(DisconnectReason.UNANSWERED));
  }

  void reply(Mad offered, Struct privateData) {
    assert state == State.REQUESTED : "a REP from " + state;
    state = State.REPLIED;
    transactionId = offered.getLong(Mad.TRANSACTION_ID);
    int readDepth = readDepth(offered, Req.RESPONDER_RESOURCES);
    connect(
        offered,
        Req.QUEUE_PAIR,
        Req.STARTING_PSN,
        CmRequests.retryPolicy(offered, offered.get(Req.RNR_RETRY_COUNT)),
        readDepth);
    queuePair.onFirstRequest(this::confirm);
    Mad reply =
        message(CmMessage.REP)
            .set(Rep.QUEUE_PAIR, queuePair.number())
            .set(Rep.STARTING_PSN, firstReceived)
            .set(Rep.RESPONDER_RESOURCES, readDepth(offered, Req.INITIATOR_DEPTH))
            .set(Rep.INITIATOR_DEPTH, readDepth)
            .set(Rep.RNR_RETRY_COUNT, QpAttributes.RetryPolicy.FOR_EVER)
            .set(Rep.CA_GUID, manager.address.adapterGuid());
    retransmitter.start(
        CmMessage.REP.withPrivateData(reply, privateData),
        () -> {
          send(
              message(CmMessage.REJ)
                  .set(Rej.MESSAGE, Rej.OF_NO_MESSAGE)
                  .set(Rej.REASON, Rej.TIMEOUT));
          end(DisconnectReason.UNANSWERED);
        });
  }

  void receive(CmMessage kind, Mad message) {
    if (state == State.REQUESTED) {
      takeAnswer(kind, message);
    } else if (message.get(Cm.LOCAL_ID) == remoteId) {
      switch (kind) {
        case REP -> {
          if (state == State.ESTABLISHED) {
            send(message(CmMessage.RTU));
          }
        }
        case RTU -> confirm();
        case REJ -> end(DisconnectReason.rejected(message));
        case DREQ, DREP -> end(DisconnectReason.DISCONNECTED);
        case REQ -> {}
      }
    } else if (kind == CmMessage.REP) {
      // A very late copy of the request has made a second connection there.
      manager.answer(Rej.of(message, Rej.INVALID_ID));
    }
  }

  /** Ends it and tells both the listener and the far end. */
  void abort(DisconnectReason ending) {
    if (isOpen()) {
      disconnect();
      listener.onClosed(ending);
    }
  }

  /** Ends it when the far end knows already, or cannot be told. */
  void end(DisconnectReason ending) {
    boolean wasOpen = isOpen();
    close();
    if (wasOpen) {
      listener.onClosed(ending);
    }
  }

  private void takeAnswer(CmMessage kind, Mad answer) {
    if (kind == CmMessage.REP) {
      takeReply(answer);
    } else if (kind == CmMessage.REJ && answer.get(Rej.REASON) == Rej.STALE_CONNECTION) {
      askAgain(DisconnectReason.rejected(answer));
    } else if (kind == CmMessage.REJ) {
      end(DisconnectReason.rejected(answer));
    } else if (kind == CmMessage.DREQ) {
      end(DisconnectReason.DISCONNECTED);
    }
  }

  private void takeReply(Mad reply) {
    if (manager.endsStale(new RemoteId(path.destination(), reply.get(Rep.QUEUE_PAIR)))) {
      manager.answer(Rej.of(reply, Rej.STALE_CONNECTION));
      askAgain(DisconnectReason.STALE);
      return;
    }
    connect(
        reply,
        Rep.QUEUE_PAIR,
        Rep.STARTING_PSN,
        CmRequests.retryPolicy(requireNonNull(request), reply.get(Rep.RNR_RETRY_COUNT)),
        readDepth(reply, Rep.RESPONDER_RESOURCES));
    send(message(CmMessage.RTU));
    establish(CmMessage.REP.privateData(reply));
  }

  private void askAgain(DisconnectReason otherwise) {
    // The listener of the stale connection may have disconnected this one.
    if (!isOpen() || ++staleAttempts == MOST_STALE_ATTEMPTS) {
      end(otherwise);
      return;
    }
    queuePair.close();
    manager.forget(id);
    takeNumbers();
    request(requireNonNull(request));
  }

  private void takeNumbers() {
    id = manager.register(this);
    queuePair = manager.adapter.newConnected(new Relay());
    firstReceived = manager.adapter.port().device().random().nextInt(1 << Req.STARTING_PSN.bits());
  }

  private static int readDepth(Mad theirs, Field offer) {
    return Math.min(theirs.get(offer), QpAttributes.MOST_READS);
  }

  private void connect(
      Mad theirs,
      Field number,
      Field firstSent,
      QpAttributes.RetryPolicy retryPolicy,
      int readDepth) {
    remoteId = theirs.get(Cm.LOCAL_ID);
    remoteQueuePair = new RemoteId(path.destination(), theirs.get(number));
    manager.bind(remoteQueuePair, this);
    queuePair.connect(
        new QpAttributes(
            path.route(),
            theirs.get(number),
            theirs.get(firstSent),
            firstReceived,
            retryPolicy,
            readDepth));
  }

  /** The far end has the reply, as its RTU or its first packet shows. */
  private void confirm() {
    if (state == State.REPLIED) {
      establish(NO_DATA);
    }
  }

  private void establish(Struct privateData) {
    assert state == State.REQUESTED || state == State.REPLIED : "established from " + state;
    state = State.ESTABLISHED;
    request = null;
    retransmitter.stop();
    listener.onEstablished(privateData);
  }

  private void close() {
    release();
    state = State.CLOSED;
    retransmitter.stop();
    manager.forget(id);
  }

  private void release() {
    queuePair.close();
    if (remoteQueuePair != null) {
      manager.unbind(remoteQueuePair);
      remoteQueuePair = null;
      if (!hasAsked) {
        manager.retire(new RemoteId(path.destination(), remoteId));
      }
    }
  }

  private boolean isOpen() {
    return state != State.DISCONNECTING && state != State.CLOSED;
  }

  private long newTransactionId() {
    return ((long) manager.process.port().id() << Integer.SIZE) | Integer.toUnsignedLong(id);
  }

  private Mad message(CmMessage kind) {
    return kind.create(transactionId, id, remoteId);
  }

  private void send(Mad message) {
    manager.send(message, path);
  }
}
