package dev.weft.session.section;

import dev.weft.management.mad.dm.IoControllerProfile;
import dev.weft.topology.Guids;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tree.Tree;
import java.util.List;
import java.util.Optional;

/** What a target shows to a port that has not logged in, which leaves out its LUNs. */
public record TargetIdentity(
    PortRef port,
    long controllerGuid,
    long idExtension,
    long serviceId,
    int ioClass,
    Optional<String> title) {
  /** An {@code srp} section with these targets, without the keys that have their defaults. */
  public static Tree section(List<TargetIdentity> targets, Topology topology) {
    return new Fields()
        .put(
            SrpSection.TARGETS.name(),
            targets.stream().map(target -> target.entry(topology)).toList())
        .toTree();
  }

  private Fields entry(Topology topology) {
    Node adapter = topology.node(port);
    Fields entry = new Fields().put(TargetEntries.PORT.name(), topology.name(port));
    if (controllerGuid != adapter.guid()) {
      entry.put(TargetEntries.CONTROLLER.name(), Guids.format(controllerGuid));
    }
    boolean namesExtension = idExtension != adapter.endPort(port.port()).guid();
    if (namesExtension) {
      entry.put(TargetEntries.EXTENSION.name(), Guids.format(idExtension));
    }
    if (serviceId != (namesExtension ? idExtension : TargetEntries.usualServiceId(idExtension))) {
      entry.put(TargetEntries.SERVICE_ID.name(), Guids.format(serviceId));
    }
    if (ioClass != IoControllerProfile.SRP_IO_CLASS) {
      entry.put(TargetEntries.IO_CLASS.name(), "0x%04x".formatted(ioClass));
    }
    title.ifPresent(text -> entry.put(TargetEntries.DESCRIPTION.name(), text));
    return entry.put(TargetEntries.LUNS.name(), List.of());
  }
}
