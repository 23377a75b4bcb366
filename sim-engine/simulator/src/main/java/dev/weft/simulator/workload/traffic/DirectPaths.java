package dev.weft.simulator.workload.traffic;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.fabric.Devices;
import dev.weft.simulator.host.cm.PortAddress;
import dev.weft.simulator.verbs.AddressVector;
import dev.weft.topology.Lids;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;

/** Routes for synthetic traffic that skips the SA, taken from the ports' own registers. */
final class DirectPaths {
  private final Traffic traffic;
  private final Devices devices;
  private final Workload workload;
  private final int smallestMtu;

  DirectPaths(Traffic traffic, Workload workload) {
    this.traffic = traffic;
    devices = traffic.devices;
    this.workload = workload;
    smallestMtu =
        devices.cabling().links().stream()
            .mapToInt(link -> link.mtu().bytes())
            .reduce(workload.mtuBytes(), Math::min);
  }

  /** Why there is no route between two ports, if there is none. */
  Optional<String> obstacle(PortRef from, PortRef to) {
    for (PortRef end : List.of(from, to)) {
      if (lid(end) == Lids.NONE) {
        return Optional.of(traffic.context.topology().name(end) + " has no LID");
      }
    }
    return sharedKey(from, to).isPresent()
        ? Optional.empty()
        : Optional.of(
            (workload.partition().isPresent()
                    ? "they are not both in the partition"
                    : "they share no partition")
                + " with one a full member");
  }

  /** The route between two ports that have no {@link #obstacle}. */
  AddressVector between(PortRef from, PortRef to) {
    int mtu = workload.mtuBytes();
    if (smallestMtu < mtu) {
      for (List<PortRef> exits :
          List.of(traffic.routes.apply(from, to), traffic.routes.apply(to, from))) {
        for (PortRef exit : exits) {
          mtu = Math.min(mtu, devices.cabling().at(exit).orElseThrow().mtu().bytes());
        }
      }
    }
    return new AddressVector(
        lid(from),
        lid(to),
        workload.serviceLevel().orElse(0),
        sharedKey(from, to).orElseThrow(),
        mtu);
  }

  /** The way back along a route that leads to a port. */
  AddressVector back(AddressVector route, PortRef to) {
    return route.reversed(keyIn(to, PartitionKeys.partition(route.partitionKey())).orElseThrow());
  }

  /** The most payload that fits any route among some ports. */
  int mtuAmong(Set<PortRef> ports) {
    Predicate<PortRef> isOnTheWay =
        end -> ports.contains(end) || traffic.context.topology().node(end).isSwitch();
    return devices.cabling().links().stream()
        .filter(link -> isOnTheWay.test(link.a()) && isOnTheWay.test(link.b()))
        .mapToInt(link -> link.mtu().bytes())
        .reduce(workload.mtuBytes(), Math::min);
  }

  /** A route from a port to itself, which shows how any other port would address it. */
  Optional<AddressVector> towards(PortRef port, int mtuBytes) {
    int partition = workload.partition().orElse(PartitionKeys.partition(PartitionKeys.DEFAULT));
    OptionalInt key = keyIn(port, partition);
    return lid(port) == Lids.NONE || key.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new AddressVector(
                lid(port), lid(port), workload.serviceLevel().orElse(0), key.getAsInt(), mtuBytes));
  }

  private int lid(PortRef port) {
    return devices.port(port).info().get(PortInfo.LID);
  }

  private OptionalInt sharedKey(PortRef from, PortRef to) {
    OptionalInt shared =
        devices
            .port(from)
            .partitions()
            .keysTakenBy(devices.port(to).partitions())
            .map(PartitionKeys::partition)
            .filter(partition -> partition == workload.partition().orElse(partition))
            .findFirst();
    return shared.isEmpty() ? shared : keyIn(from, shared.getAsInt());
  }

  private OptionalInt keyIn(PortRef port, int partition) {
    return new PortAddress(devices.port(port)).keyIn(partition);
  }
}
