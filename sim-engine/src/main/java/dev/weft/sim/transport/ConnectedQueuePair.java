package dev.weft.sim.transport;

import static java.util.Objects.requireNonNull;

import dev.weft.sim.link.Frame;
import dev.weft.sim.link.Opcode;
import dev.weft.topology.Lids;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a reliable connection. Its requests complete in order. A receive buffer is always
 * ready, so the far end is never told to wait.
 */
public final class ConnectedQueuePair extends QueuePair {
  /** What software hears, beside the completions of its own requests. */
  public interface Listener {
    /** A whole message that the far end sent. */
    default void onMessage(Memory message) {}

    /** Packets were lost or have gone unanswered, and are being sent again. */
    default void onStall() {}

    /** The far end has acknowledged something again, after so long. */
    default void onResume(long gapPs) {}

    /** The queue pair has failed, and every request from now on is flushed. */
    default void onFailure(Work.Status why) {}
  }

  /**
   * For work whose completion nobody waits for. Software is then not woken, and hears only of a
   * failure.
   */
  public static final Consumer<Work.Completion> UNSIGNALLED = completion -> {};

  static final byte SEQUENCE_ERROR = 0x60;
  static final byte ACCESS_ERROR = 0x62;

  final Listener listener;
  private int remoteLid = Lids.NONE;
  private int partitionKey;
  private @Nullable Requester requester;
  private @Nullable Responder responder;
  private @Nullable Runnable onFirstRequest;
  private @Nullable Runnable onAllSent;
  private boolean isDead;

  ConnectedQueuePair(Adapter adapter, int number, Listener listener) {
    super(adapter, number);
    this.listener = listener;
  }

  public void connect(Connection to) {
    if (requester != null) {
      throw new IllegalStateException("the queue pair is already connected");
    }
    remoteLid = to.route().destinationLid();
    partitionKey = to.route().partitionKey();
    requester = new Requester(this, to);
    responder = new Responder(this, to);
  }

  /**
   * Tells software when the far end's first request arrives, which shows that it is connected too.
   */
  public void onFirstRequest(Runnable software) {
    onFirstRequest = software;
  }

  /** Tells software, once, when the last packet of all that is posted goes on the wire. */
  public void onAllSent(Runnable software) {
    onAllSent = software;
  }

  public void post(Work work, Consumer<Work.Completion> then) {
    if (isDead) {
      complete(then, Work.Status.FLUSHED);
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
  long warm(int depth) {
    return depth == 0 || responder == null ? remoteLid : responder.warmToFeed(0);
  }

  @Override
  void receive(Frame frame) {
    if (isDead
        || requester == null
        || frame.opcode == Opcode.DATAGRAM
        || frame.sourceLid != remoteLid
        || !adapter.admits(frame, partitionKey)) {
      return;
    }
    if (frame.opcode.compareTo(Opcode.READ_REQUEST) <= 0) {
      if (onFirstRequest != null) {
        adapter.tell(onFirstRequest);
        onFirstRequest = null;
      }
      requireNonNull(responder).receive(frame);
    } else {
      requireNonNull(requester).receive(frame);
    }
  }

  @Override
  void shutDown(Work.Status why) {
    if (isDead) {
      return;
    }
    isDead = true;
    if (requester != null) {
      requester.abandon(why);
      requireNonNull(responder).abandon();
    }
    if (why != Work.Status.FLUSHED) {
      adapter.tell(() -> listener.onFailure(why));
    }
  }

  void noteAllSent() {
    if (onAllSent != null) {
      adapter.tell(onAllSent);
      onAllSent = null;
    }
  }

  void complete(Consumer<Work.Completion> then, Work.Status status) {
    if (!then.equals(UNSIGNALLED)) {
      Work.Completion completion = new Work.Completion(status, adapter.source.nowPs());
      adapter.tell(() -> then.accept(completion));
    }
  }
}
