package dev.weft.topology.file;

import dev.weft.topology.PortFinder;
import dev.weft.topology.PortRef;
import dev.weft.topology.PortSpec;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.CaptureFacts.Detail;
import dev.weft.topology.text.NameOrder;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The {@code capture} section of a fabric file: what a replay of a capture cannot show, since its
 * manager repairs it or the capture never had it.
 *
 * @param notActive ports that were in Init or Armed
 * @param masters the managers that were master, if that was not exactly one
 * @param adaptive port 0 of each switch that had adaptive routing on
 */
public record CaptureSection(
    Set<Detail> lacks,
    List<PortRef> notActive,
    List<PortRef> withoutLid,
    Optional<List<PortRef>> masters,
    List<PortRef> adaptive) {
  public static final String NAME = "capture";

  private static final Key<List<String>> LACKS =
      new Key<>(
          "lacks",
          ValueType.listOf(ValueType.oneOf(words(List.of(Detail.values())))),
          "what the capture does not show");
  private static final Key<List<Located<String>>> NOT_ACTIVE =
      ports("not_active", "the ports that were in Init or Armed");
  private static final Key<List<Located<String>>> WITHOUT_LID =
      ports("without_lid", "the ports that had no LID");
  private static final Key<List<Located<String>>> MASTERS =
      ports("masters", "the ports whose managers were master, if that was not exactly one");
  private static final Key<List<Located<String>>> ADAPTIVE =
      ports("adaptive", "the switches that had adaptive routing on");

  public static final Key<Values> KEY =
      new Key<>(
          NAME,
          ValueType.mapping(
              Keys.of("the capture section", LACKS, NOT_ACTIVE, WITHOUT_LID, MASTERS, ADAPTIVE)),
          "what was seen, or could not be seen, when the fabric was captured");

  public static CaptureSection read(Tree section, Topology topology) {
    Values values = KEY.type().read(section);
    Set<Detail> lacks = EnumSet.noneOf(Detail.class);
    values
        .get(LACKS)
        .orElse(List.of())
        .forEach(word -> lacks.add(Detail.valueOf(word.toUpperCase(Locale.ROOT))));
    return new CaptureSection(
        lacks,
        find(values, NOT_ACTIVE, topology),
        find(values, WITHOUT_LID, topology),
        values.get(MASTERS).map(given -> find(values, MASTERS, topology)),
        find(values, ADAPTIVE, topology));
  }

  public Tree write(Topology topology) {
    Fields fields = new Fields();
    fields.putUnless(LACKS, words(lacks), List.of());
    fields.putUnless(NOT_ACTIVE, names(notActive, topology), List.of());
    fields.putUnless(WITHOUT_LID, names(withoutLid, topology), List.of());
    masters.ifPresent(ports -> fields.put(MASTERS.name(), names(ports, topology)));
    fields.putUnless(ADAPTIVE, names(adaptive, topology), List.of());
    return fields.toTree();
  }

  /** Whether it holds something that the cabling and its LIDs do not show. */
  public boolean hasStates() {
    return !notActive.isEmpty() || masters.isPresent() || !adaptive.isEmpty();
  }

  private static Key<List<Located<String>>> ports(String name, String help) {
    return new Key<>(name, ValueType.listOf(ValueType.located(ValueType.text())), help);
  }

  private static List<String> words(Collection<Detail> details) {
    return details.stream().map(detail -> detail.name().toLowerCase(Locale.ROOT)).toList();
  }

  private static List<String> names(List<PortRef> ports, Topology topology) {
    return ports.stream().map(topology::name).sorted(Comparator.comparing(NameOrder::key)).toList();
  }

  private static List<PortRef> find(
      Values values, Key<List<Located<String>>> key, Topology topology) {
    if (!values.has(key)) {
      return List.of();
    }
    Map<String, Integer> byName = new HashMap<>();
    topology.nodes().forEach(node -> byName.put(node.name(), byName.size()));
    return values.require(key).stream().map(name -> find(name, byName, topology)).toList();
  }

  /** A whole fabric may be listed, so a name as it is written here is found without a search. */
  private static PortRef find(
      Located<String> name, Map<String, Integer> byName, Topology topology) {
    PortSpec spec = PortSpec.parse(name.value());
    Integer node = byName.get(spec.node());
    int port =
        spec.port().filter(text -> text.matches("\\d{1,3}")).map(Integer::parseInt).orElse(-1);
    return node != null && topology.nodes().get(node).hasPort(port)
        ? new PortRef(node, port)
        : PortFinder.find(topology, name.value(), name.location());
  }
}
