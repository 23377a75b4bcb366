package dev.weft.session.scenario.ip;

import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.section.IpoibSection;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.ipoib.InterfaceSettings;
import dev.weft.simulator.host.ipoib.IpInterface;
import dev.weft.simulator.host.ipoib.PacketSeries;
import dev.weft.simulator.host.ipoib.wire.Encapsulation;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Sizes;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What the steps and expectations of IPoIB have in common. */
final class IpValues {
  static final Key<Located<String>> FROM =
      new Key<>("from", PortSelector.TYPE, "the senders, by host or by address");
  static final Key<IpAddress> GROUP =
      new Key<>(
          "group",
          ValueType.scalar("a multicast address", IpValues::group),
          "a multicast address, such as 239.0.0.1");

  private static final int MAX_PACKETS = 1_000_000;
  private static final Key<Integer> COUNT =
      new Key<>(
          "count", ValueType.integer(1, 0xFFFF), "how many packets each sends; the default is 1");
  private static final Key<Duration> INTERVAL =
      new Key<>(
          "interval",
          Durations.between(Duration.ofNanos(1_000), Duration.ofMinutes(1)),
          "the time between them; the default is 1s");
  private static final Key<Long> SIZE =
      new Key<>(
          "size",
          Sizes.between(0, 4096 - Encapsulation.OVERHEAD_BYTES),
          "the bytes of data in each; the default is 56");
  static final Keys SERIES = Keys.of("a series of packets", FROM, COUNT, INTERVAL, SIZE);

  private IpValues() {}

  /** For each host or address that is named, its interfaces. */
  static List<List<InterfaceSettings>> named(Located<String> text, ScenarioPlan plan) {
    return plan.installed(IpoibSection.class)
        .orElseThrow(
            () ->
                new InputException(
                    text.location(),
                    "the file has no IPoIB interfaces; give them in an 'ipoib' section"))
        .named(text);
  }

  /** A host stands for its first interface. */
  static List<InterfaceSettings> firstOfEach(Located<String> text, ScenarioPlan plan) {
    return named(text, plan).stream().map(ofHost -> ofHost.get(0)).toList();
  }

  static PacketSeries series(Values values, long streams, ScenarioPlan plan) {
    int count = values.get(COUNT).orElse(1);
    plan.refuseAtBoot("nothing can be sent", values.location());
    if (streams * count > MAX_PACKETS) {
      throw new InputException(
          values.location(), "the step has more than the limit of 1,000,000 packets");
    }
    return new PacketSeries(
        count,
        values.get(INTERVAL).orElse(Duration.ofSeconds(1)),
        values.get(SIZE).orElse(56L).intValue());
  }

  static Consumer<Testbed> onEach(
      List<InterfaceSettings> interfaces, Consumer<IpInterface> action) {
    return testbed -> interfaces.stream().map(testbed.ipoib()::of).forEach(action);
  }

  static Optional<String> fault(Values values, Key<Comparison> key, long actual) {
    return values
        .get(key)
        .filter(wanted -> !wanted.admits(actual))
        .map(wanted -> key.name() + " is " + actual);
  }

  private static IpAddress group(String text, Location location) {
    IpAddress address = IpoibSection.address(text, location);
    if (!address.isMulticast()) {
      throw new InputException(
          location, address + " is not a multicast address, from 224.0.0.0 to 239.255.255.255");
    }
    return address;
  }
}
