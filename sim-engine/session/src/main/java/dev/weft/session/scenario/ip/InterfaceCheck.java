package dev.weft.session.scenario.ip;

import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.ipoib.IpInterface;
import dev.weft.simulator.host.ipoib.IpoibNetwork;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;

/** The state of IPoIB interfaces, and what they have received since the run began. */
final class InterfaceCheck {
  private static final Key<Located<String>> INTERFACE =
      new Key<>("interface", PortSelector.TYPE, "IPoIB interfaces, by host or by address");
  private static final Key<Boolean> UP =
      new Key<>(
          "up", ValueType.bool(), "whether each is in its broadcast group, on an Active port");
  private static final Key<Comparison> RECEIVED =
      new Key<>("received", Comparison.TYPE, "how many of the group's datagrams each has received");
  private static final Key<Located<String>> PEER =
      new Key<>("peer", PortSelector.TYPE, "senders, by host or by address");
  private static final Key<Comparison> CREDITED =
      new Key<>("credited", Comparison.TYPE, "how many IP packets each has credited to each peer");
  private static final Key<Comparison> MISCREDITED =
      new Key<>(
          "miscredited",
          Comparison.TYPE,
          "how many each has credited to the wrong peer or to none");
  static final CheckKind KIND =
      new CheckKind(
          Keys.of(
              "an expectation of an interface",
              INTERFACE,
              UP,
              IpValues.GROUP,
              RECEIVED,
              PEER,
              CREDITED,
              MISCREDITED),
          InterfaceCheck::of);

  private InterfaceCheck() {}

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    Located<String> name = values.require(INTERFACE);
    List<InterfaceSettings> interfaces = IpValues.firstOfEach(name, plan);
    requireBothOrNeither(values, IpValues.GROUP, RECEIVED);
    requireBothOrNeither(values, PEER, CREDITED);
    List<InterfaceSettings> peers =
        values.get(PEER).map(text -> IpValues.firstOfEach(text, plan)).orElse(List.of());
    values
        .get(IpValues.GROUP)
        .ifPresent(group -> plan.activities().judgeIfStarted(IpSteps.MULTICAST, group.toString()));
    return ExpectationCheck.of(
        "interface " + name.value() + " has " + KIND.demands(values),
        testbed -> {
          IpoibNetwork network = testbed.ipoib();
          List<IpInterface> senders = peers.stream().map(network::of).toList();
          List<IpInterface> named = interfaces.stream().map(network::of).toList();
          ExpectationCheck.Finding finding =
              ExpectationCheck.Finding.ofEach(
                  named,
                  own ->
                      fault(values, own, senders)
                          .map(found -> "at " + own.settings().address() + ", " + found));
          return finding.holds()
              ? ExpectationCheck.Finding.of(lackOfPackets(values, network, named, senders))
              : finding;
        });
  }

  /** A count of 0 must not pass before there has been any packet to count. */
  private static Optional<String> lackOfPackets(
      Values values, IpoibNetwork network, List<IpInterface> named, List<IpInterface> peers) {
    boolean hasReceived = named.stream().anyMatch(IpInterface::hasReceived);
    if (values.has(MISCREDITED) && !hasReceived) {
      return Optional.of("no IP packet has been received");
    }
    if (values.has(CREDITED) && !hasReceived && peers.stream().noneMatch(IpInterface::hasSent)) {
      return Optional.of("no IP packet has been received, and no peer has sent one");
    }
    return values
        .get(IpValues.GROUP)
        .filter(group -> !network.hasCarried(group))
        .filter(group -> named.stream().allMatch(own -> own.receivedFor(group) == 0))
        .map(group -> "no datagram to " + group + " has crossed the fabric");
  }

  private static Optional<String> fault(Values values, IpInterface own, List<IpInterface> peers) {
    if (values.get(UP).orElse(own.isUp()) != own.isUp()) {
      return Optional.of("the interface is " + (own.isUp() ? "up" : "down"));
    }
    Optional<String> fault =
        values
            .get(IpValues.GROUP)
            .flatMap(group -> IpValues.fault(values, RECEIVED, own.receivedFor(group)));
    for (IpInterface peer : peers) {
      if (fault.isEmpty()) {
        fault =
            IpValues.fault(values, CREDITED, own.creditedTo(peer))
                .map(found -> found + " for " + peer.settings().address());
      }
    }
    return fault.or(() -> IpValues.fault(values, MISCREDITED, own.miscredited()));
  }

  private static void requireBothOrNeither(Values values, Key<?> one, Key<?> other) {
    if (values.has(one) || values.has(other)) {
      values.require(one);
      values.require(other);
    }
  }
}
