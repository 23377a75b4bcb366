package dev.weft.simulator.fabric.link;

/**
 * The acknowledgements and MADs that leave one port while data travels in trains. On a real link
 * each would wait for some packets, so here it must not wait for as many trains. It takes no place
 * in a queue and no credit, and leaves after the time that the packets would have taken.
 */
final class Overtakers {
  /** The pace of a lane is a mean over about so many trains. */
  private static final int MEAN_TRAINS = 4;

  private final LinkLayer outlet;
  private final Arrivals arrivals = new Arrivals();

  /** By input: when its last one left. */
  private final long[] leftPs;

  private boolean isDue;

  Overtakers(LinkLayer outlet, int inputs) {
    this.outlet = outlet;
    leftPs = new long[inputs];
  }

  /** Notes how long a train was first in its lane, until its last byte left. */
  static void notePace(Lane lane, DataPacket train, long firstForPs) {
    int meanPackets = MEAN_TRAINS * Math.max(train.packets, lane.outlet.trainLength());
    lane.packetPs =
        lane.packetPs == 0 ? lane.outlet.wirePs(train.wireBytes / train.packets) : lane.packetPs;
    lane.packetPs += (firstForPs - lane.packetPs * train.packets) / meanPackets;
  }

  /** Takes ownership of a packet. */
  void add(DataPacket packet, int input) {
    packet.arrivalPs = Math.max(packet.arrivalPs, outlet.nowPs());
    arrivals.add(packet, input);
    if (!isDue) {
      isDue = true;
      if (outlet.stepper.isInTick) {
        outlet.stepper.overtakeLater(this);
      } else {
        sendAll();
      }
    }
  }

  void sendAll() {
    while (!arrivals.isEmpty()) {
      DataPacket packet = arrivals.removeFirst();
      long startPs = startOf(packet, outlet.lane(outlet.laneOf(packet, packet.input)));
      leftPs[packet.input] = startPs;
      outlet.slipIn(packet.wireBytes, packet.packets);
      outlet.putOnWire(
          packet, null, startPs, startPs + outlet.wirePs(packet.wireBytes / packet.packets));
    }
    isDue = false;
  }

  /**
   * Inputs take turns, so each packet ahead of it from its own input costs a round of them all. So
   * does each acknowledgement that it stands for, though those would have come earlier.
   */
  private long startOf(DataPacket packet, Lane lane) {
    int others = 0;
    int blocksAhead = 0;
    for (DataPacket turn = lane.head; turn != null; turn = turn.nextTurn) {
      if (turn.input != packet.input || packet.input == Lane.LOCAL) {
        others += turn.arrivalPs <= packet.arrivalPs ? 1 : 0;
      } else {
        for (DataPacket ahead = turn; ahead != null; ahead = ahead.behind) {
          blocksAhead += lane.blocksOf(ahead);
        }
      }
    }
    long roundPs = others * lane.packetPs;
    long waitPs = roundPs + blocksAhead * (roundPs + lane.packetPs) / Lane.PACKET_BLOCKS;
    // An adapter has only one acknowledgement waiting, and puts all that is due into the next.
    if (packet.input == Lane.LOCAL && packet.packets > 1 && roundPs > 0) {
      int count =
          (int)
              Math.max(
                  1, Math.min(packet.packets, (packet.arrivalPs - leftPs[Lane.LOCAL]) / roundPs));
      packet.makeTrain(count, (long) count * (packet.wireBytes / packet.packets));
    }
    long backlogPs = packet.input == Lane.LOCAL ? 0 : packet.packets * roundPs;
    return Math.max(
        packet.arrivalPs + waitPs * packet.messages, leftPs[packet.input] + 1 + backlogPs);
  }
}
