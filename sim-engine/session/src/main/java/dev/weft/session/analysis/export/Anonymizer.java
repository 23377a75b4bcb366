package dev.weft.session.analysis.export;

import dev.weft.management.partition.MembershipGrant;
import dev.weft.management.partition.PartitionDefinition;
import dev.weft.management.partition.PartitionMember;
import dev.weft.management.partition.PartitionSection;
import dev.weft.management.partition.PartitionSectionWriter;
import dev.weft.management.partition.Partitions;
import dev.weft.management.partition.PortNames;
import dev.weft.management.qos.QosSection;
import dev.weft.management.sm.SmSection;
import dev.weft.session.section.CountersSection;
import dev.weft.session.section.ModelSection;
import dev.weft.session.section.SrpSection;
import dev.weft.session.section.TargetIdentity;
import dev.weft.session.spec.FabricSpec;
import dev.weft.simulator.PlacedSm;
import dev.weft.topology.Topology;
import dev.weft.topology.file.CaptureSection;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tables.SiteTables;
import dev.weft.topology.tables.TablesSection;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Makes a fabric fit to be shared. Each section is written anew from what it means, and one that
 * cannot be is left out, so no text of the site's gets through unseen.
 */
public final class Anonymizer {
  /** Of a manager's settings, those that are neither names nor keys. */
  private static final Set<String> HARMLESS =
      Set.of("priority", "routing", "lmc", "sweep_interval", "adaptive_routing", "adaptive_sls");

  private final FabricSpec spec;
  private final FabricFile file;
  private final Pseudonyms pseudonyms;
  private final Topology topology;
  private final Consumer<String> warn;

  private Anonymizer(FabricSpec spec, Consumer<String> warn) {
    this.spec = spec;
    file = spec.file();
    this.warn = warn;
    pseudonyms = new Pseudonyms(file.topology());
    topology = pseudonyms.topology();
  }

  public static FabricFile anonymize(FabricSpec spec, Consumer<String> warn) {
    Anonymizer anonymizer = new Anonymizer(spec, warn);
    Map<String, Tree> sections = new LinkedHashMap<>();
    spec.file()
        .sections()
        .forEach(
            (name, section) ->
                anonymizer
                    .section(name, section)
                    .ifPresentOrElse(
                        rewritten -> sections.put(name, rewritten),
                        () -> anonymizer.leaveOut("the " + name + " section")));
    return new FabricFile("anonymous", anonymizer.topology, sections, List.of());
  }

  private Optional<Tree> section(String name, Tree section) {
    return switch (name) {
      case SmSection.NAME -> Optional.of(managers(section));
      case PartitionSection.NAME -> Optional.of(partitions(section));
      case ModelSection.NAME ->
          Optional.of(ModelSection.renamed(section, file.topology(), topology));
      case QosSection.NAME -> Optional.of(qos(section));
      case CaptureSection.NAME -> spec.capture().map(seen -> seen.write(topology));
      case SrpSection.NAME -> Optional.of(targets());
      case CountersSection.NAME ->
          Optional.of(spec.section(CountersSection.class).orElseThrow().write(topology));
      case TablesSection.NAME ->
          TablesSection.read(file.sections(), file.topology(), warning -> {}).map(this::tables);
      default -> Optional.empty();
    };
  }

  private Tree managers(Tree section) {
    List<PlacedSm> placed = spec.managers();
    List<Fields> entries = new ArrayList<>();
    for (List<Named<Tree>> settings :
        ValueType.listOf(ValueType.named("a manager", ValueType.tree())).read(section)) {
      Fields entry = new Fields().put("host", topology.name(placed.get(entries.size()).port()));
      for (Named<Tree> setting : settings) {
        if (HARMLESS.contains(setting.name())) {
          entry.put(setting.name(), setting.value());
        } else if (!setting.name().equals("host")) {
          leaveOut("a manager's " + setting.name());
        }
      }
      entries.add(entry);
    }
    return Fields.tree(entries);
  }

  private Tree qos(Tree section) {
    Tree lanes = QosSection.withoutPolicy(section);
    if (!lanes.equals(section)) {
      leaveOut("the QoS policy");
    }
    return lanes;
  }

  private Tree partitions(Tree section) {
    Partitions resolved =
        PartitionSection.read(file.sections()).resolved(PortNames.of(file.topology().nodes()));
    return PartitionSectionWriter.write(
        new Partitions(
            resolved.definitions().stream()
                .map(
                    old ->
                        new PartitionDefinition(
                            "",
                            old.number(),
                            old.grants().stream().map(this::grant).toList(),
                            old.takesIndex0(),
                            old.serviceLevel(),
                            old.isIpoib(),
                            old.terms(),
                            old.groups(),
                            old.location()))
                .toList()),
        section.location());
  }

  private MembershipGrant grant(MembershipGrant grant) {
    return grant.member() instanceof PartitionMember.PortGuid port
        ? new MembershipGrant(
            new PartitionMember.PortGuid(pseudonyms.of(port.guid())),
            grant.isFull(),
            grant.location())
        : grant;
  }

  private Tree targets() {
    SrpSection srp = spec.section(SrpSection.class).orElseThrow();
    if (!srp.volumes().isEmpty() || srp.mapping().isPresent()) {
      leaveOut("all of the srp section but its targets' ports and identifiers");
    }
    return TargetIdentity.section(
        srp.targets().stream()
            .map(
                old ->
                    new TargetIdentity(
                        old.port(),
                        pseudonyms.of(old.controllerGuid()),
                        pseudonyms.of(old.idExtension()),
                        pseudonyms.of(old.serviceId()),
                        old.ioClass(),
                        Optional.empty()))
            .toList(),
        topology);
  }

  private Tree tables(SiteTables tables) {
    Map<Long, byte[]> bySwitch = new HashMap<>();
    tables.bySwitch().forEach((guid, table) -> bySwitch.put(pseudonyms.of(guid), table));
    return TablesSection.write(new SiteTables(bySwitch), topology);
  }

  private void leaveOut(String what) {
    warn.accept("--anonymize leaves out " + what);
  }
}
