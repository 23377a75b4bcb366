package dev.weft.topology.file;

import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.Link;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.CaptureFacts;
import dev.weft.topology.capture.CaptureFacts.Detail;
import dev.weft.topology.capture.CaptureFacts.Manager;
import dev.weft.topology.capture.CaptureFacts.PKey;
import dev.weft.topology.capture.CaptureFacts.Port;
import dev.weft.topology.text.NameOrder;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes what a capture shows as the sections of a fabric file, so that a replay shows it too. */
final class CaptureTrees {
  private static final int DEFAULT_PARTITION = 0x7FFF;
  private static final List<PKey> OPEN = List.of(new PKey(DEFAULT_PARTITION, true, true));

  /** What one entry of the section on partitions is about. */
  private record Entry(int partition, boolean isFirst) {}

  private final CaptureFacts facts;
  private final Topology topology;
  private final Consumer<String> warn;
  private final Map<Long, Integer> byGuid = new HashMap<>();

  /** Every switch's port 0, and the cabled ports of other nodes. */
  private final List<PortRef> endPorts = new ArrayList<>();

  private CaptureTrees(CaptureFacts facts, Topology topology, Consumer<String> warn) {
    this.facts = facts;
    this.topology = topology;
    this.warn = warn;
    for (Node node : topology.nodes()) {
      if (node.isSwitch()) {
        endPorts.add(new PortRef(byGuid.size(), 0));
      }
      byGuid.put(node.guid(), byGuid.size());
    }
    for (Link link : topology.links()) {
      for (PortRef end : List.of(link.a(), link.b())) {
        if (!topology.node(end).isSwitch()) {
          endPorts.add(end);
        }
      }
    }
    Collections.sort(endPorts);
  }

  static Map<String, Tree> of(CaptureFacts facts, Topology topology, Consumer<String> warn) {
    Map<String, Tree> sections = new LinkedHashMap<>();
    if (!facts.isWrittenByHand()) {
      CaptureTrees trees = new CaptureTrees(facts, topology, warn);
      put(sections, "sm", trees.managers());
      put(sections, "partitions", trees.partitions());
      put(sections, "counters", trees.counters());
      sections.put(CaptureSection.NAME, trees.rest().write(topology));
    }
    return sections;
  }

  private static void put(Map<String, Tree> sections, String name, List<Fields> entries) {
    if (!entries.isEmpty()) {
      sections.put(name, Fields.tree(entries));
    }
  }

  private List<Fields> managers() {
    List<Fields> entries = new ArrayList<>();
    List<Manager> byName =
        facts.managers.stream()
            .sorted(
                Comparator.comparing(
                    manager -> NameOrder.key(topology.name(ref(manager.port()).orElseThrow()))))
            .toList();
    for (boolean isMaster : List.of(true, false)) {
      for (Manager manager : byName) {
        if (manager.isMaster() == isMaster) {
          Fields entry = new Fields().put("host", topology.name(ref(manager.port()).orElseThrow()));
          manager.priority().ifPresent(priority -> entry.put("priority", priority));
          entries.add(entry);
        }
      }
    }
    if (facts.subnetPrefix().isPresent()) {
      if (entries.isEmpty()) {
        entries.add(new Fields());
      }
      entries.forEach(
          entry -> entry.put("subnet_prefix", Guids.format(facts.subnetPrefix().getAsLong())));
    }
    return entries;
  }

  private List<Fields> partitions() {
    if (facts.keys.isEmpty() || endPorts.stream().map(this::keysOf).allMatch(OPEN::equals)) {
      return List.of();
    }
    long unread = endPorts.stream().filter(port -> !facts.keys.containsKey(port(port))).count();
    if (unread > 0) {
      warn.accept(
          "the P_Keys of "
              + Words.count(unread, "port")
              + " are not shown, and are taken for the full default key");
    }
    Map<Entry, Map<PortRef, Boolean>> members =
        new TreeMap<>(Comparator.comparingInt(Entry::partition).thenComparing(Entry::isFirst));
    for (PortRef port : endPorts) {
      for (PKey key : keysOf(port)) {
        Entry entry =
            new Entry(key.partition(), key.isFirst() && key.partition() != DEFAULT_PARTITION);
        members
            .computeIfAbsent(entry, unseen -> new LinkedHashMap<>())
            .merge(port, key.isFull(), Boolean::logicalOr);
      }
    }
    return members.entrySet().stream()
        .map(entry -> partition(entry.getKey(), entry.getValue()))
        .toList();
  }

  private List<PKey> keysOf(PortRef port) {
    return facts.keys.getOrDefault(port(port), OPEN);
  }

  /** No capture shows the groups, so IPoIB is as OpenSM's default. */
  private Fields partition(Entry entry, Map<PortRef, Boolean> isFull) {
    Fields fields = new Fields().put("pkey", "0x%04x".formatted(entry.partition));
    for (boolean full : List.of(true, false)) {
      List<String> names =
          isFull.entrySet().stream()
              .filter(member -> member.getValue() == full)
              .map(member -> topology.name(member.getKey()))
              .sorted(Comparator.comparing(NameOrder::key))
              .toList();
      if (!names.isEmpty()) {
        // With a word for most, a node that an importing file adds is a member too.
        boolean areMost = isFull.size() == endPorts.size() && 2 * names.size() > endPorts.size();
        fields.put(full ? "full" : "limited", areMost ? List.of("all") : names);
      }
    }
    if (entry.isFirst) {
      fields.put("index0", true);
    }
    return entry.partition == DEFAULT_PARTITION ? fields.put("ipoib", true) : fields;
  }

  private List<Fields> counters() {
    Map<PortRef, Fields> entries = new TreeMap<>();
    facts.counters.forEach(
        (port, counts) ->
            ref(port)
                .filter(ref -> ref.port() > 0)
                .ifPresent(
                    ref -> {
                      Fields entry = new Fields().put("port", topology.name(ref));
                      counts.forEach(entry::put);
                      entries.put(ref, entry);
                    }));
    return List.copyOf(entries.values());
  }

  private CaptureSection rest() {
    Set<Detail> lacks = EnumSet.allOf(Detail.class);
    lacks.removeAll(facts.shown);
    List<PortRef> withoutLid =
        endPorts.stream()
            .filter(port -> topology.node(port).endPort(port.port()).lid() == Lids.NONE)
            .filter(port -> !facts.lidUnknown.contains(port(port)))
            .toList();
    // A design that was exported has no LIDs either.
    boolean showsLids = withoutLid.size() < endPorts.size() || !facts.notActive.isEmpty();
    if (showsLids) {
      lacks.remove(Detail.LIDS);
    }
    if (topology.nodes().stream().anyMatch(node -> node.firmware().hasVersion())) {
      lacks.remove(Detail.FIRMWARE);
    }
    List<PortRef> masters =
        refs(facts.managers.stream().filter(Manager::isMaster).map(Manager::port));
    return new CaptureSection(
        lacks,
        refs(facts.notActive.stream()),
        showsLids ? withoutLid : List.of(),
        facts.managers.isEmpty() || masters.size() == 1 ? Optional.empty() : Optional.of(masters),
        refs(facts.adaptiveSwitches.stream().map(guid -> new Port(guid, 0))));
  }

  private List<PortRef> refs(Stream<Port> ports) {
    return ports.flatMap(port -> ref(port).stream()).sorted().toList();
  }

  private Optional<PortRef> ref(Port port) {
    return Optional.ofNullable(byGuid.get(port.nodeGuid()))
        .map(node -> new PortRef(node, port.number()))
        .filter(ref -> topology.node(ref).hasPort(ref.port()));
  }

  private Port port(PortRef ref) {
    return new Port(topology.node(ref).guid(), ref.port());
  }
}
