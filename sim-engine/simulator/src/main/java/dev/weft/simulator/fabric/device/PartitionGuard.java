package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.BadKey;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.ExtendedHeader;

/**
 * Checks the P_Keys and Q_Keys of all packets but SMPs. The checks change nothing. A caller that
 * drops a packet reports it here, which counts it and raises the trap.
 */
public final class PartitionGuard {
  private PartitionGuard() {}

  /** What a trap says of a packet whose P_Key or Q_Key was the given one. */
  public static BadKey describe(DataPacket packet, int key) {
    int sourceQp =
        packet.extension instanceof ExtendedHeader.Datagram datagram ? datagram.sourceQp() : 0;
    return new BadKey(
        key,
        packet.sourceLid,
        packet.destinationLid,
        packet.serviceLevel,
        sourceQp,
        packet.destinationQp);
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

  public static void reportBadPartitionKey(Port endPort, DataPacket packet) {
    endPort.countViolation(PortInfo.P_KEY_VIOLATIONS);
    BadKey bad = describe(packet, packet.partitionKey);
    endPort.traps().raise(Notice.Trap.BAD_P_KEY, bad::describeAtEndPort);
  }

  public static void reportBadQueueKey(Port endPort, BadKey bad) {
    endPort.countViolation(PortInfo.Q_KEY_VIOLATIONS);
    endPort.traps().raise(Notice.Trap.BAD_Q_KEY, bad::describeAtEndPort);
  }

  static void reportAtSwitch(Port port, Counter counter, DataPacket packet) {
    BadKey bad = describe(packet, packet.partitionKey);
    port.counters().add(counter, packet.packets());
    port.traps()
        .raise(
            Notice.Trap.BAD_P_KEY_AT_SWITCH, notice -> bad.describeAtSwitch(notice, port.number()));
  }
}
