package dev.weft.management.mad;

import java.util.function.Consumer;

/**
 * All that management logic sees of a fabric. Calls in both directions happen on the one thread
 * that also runs the {@link Clock}'s timers, and a port never calls back from within a call to it.
 */
public interface MadPort {
  /** The GUID of the local port. */
  long guid();

  /**
   * Sends a copy of the datagram. It may be lost without notice, as on any fabric. A request is not
   * sent while another of the same class and transaction id is pending.
   *
   * @param timeoutNs how long a request stays pending, unless it is answered. A response is
   *     discarded if its request is not pending, as one with a timeout of 0 never is.
   */
  void send(Mad mad, long timeoutNs);

  /** Names who gets the responses to this port's requests. */
  void onResponse(Consumer<Mad> receiver);

  /** Names who gets the requests of one class that have these methods. Each has one listener. */
  void listen(int managementClass, Consumer<Mad> listener, int... methods);

  /** Advertises a subnet manager on this port, and names who gets the SMPs addressed to it. */
  void hostSm(Consumer<Mad> receiver);
}
