package dev.weft.sim.srp;

import static java.util.Objects.requireNonNull;

import dev.weft.sim.Software;
import dev.weft.sim.Testbed;
import dev.weft.sim.scenario.Names;
import dev.weft.sim.scsi.Volume;
import dev.weft.sim.srp.client.ClientHosts;
import dev.weft.sim.srp.client.Recovery;
import dev.weft.sim.srp.server.Offering;
import dev.weft.sim.srp.server.Targets;
import dev.weft.srp.Mapping;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.Fields;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code srp} section of a fabric file. */
public record SrpSection(
    Map<String, Volume> volumes,
    List<Offering> targets,
    Optional<Mapping> mapping,
    Recovery recovery)
    implements Software {
  public static final String NAME = "srp";

  private static final Key<List<Named<Values>>> VOLUMES =
      new Key<>("volumes", ValueType.named("volumes", VolumeEntries.TYPE), "logical units by name");
  static final Key<List<Values>> TARGETS =
      new Key<>(
          "targets",
          ValueType.listOf(ValueType.mapping(TargetEntries.KEYS)),
          "which ports offer which LUNs");
  private static final Keys KEYS =
      Keys.of("the srp section", VOLUMES, TARGETS, Mapping.KEY)
          .extend("the srp section", RecoveryKeys.KEYS.all().toArray(Key<?>[]::new));

  public static final Key<Values> KEY =
      new Key<>(NAME, ValueType.mapping(KEYS), "SRP targets, and which ports connect to them");

  public static SrpSection read(Tree section, Topology topology) {
    Values values = KEYS.read(section);
    VolumeEntries volumes = new VolumeEntries(values.get(VOLUMES).orElse(List.of()));
    TargetEntries targets =
        new TargetEntries(values.get(TARGETS).orElse(List.of()), new Names(topology), volumes);
    return new SrpSection(
        volumes.all(), targets.all(), values.get(Mapping.KEY), RecoveryKeys.read(values));
  }

  /** The mapping alone, which is all that real hardware takes from the section. */
  public static Optional<Mapping> mappingIn(Map<String, Tree> sections) {
    return Optional.ofNullable(sections.get(NAME))
        .flatMap(section -> KEYS.read(section).get(Mapping.KEY));
  }

  /**
   * The same fabric with a blank volume in the place of each file, for runs that must spoil
   * nothing.
   */
  public static FabricFile withVolumesInMemory(FabricFile file) {
    if (!(file.sections().get(NAME) instanceof Tree.Mapping section)) {
      return file;
    }
    Map<String, Volume> volumes = read(section, file.topology()).volumes();
    if (volumes.values().stream().allMatch(volume -> volume.file().isEmpty())) {
      return file;
    }
    Fields blanks = new Fields();
    KEYS.read(section).require(VOLUMES).stream()
        .flatMap(entry -> Hostlist.expand(entry.name(), entry.location()).stream())
        .forEach(
            name -> blanks.put(name, VolumeEntries.inMemory(requireNonNull(volumes.get(name)))));
    return file.with(
        NAME, Fields.without(section, VOLUMES.name()).put(VOLUMES.name(), blanks).toTree());
  }

  /** The ports that have targets. */
  public List<PortRef> targetPorts() {
    return targets.stream().map(Offering::port).distinct().toList();
  }

  public Volume volume(String name, Location location) {
    return VolumeEntries.named(volumes, name, location);
  }

  @Override
  public void install(Testbed testbed) {
    ClientHosts.on(testbed).configure(recovery);
    Targets.on(testbed).install(volumes.values(), targets);
  }
}
