package dev.weft.simulator.workload.traffic;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.verbs.ConnectedQueuePair;
import dev.weft.simulator.verbs.WorkRequest;
import dev.weft.topology.PortRef;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The connections of a step: one flow for each pair of ports, from its first transfer to the step's
 * end.
 */
public final class LastingFlows {
  /** The longest message. A longer transfer takes several. */
  private static final long MESSAGE_BYTES = WorkRequest.MAX_BYTES / 2;

  private final TrafficStep step;
  private final Runnable release;
  private final Map<List<PortRef>, Connection> connections = new LinkedHashMap<>();
  private Consumer<String> onFailure = why -> {};
  private boolean isClosed;

  private LastingFlows(TrafficStep step) {
    this.step = step;
    release = step.hold();
  }

  /** Traffic that {@code user} decides as it goes. It lasts until that closes it. */
  public static TrafficPattern pattern(Consumer<LastingFlows> user) {
    return new TrafficPattern(
        0,
        Long.MAX_VALUE,
        TrafficPattern.Grain.UNKNOWN,
        step -> user.accept(new LastingFlows(step)));
  }

  /** {@code progress} runs from 0 to 1. {@code failure} hears of the first flow that fails. */
  public void follow(DoubleSupplier progress, Consumer<String> failure) {
    step.progressBy(progress);
    onFailure = failure;
  }

  /** {@code sent} runs at the sender's completion, and {@code arrived} at the receiver's. */
  public void send(PortRef from, PortRef to, long bytes, Runnable sent, Runnable arrived) {
    Connection connection = connection(from, to);
    long left = bytes;
    for (; left > MESSAGE_BYTES; left -= MESSAGE_BYTES) {
      connection.post(MESSAGE_BYTES, 1, () -> {}, () -> {});
    }
    connection.post(left, 1, sent, arrived);
  }

  /** The same for so many messages that share the bytes, and that travel as one. */
  public void sendBurst(PortRef from, PortRef to, long bytes, int messages, Runnable sent) {
    connection(from, to).post(bytes, messages, sent, () -> {});
  }

  /** The time of the hops from one port to another and back. */
  public long roundTripPs(PortRef from, PortRef to) {
    return step.traffic.latenciesPs.applyAsLong(from, to)
        + step.traffic.latenciesPs.applyAsLong(to, from);
  }

  /** The links that its packets have crossed. */
  public LinkUsage.Ranking links() {
    return step.usage().ranking(step.context.topology());
  }

  /** A flow that still has transfers under way fails. */
  public void close() {
    isClosed = true;
    connections.values().forEach(Connection::finish);
    release.run();
  }

  private Connection connection(PortRef from, PortRef to) {
    Connection connection = connections.get(List.of(from, to));
    if (connection == null) {
      connection = new Connection();
      connections.put(List.of(from, to), connection);
      step.openLasting(new Transfer(from, to, 0, 0), connection);
    }
    return connection;
  }

  final class Connection implements FlowProgram {
    private final Deque<Runnable> arrivals = new ArrayDeque<>(1);
    private @Nullable Flow flow;
    private @Nullable ConnectedQueuePair queuePair;
    private int unacknowledged;

    FlowProgram of(Flow own) {
      flow = own;
      return this;
    }

    @Override
    public void start(ConnectedQueuePair clientEnd) {
      queuePair = clientEnd;
    }

    @Override
    public void onMessage() {
      arrivals.remove().run();
    }

    @Override
    public void onFailure(String why) {
      if (!isClosed) {
        step.context.after(0, () -> onFailure.accept(why));
      }
    }

    private void post(long bytes, int messages, Runnable sent, Runnable arrived) {
      Flow own = requireNonNull(flow);
      if (queuePair == null || own.isOver()) {
        return;
      }
      unacknowledged++;
      arrivals.add(arrived);
      queuePair.post(
          WorkRequest.burst(bytes, messages),
          completion -> {
            if (own.survives(completion)) {
              unacknowledged--;
              own.noteMessages(messages);
              sent.run();
            }
          });
    }

    private void finish() {
      Flow own = requireNonNull(flow);
      if (own.isOver()) {
        return;
      }
      if (unacknowledged > 0) {
        own.fail("its job was stopped");
      } else {
        own.complete(step.context.nowPs());
      }
    }
  }
}
