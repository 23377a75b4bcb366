package dev.weft.simulator.host.ipoib;

import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A series of packets from some interfaces, which keeps the run going and ends with a line in the
 * timeline.
 */
abstract class PacketExchange {
  /** How long an answer is waited for, which is longer than ARP tries. */
  static final long LINGER_NS = TimeUnit.SECONDS.toNanos(4);

  private static final int OBSTACLES_KEPT = 4;

  final IpoibNetwork network;
  final PacketSeries series;
  private final Consumer<String> onFailure;
  private final Set<String> obstacles = new LinkedHashSet<>();
  private int socket;
  private @Nullable Runnable activity;

  PacketExchange(IpoibNetwork network, PacketSeries series, Consumer<String> onFailure) {
    this.network = network;
    this.series = series;
    this.onFailure = onFailure;
  }

  /** Sends each sender's packet of that number, counted from 1. */
  abstract void sendRound(int number, int socket);

  abstract void receive(IpoibMessage message);

  /** Called once, at the end. */
  abstract IpoibEvent conclude();

  /** What was lost, if anything was. */
  abstract Optional<String> failure();

  final void start() {
    activity = network.context.beginActivity();
    socket = network.open(this);
    round(1);
  }

  final void send(InterfaceSettings from, IpoibMessage message) {
    IpInterface sender = network.of(from);
    sender.obstacle(series.size()).ifPresent(this::noteObstacle);
    sender.send(message);
  }

  /** Notes what delayed or dropped a packet. It is reported only if a packet is lost. */
  final void noteObstacle(String why) {
    if (obstacles.size() < OBSTACLES_KEPT) {
      obstacles.add(why);
    }
  }

  final List<String> obstacles() {
    return obstacles.isEmpty() ? List.of("packets were lost on the way") : List.copyOf(obstacles);
  }

  final void end() {
    if (activity != null) {
      activity.run();
      activity = null;
      network.close(socket);
      network.context.emit("ipoib", conclude());
      failure().ifPresent(what -> onFailure.accept(what + "; " + String.join("; ", obstacles())));
    }
  }

  private void round(int number) {
    sendRound(number, socket);
    if (number < series.count()) {
      network.context.after(series.interval().toNanos(), () -> round(number + 1));
    } else {
      network.context.after(LINGER_NS, this::end);
    }
  }
}
