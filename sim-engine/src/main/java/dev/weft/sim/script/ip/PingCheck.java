package dev.weft.sim.script.ip;

import dev.weft.sim.ipoib.Network;
import dev.weft.sim.ipoib.Ping;
import dev.weft.sim.scenario.Bound;
import dev.weft.sim.scenario.Check;
import dev.weft.sim.scenario.CheckKind;
import dev.weft.sim.scenario.Comparison;
import dev.weft.sim.scenario.Names;
import dev.weft.sim.scenario.Plan;
import dev.weft.sim.traffic.Units;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Values;
import java.util.Optional;
import java.util.OptionalLong;

/** How a ping has fared so far. */
final class PingCheck {
  private static final Key<Located<String>> PING =
      new Key<>("ping", Names.TYPE, "the name of a ping step");
  private static final Key<Comparison> ANSWERED =
      new Key<>("answered", Comparison.TYPE, "how many requests have been answered");
  private static final Key<Comparison> LOST =
      new Key<>("lost", Comparison.TYPE, "how many have not, or not yet");
  private static final Key<Bound> SLOWEST =
      new Key<>("rtt_max", Bound.TIME, "the longest round trip");
  static final CheckKind KIND =
      new CheckKind(
          Keys.of("an expectation of a ping", PING, ANSWERED, LOST, SLOWEST), PingCheck::of);

  private PingCheck() {}

  private static Check of(Values values, Plan plan) {
    Located<String> name = values.require(PING);
    plan.activities().judge(StartPing.NOUN, name);
    return Check.of(
        "ping " + name.value() + " has " + KIND.demands(values),
        testbed ->
            Network.on(testbed)
                .latestPing(name.value())
                .map(ping -> Check.Finding.ofAll(fault(ping, values).stream().toList()))
                .orElse(Check.Finding.NOT_STARTED));
  }

  private static Optional<String> fault(Ping ping, Values values) {
    return IpValues.fault(values, ANSWERED, ping.answered())
        .or(() -> IpValues.fault(values, LOST, ping.unanswered()))
        .or(() -> values.get(SLOWEST).flatMap(bound -> slowness(ping, bound)));
  }

  private static Optional<String> slowness(Ping ping, Bound bound) {
    OptionalLong longestNs = ping.longestRoundTripNs();
    if (longestNs.isEmpty()) {
      return Optional.of("no request has been answered");
    }
    return bound.comparison().admits(longestNs.getAsLong())
        ? Optional.empty()
        : Optional.of("rtt_max is " + Units.time(longestNs.getAsLong()));
  }
}
