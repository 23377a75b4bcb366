package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.Step;
import dev.weft.topology.PortRef;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import java.time.Duration;
import java.util.List;

/** A link that is down for the first half of each period, and up for the second. */
record LinkFlap(Located<String> ports, int times, Duration period) implements Step {
  private static final Key<Located<String>> PORT =
      new Key<>("port", PortSelector.TYPE, "the port whose link flaps");
  private static final Key<Integer> TIMES =
      new Key<>("times", ValueType.integer(1, 10_000), "how often it goes down");
  private static final Key<Duration> PERIOD =
      new Key<>(
          "period",
          Durations.between(Duration.ofMillis(1), Duration.ofMinutes(5)),
          "the time from one drop to the next");

  static final Key<Step> KEY =
      new Key<>(
          "link_flap",
          ValueType.mapping(Keys.of("link_flap", PORT, TIMES, PERIOD))
              .map(
                  values ->
                      new LinkFlap(
                          values.require(PORT), values.require(TIMES), values.require(PERIOD))),
          "takes a link down and up, again and again");

  @Override
  public void addTo(ScenarioPlan plan) {
    List<PortRef> cabled = plan.cabledPorts(ports);
    for (int flap = 0; flap < times; flap++) {
      Duration start = period.multipliedBy(flap);
      plan.after(
          start,
          "link down: " + ports.value(),
          testbed -> cabled.forEach(testbed.cabling()::unplug));
      plan.after(
          start.plus(period.dividedBy(2)),
          "link up: " + ports.value(),
          testbed -> cabled.forEach(testbed.cabling()::plugIn));
    }
  }
}
