package dev.weft.session.analysis.snapshot;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.discovery.SwitchTables;
import dev.weft.management.mad.perf.Counter;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.partition.PartitionSection;
import dev.weft.management.partition.PartitionSectionWriter;
import dev.weft.management.partition.Partitions;
import dev.weft.management.qos.QosSection;
import dev.weft.management.qos.QosText;
import dev.weft.management.sm.SmSection;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.SrpTarget;
import dev.weft.management.takeover.PortDefaults;
import dev.weft.management.takeover.SaState;
import dev.weft.session.section.CountersSection;
import dev.weft.session.section.SrpSection;
import dev.weft.session.section.TargetIdentity;
import dev.weft.topology.Firmware;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import dev.weft.topology.NodeKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.Fields;
import dev.weft.topology.tables.SiteTables;
import dev.weft.topology.tables.TablesSection;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Tree;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A live subnet as a fabric file that runs as the same fabric. */
public final class SiteSnapshot {
  private static final String NAME = "hardware";

  private final SiteReading reading;
  private final Topology topology;
  private final Map<Long, Integer> nodesByGuid = new HashMap<>();
  private final Map<String, Tree> sections = new LinkedHashMap<>();
  private final Consumer<String> warn;

  private SiteSnapshot(SiteReading reading, Topology topology, Consumer<String> warn) {
    this.reading = reading;
    this.topology = topology;
    this.warn = warn;
    topology.nodes().forEach(node -> nodesByGuid.put(node.guid(), nodesByGuid.size()));
  }

  /** A file of the real fabric that has only its cabling. */
  public static FabricFile ofCabling(Topology topology) {
    return new FabricFile(NAME, topology, Map.of(), List.of());
  }

  /** One with sections for all else. What cannot be read is left out, and {@code warn} is told. */
  public static FabricFile whole(SiteReading reading, Topology topology, Consumer<String> warn) {
    SiteSnapshot snapshot = new SiteSnapshot(reading, topology, warn);
    snapshot.warnOfGaps();
    snapshot.addManager();
    snapshot.addPartitions();
    snapshot.reading.qos.ifPresent(
        qos -> snapshot.sections.put(QosSection.NAME, QosText.section(qos)));
    snapshot.addTargets();
    snapshot.addCounters();
    snapshot.addTables();
    return new FabricFile(NAME, snapshot.withFirmware(), snapshot.sections, List.of());
  }

  private Topology withFirmware() {
    Map<Long, Firmware> byGuid = new HashMap<>();
    reading.firmware.forEach((node, firmware) -> byGuid.put(node.guid(), firmware));
    List<Node> nodes =
        topology.nodes().stream()
            .map(node -> node.withFirmware(byGuid.getOrDefault(node.guid(), Firmware.UNKNOWN)))
            .toList();
    return new Topology(nodes, topology.links(), topology.origin());
  }

  private void warnOfGaps() {
    reading.unread.forEach(
        (what, nodes) ->
            warn.accept(
                "left out: the %s of %s%s, which could not be read from here"
                    .formatted(
                        what,
                        topology.node(ref(nodes.iterator().next().port(1))).name(),
                        nodes.size() == 1 ? "" : " and " + (nodes.size() - 1) + " more")));
    reading.targets.problems().forEach(problem -> warn.accept("left out: " + problem));
    if (reading.sa.isEmpty() && PortDefaults.of(reading.subnet).isPresent()) {
      warn.accept("left out: the multicast groups and QoS, since no SA answered");
    }
    reading.sa.ifPresent(this::warnOfGaps);
  }

  private void warnOfGaps(SaState sa) {
    if (sa.hasQos() && reading.qos.isEmpty()) {
      warn.accept("left out: the QoS tables, which could not be read");
    }
    warnOf(
        sa.hiddenQueueKeys().stream(),
        "the Q_Key of partition %s, which only its members may read. A takeover needs its q_key, which by default is 0x0b1b");
    warnOf(
        sa.partitions().stream().filter(number -> sa.pathLevel(number).isEmpty()),
        "the service level of partition %s, which varies or is hidden from this port");
  }

  private void warnOf(Stream<Integer> partitions, String what) {
    List<String> numbers = partitions.map("0x%04x"::formatted).toList();
    if (!numbers.isEmpty()) {
      warn.accept("left out: " + what.replace("%s", Words.some(numbers)));
    }
  }

  private void addManager() {
    SubnetPort local = reading.subnet.localPort();
    int smLid = local.smLid();
    Fields entry = new Fields();
    reading.subnet.endPorts().stream()
        .filter(port -> smLid != Lids.NONE && port.lid() == smLid)
        .findFirst()
        .filter(port -> !port.equals(local))
        .ifPresent(port -> entry.put("host", topology.name(ref(port))));
    PortDefaults.of(reading.subnet)
        .map(PortDefaults::gidPrefix)
        .filter(prefix -> prefix != 0 && prefix != PortInfo.DEFAULT_GID_PREFIX)
        .ifPresent(prefix -> entry.put("subnet_prefix", Guids.format(prefix)));
    if (!entry.toTree().entries().isEmpty()) {
      sections.put(SmSection.NAME, Fields.tree(List.of(entry)));
    }
  }

  private void addPartitions() {
    SortedMap<PortRef, int[]> keys = new TreeMap<>();
    reading.keys.forEach((port, held) -> keys.put(ref(port), held));
    Partitions partitions = HeldPKeys.asPartitions(keys, reading.sa, topology, warn);
    if (!partitions.isEmpty()) {
      sections.put(
          PartitionSection.NAME, PartitionSectionWriter.write(partitions, HeldPKeys.SOURCE));
    }
  }

  /** A target is seen once in each partition that is shared with it. */
  private void addTargets() {
    Map<Long, PortRef> ports = new HashMap<>();
    reading.subnet.endPorts().stream()
        .filter(port -> port.node().kind() == NodeKind.CA)
        .forEach(port -> ports.put(port.guid(), ref(port)));
    Set<TargetIdentity> seen = new LinkedHashSet<>();
    for (SrpTarget target : reading.targets.targets()) {
      PortRef port = ports.get(target.portGuid());
      if (port != null) {
        AddTarget login = target.request();
        seen.add(
            new TargetIdentity(
                port,
                login.iocGuid(),
                login.idExt(),
                login.serviceId(),
                login.ioClass(),
                Optional.of(target.controller())));
      }
    }
    List<TargetIdentity> targets =
        seen.stream().sorted(Comparator.comparing(TargetIdentity::port)).toList();
    if (!targets.isEmpty()) {
      sections.put(SrpSection.NAME, TargetIdentity.section(targets, topology));
    }
  }

  private void addCounters() {
    SortedMap<PortRef, Map<Counter, Long>> counts = new TreeMap<>();
    reading.errors.forEach((port, errors) -> counts.put(ref(port), errors));
    if (!counts.isEmpty()) {
      sections.put(CountersSection.NAME, new CountersSection(counts).write(topology));
    }
  }

  /** Only entries that can carry a packet: those for a LID in use, to a port that exists. */
  private void addTables() {
    BitSet lids = new BitSet();
    reading.subnet.endPorts().stream()
        .filter(port -> Lids.isUnicast(port.lid()))
        .forEach(port -> lids.set(port.lid(), port.lid() + (1 << port.lmc())));
    if (lids.isEmpty() || reading.tables.stream().allMatch(table -> table.topLid() == 0)) {
      return;
    }
    Map<Long, byte[]> bySwitch = new HashMap<>();
    for (SwitchTables table : reading.tables) {
      byte[] ports = SiteTables.emptyTable(lids.length());
      lids.stream()
          .filter(lid -> table.outputPort(lid) <= table.node().portCount())
          .forEach(lid -> ports[lid] = (byte) table.outputPort(lid));
      bySwitch.put(table.node().guid(), ports);
    }
    sections.put(TablesSection.NAME, TablesSection.write(new SiteTables(bySwitch), topology));
  }

  private PortRef ref(SubnetPort port) {
    return new PortRef(Objects.requireNonNull(nodesByGuid.get(port.node().guid())), port.number());
  }
}
