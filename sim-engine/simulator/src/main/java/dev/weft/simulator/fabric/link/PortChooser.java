package dev.weft.simulator.fabric.link;

import java.util.Arrays;

/**
 * Sends each of a switch's adaptively routed packets out of the next port of its group in turn,
 * unless another has much less load.
 *
 * <p>The packets of one tick reach a switch in an order that depends on the number of threads. So
 * they are gathered, and then choose in the order of their arrival times. Each sees the loads at
 * the tick's start, and what has been queued since.
 */
public abstract class PortChooser {
  /**
   * A port gives up its turn only to one whose load is less by the time that so many bytes take to
   * arrive. Chasing smaller differences spreads each flow unevenly over the links that come down to
   * its receiver.
   */
  private static final int TOLERANCE_BYTES = 32 * 1024;

  private final LinkLayer[] outlets;

  private final Arrivals arrivals = new Arrivals();

  /** By LID: where in its group the next search starts. */
  private byte[] turns = {};

  /** {@code outlets} are by port. */
  protected PortChooser(LinkLayer[] outlets) {
    this.outlets = outlets;
  }

  /** The ports of a packet's group, as unsigned bytes. */
  protected abstract byte[] groupOf(DataPacket packet);

  /** Whether a packet that leaves by a port of its group can still arrive. */
  protected abstract boolean leadsOn(int port, DataPacket packet);

  /** Takes ownership of a packet. {@code output} is negative if no port will do. */
  protected abstract void emit(DataPacket packet, int input, int output);

  /** Takes ownership of a packet that has just arrived. */
  public final void route(DataPacket packet, int input) {
    if (arrivals.isEmpty()) {
      outlets[input].stepper.chooseLater(this);
    }
    arrivals.add(packet, input);
  }

  final void chooseForAll() {
    while (!arrivals.isEmpty()) {
      DataPacket packet = arrivals.removeFirst();
      emit(packet, packet.input, choose(packet));
    }
  }

  private int choose(DataPacket packet) {
    byte[] group = groupOf(packet);
    int best = -1;
    long toBeatPs = Long.MAX_VALUE;
    long tolerancePs = outlets[packet.input].wirePs(TOLERANCE_BYTES);
    int lid = packet.destinationLid;
    if (lid >= turns.length) {
      turns = Arrays.copyOf(turns, 2 * lid);
    }
    int turn = turns[lid] & 0xFF;
    turns[lid] = (byte) ((turn + 1) % group.length);
    for (int i = 0; i < group.length && toBeatPs > 0; i++) {
      int port = group[(lid + turn + i) % group.length] & 0xFF;
      long loadPs = outlets[port].loadPs(packet, packet.input);
      if (loadPs < toBeatPs && port != packet.input && leadsOn(port, packet)) {
        best = port;
        toBeatPs = loadPs - tolerancePs;
      }
    }
    return best;
  }
}
