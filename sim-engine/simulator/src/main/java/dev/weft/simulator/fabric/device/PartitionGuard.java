package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.BadKey;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;

/**
 * Checks the keys of all packets but SMPs. The questions allocate nothing and change nothing;
 * whoever drops a packet on their word then reports it, which counts it and raises the trap.
 */
public final class PartitionGuard {
  private PartitionGuard() {}

  /** What a trap says of a packet whose P_Key or Q_Key was the given one. */
  public static BadKey describe(DataPacket frame, int key) {
    int sourceQp =
        frame.extension instanceof ExtendedHeader.Datagram datagram ? datagram.sourceQp() : 0;
    return new BadKey(
        key,
        frame.sourceLid,
        frame.destinationLid,
        frame.serviceLevel,
        sourceQp,
        frame.destinationQp);
  }

  /** Whether a switch takes a packet from a link. A limited member cannot pose as a full one. */
  public static boolean letsIn(Port arrival, int key) {
    return !arrival.info().has(PortInfo.ENFORCE_PARTITIONS_INBOUND, 1)
        || arrival.partitions().covers(key);
  }

  /** Whether a switch puts a packet on a link: only if a port with its table would take it. */
  public static boolean letsOut(Port exit, int key) {
    return !exit.info().has(PortInfo.ENFORCE_PARTITIONS_OUTBOUND, 1)
        || exit.partitions().match(key) != PartitionTable.NO_MATCH;
  }

  public static void reportBadPartitionKey(Port endPort, BadKey packet) {
    endPort.countViolation(PortInfo.P_KEY_VIOLATIONS);
    endPort.traps().raise(Notice.Trap.BAD_P_KEY, packet::describeAtEndPort);
  }

  public static void reportBadQueueKey(Port endPort, BadKey packet) {
    endPort.countViolation(PortInfo.Q_KEY_VIOLATIONS);
    endPort.traps().raise(Notice.Trap.BAD_Q_KEY, packet::describeAtEndPort);
  }

  public static void reportNotLetIn(Port arrival, BadKey packet) {
    reportAtSwitch(arrival, Counter.RECEIVE_CONSTRAINT_ERRORS, packet);
  }

  public static void reportNotLetOut(Port exit, BadKey packet) {
    reportAtSwitch(exit, Counter.TRANSMIT_CONSTRAINT_ERRORS, packet);
  }

  private static void reportAtSwitch(Port port, Counter counter, BadKey packet) {
    port.counters().add(counter, 1);
    port.traps()
        .raise(
            Notice.Trap.BAD_P_KEY_AT_SWITCH,
            notice -> packet.describeAtSwitch(notice, port.number()));
  }
}
