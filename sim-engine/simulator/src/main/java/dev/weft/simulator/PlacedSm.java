package dev.weft.simulator;

import dev.weft.management.partition.Partitions;
import dev.weft.management.partition.PortNames;
import dev.weft.management.sm.SmSection;
import dev.weft.management.sm.SmSettings;
import dev.weft.management.sm.SubnetPolicy;
import dev.weft.topology.Lids;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tables.TablesSection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A subnet manager's settings and the port that it runs on. */
public record PlacedSm(PortRef port, SmSettings settings) {
  /** The managers of a fabric file. One that names no host runs at the topology's origin. */
  public static List<PlacedSm> in(FabricFile file) {
    Topology topology = file.topology();
    List<PlacedSm> placed = new ArrayList<>();
    Set<PortRef> taken = new HashSet<>();
    List<SmSection> listed = SmSection.read(file.sections());
    SubnetPolicy policy = listed.get(0).settings().policy();
    Partitions partitions = policy.partitions();
    policy =
        new SubnetPolicy(
            partitions.isEmpty() ? partitions : partitions.resolved(PortNames.of(topology.nodes())),
            policy.qos(),
            TablesSection.read(file.sections(), topology, warning -> {})
                .map(tables -> SiteRoutes.of(tables, topology)));
    for (SmSection section : listed) {
      PortRef port =
          section
              .host()
              .map(host -> PortFinder.find(topology, host.value(), host.location()))
              .orElse(topology.origin());
      if (!taken.add(port)) {
        throw new InputException(
            section.location(), topology.name(port) + " already has a subnet manager");
      }
      section
          .settings()
          .lmc()
          .ifPresent(lmc -> checkLidsSuffice(topology, lmc, section.location()));
      placed.add(
          new PlacedSm(
              port,
              section
                  .settings()
                  .withPolicy(policy)
                  .withDrain(
                      section
                          .settings()
                          .drain()
                          .map(drain -> DrainNames.resolve(drain, topology)))));
    }
    return placed;
  }

  private static void checkLidsSuffice(Topology topology, int lmc, Location location) {
    long cabledEndPorts =
        topology.links().stream()
            .flatMap(link -> Stream.of(link.a(), link.b()))
            .filter(end -> !topology.node(end).isSwitch())
            .count();
    long needed = topology.count(NodeKind.SWITCH) + (cabledEndPorts << lmc);
    if (needed > Lids.MAX_UNICAST) {
      throw new InputException(
          location,
          String.format(
              Locale.ROOT,
              "with lmc %d the fabric needs %,d LIDs, more than the 49,151 of a subnet",
              lmc,
              needed));
    }
  }
}
