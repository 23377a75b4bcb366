package dev.weft.simulator.host.mad;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.smp.Smp;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One program's access to a simulated port, like an agent registered with Linux. */
public final class MadAgent implements MadPort, AutoCloseable {
  private final MadStack stack;
  private final int id;
  private Consumer<Mad> receiver = response -> {};
  private Runnable onReregister = () -> {};
  private Runnable onPortChange = () -> {};
  private boolean isClosed;
  private boolean tracksRequests = true;

  /** Made on first use, as most agents of a large fabric never ask anything. */
  private @Nullable PendingRequests pending;

  MadAgent(MadStack stack, int id) {
    this.stack = stack;
    this.id = id;
  }

  @Override
  public long guid() {
    return stack.guid();
  }

  /** The top half of the transaction ids of this agent's requests. */
  public int id() {
    return id;
  }

  @Override
  public void send(Mad mad, long timeoutNs) {
    if (!isClosed && (mad.answersAnother() || !tracksRequests || pending().add(mad, timeoutNs))) {
      stack.send(this, mad);
    }
  }

  /**
   * Sends every request and passes on every response from now on. This is for an owner that keeps
   * the pending requests itself, because its timeouts run on another clock.
   */
  public void stopTrackingRequests() {
    tracksRequests = false;
  }

  /** Sends with the whole transaction id as it is, which only the kernel's own agents may do. */
  public void sendVerbatim(Mad mad) {
    if (!isClosed) {
      stack.transmit(mad);
    }
  }

  @Override
  public void onResponse(Consumer<Mad> newReceiver) {
    receiver = newReceiver;
  }

  @Override
  public void listen(int managementClass, Consumer<Mad> listener, int... methods) {
    if (!tryListen(managementClass, listener, methods)) {
      throw new IllegalStateException("another program listens to class " + managementClass);
    }
  }

  /** Listens, or returns false and changes nothing if another agent has one of the methods. */
  public boolean tryListen(int managementClass, Consumer<Mad> listener, int... methods) {
    return stack.listen(this, managementClass, listener, methods);
  }

  @Override
  public void hostSm(Consumer<Mad> manager) {
    listen(Smp.DIRECTED, manager, Mad.GET, Mad.SET);
    listen(Smp.LID_ROUTED, manager, Mad.GET, Mad.SET, Mad.TRAP);
    if (!tryAdvertiseSm()) {
      throw new IllegalStateException("the port already has a subnet manager");
    }
  }

  /** Makes the port show IsSM until this is closed, or returns false if another agent does. */
  public boolean tryAdvertiseSm() {
    return stack.advertiseSm(this);
  }

  /** Names what to do when a subnet manager asks the port's clients to register again. */
  public void onReregister(Runnable action) {
    onReregister = action;
  }

  /** Names what to do when a manager makes the port Active, takes it down or changes its LID. */
  public void onPortChange(Runnable action) {
    onPortChange = action;
  }

  /** Gives up all that was listened to or advertised. Nothing is sent or received afterwards. */
  @Override
  public void close() {
    isClosed = true;
    stack.remove(this);
  }

  void deliver(Mad response) {
    if (!tracksRequests || pending().complete(response)) {
      receiver.accept(response);
    }
  }

  void reregister() {
    onReregister.run();
  }

  void followPort() {
    onPortChange.run();
  }

  private PendingRequests pending() {
    if (pending == null) {
      pending = new PendingRequests(stack.clock());
    }
    return pending;
  }
}
