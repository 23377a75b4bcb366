package dev.weft.session.section;

import static java.util.Objects.requireNonNull;

import dev.weft.management.srp.SrpMapping;
import dev.weft.simulator.HostSoftware;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.simulator.host.srp.initiator.RecoverySettings;
import dev.weft.simulator.host.srp.targets.StorageArray;
import dev.weft.simulator.host.srp.targets.TargetPort;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.Fields;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.Location;
import dev.weft.topology.select.PortSelector;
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
    List<TargetPort> targets,
    List<StorageArray> arrays,
    Optional<SrpMapping> mapping,
    RecoverySettings recovery,
    List<String> warnings)
    implements HostSoftware {
  public static final String NAME = "srp";

  private static final Key<List<Named<Values>>> VOLUMES =
      new Key<>("volumes", ValueType.named("volumes", VolumeEntries.TYPE), "logical units by name");
  static final Key<List<Values>> TARGETS =
      new Key<>(
          "targets",
          ValueType.listOf(ValueType.mapping(TargetEntries.KEYS)),
          "which ports offer which LUNs");
  private static final Key<List<Named<Values>>> ARRAYS =
      new Key<>(
          "arrays",
          ValueType.named("arrays", ValueType.mapping(ArrayEntries.KEYS)),
          "storage systems by name, with their controllers and limits");
  private static final Keys KEYS =
      Keys.of("the srp section", VOLUMES, TARGETS, ARRAYS, SrpMapping.KEY)
          .extend("the srp section", RecoveryKeys.KEYS.all().toArray(Key<?>[]::new));

  public static final Key<Values> KEY =
      new Key<>(NAME, ValueType.mapping(KEYS), "SRP targets, and which ports connect to them");

  public static SrpSection read(Tree section, Topology topology) {
    Values values = KEYS.read(section);
    VolumeEntries volumes = new VolumeEntries(values.get(VOLUMES).orElse(List.of()));
    PortSelector names = new PortSelector(topology);
    TargetEntries entries =
        new TargetEntries(values.get(TARGETS).orElse(List.of()), names, volumes);
    List<TargetPort> targets = entries.all();
    ArrayEntries arrays =
        new ArrayEntries(values.get(ARRAYS).orElse(List.of()), names, volumes, targets);
    return new SrpSection(
        volumes.all(),
        targets,
        arrays.all(),
        values.get(SrpMapping.KEY),
        RecoveryKeys.read(values),
        entries.warnings());
  }

  /** The mapping alone, which is all that real hardware takes from the section. */
  public static Optional<SrpMapping> mappingIn(Map<String, Tree> sections) {
    return Optional.ofNullable(sections.get(NAME))
        .flatMap(section -> KEYS.read(section).get(SrpMapping.KEY));
  }

  /** This section's file with a blank volume in the place of each volume's file, if it has any. */
  public Optional<FabricFile> withVolumesInMemory(FabricFile file) {
    if (!(file.sections().get(NAME) instanceof Tree.Mapping section)
        || volumes.values().stream().allMatch(volume -> volume.file().isEmpty())) {
      return Optional.empty();
    }
    Fields blanks = new Fields();
    for (Named<Values> entry : KEYS.read(section).require(VOLUMES)) {
      for (String name : Hostlist.expand(entry.name(), entry.location())) {
        blanks.put(name, VolumeEntries.inMemory(requireNonNull(volumes.get(name)), entry.value()));
      }
    }
    return Optional.of(
        file.with(
            NAME, Fields.without(section, VOLUMES.name()).put(VOLUMES.name(), blanks).toTree()));
  }

  /** The ports that have targets. */
  public List<PortRef> targetPorts() {
    return targets.stream().map(TargetPort::port).distinct().toList();
  }

  /** Those of all the arrays. */
  public List<StorageArray.Controller> controllers() {
    return arrays.stream().flatMap(array -> array.controllers().stream()).toList();
  }

  public Volume volume(String name, Location location) {
    return VolumeEntries.named(volumes, name, location);
  }

  @Override
  public void install(Testbed testbed) {
    testbed.hosts().configureSrp(recovery);
    testbed.srpTargets().install(volumes.values(), targets, arrays);
  }
}
