package dev.weft.simulator.host.ipoib;

import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** UDP datagrams from some interfaces to a group. */
final class MulticastExchange extends PacketExchange {
  private static final int DISCARD_PORT = 9;

  private final List<InterfaceSettings> senders;
  private final IpAddress group;
  private long departed;
  private long copiesDue;
  private long copies;

  MulticastExchange(
      IpoibNetwork network,
      List<InterfaceSettings> senders,
      IpAddress group,
      PacketSeries series,
      Consumer<String> onFailure) {
    super(network, series, onFailure);
    this.senders = senders;
    this.group = group;
  }

  @Override
  void sendRound(int number, int socket) {
    senders.forEach(
        from ->
            send(
                from,
                new IpoibMessage.Udp(from.address(), group, socket, DISCARD_PORT, series.size())));
  }

  @Override
  void receive(IpoibMessage message) {
    // A Linux host may send anything from the same port.
    if (message instanceof IpoibMessage.Udp udp
        && udp.destination().equals(group)
        && udp.destinationPort() == DISCARD_PORT) {
      copies++;
    }
  }

  @Override
  IpoibEvent conclude() {
    return new IpoibEvent.MulticastEnded(
        group, departed, copies, failure().isEmpty() ? List.of() : obstacles());
  }

  @Override
  Optional<String> failure() {
    long asked = (long) senders.size() * series.count();
    if (departed < asked) {
      return Optional.of(
          "%s of %s could not be sent"
              .formatted(Words.number(asked - departed), Words.count(asked, "datagram")));
    }
    return copies >= copiesDue
        ? Optional.empty()
        : Optional.of(
            "the group's members missed %s of %s"
                .formatted(
                    Words.number(copiesDue - copies), Words.count(copiesDue, "copy", "copies")));
  }

  /** One datagram has left its sender, for that many members. */
  void countDeparture(long members) {
    departed++;
    copiesDue += members;
  }
}
