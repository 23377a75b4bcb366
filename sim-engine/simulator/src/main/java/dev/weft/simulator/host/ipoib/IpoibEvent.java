package dev.weft.simulator.host.ipoib;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;
import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;
import java.util.List;

/**
 * What IPoIB adds to the timeline. {@code at} is the interface, and a {@code peer} a port's name.
 */
public interface IpoibEvent extends Event {
  record InterfaceUp(IpAddress at, int lid, int queuePair) implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s is up with LID %s and queue pair 0x%x".formatted(at, lid, queuePair);
    }
  }

  record BroadcastJoinRefused(IpAddress at, int partition, String cause) implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s cannot join the broadcast group of partition 0x%04x: %s; the partition needs 'ipoib: true', this port as a member, and an MTU and a rate that it can carry"
          .formatted(at, partition, cause);
    }
  }

  record JoinRefused(IpAddress at, Gid group, String cause) implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return at + " cannot join " + group + ": " + cause;
    }
  }

  record ArpUnanswered(IpAddress at, IpAddress sought) implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return at + " gets no answer to ARP for " + sought;
    }
  }

  record PeerUnreachable(IpAddress at, String peer, String cause) implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return at + " has no path to " + peer + ": " + cause;
    }
  }

  record PeerRestarted(IpAddress at, String peer, int oldQp, int newQp) implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s sees that %s has restarted: queue pair 0x%x is now 0x%x"
          .formatted(at, peer, oldQp, newQp);
    }
  }

  record PeerMoved(IpAddress at, String peer, int oldLid, int newLid) implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s sees that %s has moved from LID %s to %s".formatted(at, peer, oldLid, newLid);
    }
  }

  record PeerEvicted(IpAddress at, String peer, int lid) implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return "%s forgets %s, whose LID %s has gone to another port".formatted(at, peer, lid);
    }
  }

  record PingEnded(PingFigures ping) implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return "ping %s: %s of %s answered"
              .formatted(ping.name(), Words.number(ping.answered()), Words.number(ping.sent()))
          + (ping.answered() < 1 ? "" : ", in " + Units.time(ping.roundTripNs().min()))
          + (ping.answered() < 2 ? "" : " to " + Units.time(ping.roundTripNs().max()))
          + causes(ping.problems());
    }
  }

  record MulticastEnded(IpAddress group, long sent, long received, List<String> problems)
      implements IpoibEvent {
    @Override
    public String describe(NodeNaming names) {
      return "multicast to %s: %s sent, %s received%s"
          .formatted(group, Words.number(sent), Words.number(received), causes(problems));
    }
  }

  private static String causes(List<String> problems) {
    return problems.isEmpty() ? "" : "; " + String.join("; ", problems);
  }
}
