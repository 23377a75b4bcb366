package dev.weft.simulator.host.cm;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Mad;
import dev.weft.simulator.host.mad.DelayLine;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Resends a CM message at each timeout, until it is stopped, replaced or out of retries. */
final class CmRetransmitter {
  /** As 4.096 µs × 2^n. */
  static final int TIMEOUT_CODE = 16;

  static final long TIMEOUT_NS = 4_096L << TIMEOUT_CODE;
  static final int RETRIES = 15;

  private final DelayLine timeouts;
  private final Consumer<Mad> sender;
  private @Nullable Mad message;
  private int turn;

  /** The line's delay is {@link #TIMEOUT_NS}. */
  CmRetransmitter(DelayLine timeouts, Consumer<Mad> sender) {
    this.timeouts = timeouts;
    this.sender = sender;
  }

  void start(Mad newMessage, Runnable giveUp) {
    message = newMessage;
    send(++turn, RETRIES, giveUp);
  }

  void stop() {
    turn++;
    message = null;
  }

  private void send(int ownTurn, int retriesLeft, Runnable giveUp) {
    sender.accept(requireNonNull(message));
    timeouts.add(
        () -> {
          if (turn == ownTurn && retriesLeft > 0) {
            send(ownTurn, retriesLeft - 1, giveUp);
          } else if (turn == ownTurn) {
            giveUp.run();
          }
        });
  }
}
