package dev.weft.simulator.verbs;

import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.DataPlane;

/**
 * The acknowledgements that the packets of trains have asked for. One that is sent stands for all.
 */
final class OwedAcks {
  private int count;
  private char messagesEnded = 1;

  void note(DataPacket request) {
    count += request.ackRequests;
    messagesEnded = request.opcode.ends() ? request.messages : 1;
  }

  void settleBy(DataPacket ack) {
    ack.messages = messagesEnded;
    messagesEnded = 1;
    if (count > 1) {
      int packets = Math.min(count, DataPlane.LONGEST_TRAIN);
      ack.makeTrain(packets, (long) packets * ack.wireBytes());
    }
    count = Math.max(0, count - ack.packets());
  }
}
