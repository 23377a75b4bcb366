package dev.weft.session.scenario.ip;

import dev.weft.session.scenario.Activity;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.session.scenario.StepKind;
import dev.weft.session.section.IpoibSection;
import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.ipoib.PacketSeries;
import dev.weft.simulator.host.ipoib.Ping;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.topology.input.InputException;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sends echo requests over IPoIB, from each sender to each target. */
record StartPing(Values values) implements Step {
  /** Its kind of {@link Activity}. */
  static final String NOUN = "ping";

  private static final Key<Located<String>> TO =
      new Key<>("to", PortSelector.TYPE, "the targets, by host or by address");
  private static final Key<String> NAME =
      new Key<>(
          "name", ValueType.text(), "what expectations call it; the default is the text of 'to'");

  static final Key<Step> KEY =
      Step.key(
          IpValues.SERIES.extend("ping", TO, NAME),
          StartPing::new,
          "sends ICMP echo requests over IPoIB");

  @Override
  public Optional<String> name() {
    return values.get(NAME).or(() -> values.get(TO).map(Located::value));
  }

  @Override
  public void addTo(ScenarioPlan plan) {
    Located<String> from = values.require(IpValues.FROM);
    Located<String> to = values.require(TO);
    List<List<InterfaceSettings>> senders = IpValues.named(from, plan);
    List<List<IpAddress>> targets = targets(to, plan);
    PacketSeries series = IpValues.series(values, (long) senders.size() * targets.size(), plan);
    List<Ping.Pair> pairs = new ArrayList<>();
    for (List<InterfaceSettings> sender : senders) {
      targets.stream()
          .filter(target -> sender.stream().noneMatch(own -> target.contains(own.address())))
          .forEach(target -> pairs.add(pair(sender, target)));
    }
    if (pairs.isEmpty()) {
      throw new InputException(to.location(), "a ping to oneself does not use the fabric");
    }
    String name = name().orElseThrow();
    plan.start(
        new Activity(NOUN, name, values.location()),
        StepKind.PING.of(from.value(), to.value()),
        (testbed, onFailure) -> testbed.ipoib().ping(name, pairs, series, onFailure));
  }

  /** The addresses of each target. One that is given outright need not be anybody's. */
  private static List<List<IpAddress>> targets(Located<String> to, ScenarioPlan plan) {
    return IpoibSection.isAddresses(to.value())
        ? IpoibSection.addresses(to).stream().map(List::of).toList()
        : IpValues.named(to, plan).stream()
            .map(host -> host.stream().map(InterfaceSettings::address).toList())
            .toList();
  }

  private Ping.Pair pair(List<InterfaceSettings> sender, List<IpAddress> target) {
    for (InterfaceSettings own : sender) {
      for (IpAddress address : target) {
        if (own.reaches(address)) {
          return new Ping.Pair(own, address);
        }
      }
    }
    throw new InputException(
        values.location(TO),
        "%s is not a host on the subnet of %s/%s, and there are no IP routers"
            .formatted(target.get(0), sender.get(0).address(), sender.get(0).prefixLength()));
  }
}
