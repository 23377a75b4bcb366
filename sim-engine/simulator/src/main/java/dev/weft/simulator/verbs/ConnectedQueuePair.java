package dev.weft.simulator.verbs;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.Opcode;
import dev.weft.topology.Lids;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of a reliable connection. Its requests complete in order. */
public final class ConnectedQueuePair extends QueuePair {
  /** What software hears, beside the completions of its own requests. */
  public interface Listener {
    /** A whole message that the far end sent. */
    default void onMessage(MemoryRegion message) {}

    /** Packets were lost or have gone unanswered, and are being sent again. */
    default void onStall() {}

    /** The far end has acknowledged something again, after so long. */
    default void onResume(long gapPs) {}

    /** The queue pair has failed, and every request from now on is flushed. */
    default void onFailure(WorkRequest.Status why) {}
  }

  /** For a WR that needs no completion. Software then hears only if the queue pair fails. */
  public static final Consumer<WorkRequest.Completion> UNSIGNALLED = completion -> {};

  final Listener listener;
  RemoteAccess access = RemoteAccess.FULL;
  private int remoteLid = Lids.NONE;
  private int partitionKey;
  private int serviceLevel;
  private int remoteQp;
  private @Nullable Requester requester;
  private @Nullable Responder responder;
  private @Nullable Runnable onFirstRequest;
  private @Nullable Runnable onAllSent;
  boolean isDead;

  ConnectedQueuePair(Adapter adapter, int number, Listener listener) {
    super(adapter, number);
    this.listener = listener;
  }

  public void allow(RemoteAccess newAccess) {
    access = newAccess;
  }

  /** Takes the far end's requests from now on, before it may send any itself: the RTR state. */
  public void readyToReceive(QpAttributes.Inbound from) {
    remoteLid = from.route().destinationLid();
    partitionKey = from.route().partitionKey();
    serviceLevel = from.route().serviceLevel();
    remoteQp = from.remoteQp();
    responder = new Responder(this, from);
  }

  /** Makes it ready to send, and to receive if it is not yet. */
  public void connect(QpAttributes to) {
    if (requester != null) {
      throw new IllegalStateException("the queue pair is already connected");
    }
    if (responder == null) {
      readyToReceive(
          new QpAttributes.Inbound(
              to.route(), to.remoteQp(), to.firstReceived(), QpAttributes.MOST_READS));
    }
    requester = new Requester(this, to);
  }

  /** Calls software at the peer's first request, which shows that the peer is connected. */
  public void onFirstRequest(Runnable software) {
    onFirstRequest = software;
  }

  /** Tells software, once, when the last packet of all that is posted goes on the wire. */
  public void onAllSent(Runnable software) {
    onAllSent = software;
  }

  public void post(WorkRequest work, Consumer<WorkRequest.Completion> then) {
    if (isDead) {
      complete(then, WorkRequest.Status.FLUSHED);
    } else {
      requireNonNull(requester, "the queue pair is not connected").post(work, then);
    }
  }

  /** How many request packets it has sent more than once. */
  public long retransmissions() {
    return requester == null ? 0 : requester.retransmissions();
  }

  /** For how long it has been sending again without progress, or had been when it failed. */
  public long stalledPs() {
    return requester == null ? 0 : requester.stalledPs();
  }

  @Override
  public void tagWith(int newTag) {
    tag = newTag;
    if (requester != null) {
      requester.tag = newTag;
    }
  }

  @Override
  long warm(int depth) {
    return depth == 0 || responder == null ? remoteLid : responder.warmToSupply(0);
  }

  @Override
  void receive(DataPacket packet) {
    if (isDead
        || responder == null
        || packet.opcode == Opcode.DATAGRAM
        || packet.sourceLid != remoteLid
        || !adapter.admits(packet, partitionKey)) {
      return;
    }
    if (packet.congestion != 0) {
      receiveWithNotice(packet);
    } else if (isRequest(packet)) {
      responderForRequest().receive(packet);
    } else if (requester != null) {
      requester.receive(packet);
    }
  }

  /**
   * A BECN slows this end down. A FECN is answered by a BECN: in the acknowledgement if one leaves
   * now, or else in a CNP.
   */
  private void receiveWithNotice(DataPacket packet) {
    if ((packet.congestion & DataPacket.BECN) != 0) {
      slowDown(packet, serviceLevel, remoteQp);
    }
    boolean isAnswerDue = (packet.congestion & DataPacket.FECN) != 0;
    if (isRequest(packet)) {
      assert isAnswerDue : "a request carried a BECN";
      isAnswerDue = !responderForRequest().receiveMarked(packet);
    } else if (requester != null && packet.opcode != Opcode.CONGESTION_NOTIFICATION) {
      requester.receive(packet);
    }
    if (isAnswerDue && !isDead) {
      adapter.notifier().answer(packet, remoteQp, partitionKey);
    }
  }

  private static boolean isRequest(DataPacket packet) {
    return packet.opcode.compareTo(Opcode.READ_REQUEST) <= 0;
  }

  private Responder responderForRequest() {
    if (onFirstRequest != null) {
      adapter.tell(onFirstRequest);
      onFirstRequest = null;
    }
    return requireNonNull(responder);
  }

  @Override
  void shutDown(WorkRequest.Status why) {
    if (isDead) {
      return;
    }
    isDead = true;
    if (requester != null) {
      requester.abandon(why);
    }
    if (responder != null) {
      responder.close();
    }
    if (why != WorkRequest.Status.FLUSHED) {
      adapter.tell(() -> listener.onFailure(why));
    }
  }

  void noteAllSent() {
    if (onAllSent != null) {
      adapter.link.software(DataPlane.WINDOW_PS, onAllSent);
      onAllSent = null;
    }
  }

  void complete(Consumer<WorkRequest.Completion> then, WorkRequest.Status status) {
    if (!then.equals(UNSIGNALLED)) {
      WorkRequest.Completion completion = new WorkRequest.Completion(status, adapter.link.nowPs());
      adapter.tell(() -> then.accept(completion));
    }
  }
}
