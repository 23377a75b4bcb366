package dev.weft.topology.capture;

import dev.weft.topology.Link;
import dev.weft.topology.Mtu;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.TopologyBuilder;
import dev.weft.topology.input.Location;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds a topology from a format with one line for each link, and warns of missing lines. One cut
 * cannot be seen: that of iblinkinfo run on a switch, among that switch's last uncabled ports.
 */
final class LinkList {
  private final Map<Long, ListedNode> nodes = new LinkedHashMap<>();
  private final Map<PortRef, LinkLine> byNearEnd = new LinkedHashMap<>();
  private final LongSet guids = new LongOpenHashSet();
  private final List<LinkLine> oneEnded = new ArrayList<>();
  private final AssumedRates assumedRates = new AssumedRates();
  private final TopologyBuilder builder;
  private final Consumer<String> warnings;
  private int cables;

  private LinkList(List<LinkLine> lines, Location source, Consumer<String> warnings) {
    this.warnings = warnings;
    builder = new TopologyBuilder(source);
    lines.forEach(line -> note(line.near(), true));
    lines.stream().map(LinkLine::far).filter(Objects::nonNull).forEach(far -> note(far, false));
    NodeNames names = new NodeNames();
    for (ListedNode node : nodes.values()) {
      names.add(node.kind, node.best().nodeGuid, node.best().description);
    }
    for (ListedNode node : nodes.values()) {
      builder.add(node.node(names.get(node.index), guids, warnings), node.best().location);
    }
    lines.forEach(this::file);
    byNearEnd.values().forEach(this::connect);
    assumedRates.report(warnings);
  }

  /** For libibnetdisc's tools. They list every port, and end with the node that they ran on. */
  static Topology ofEveryPort(List<LinkLine> lines, Location source, Consumer<String> warnings) {
    NodeGuids.infer(lines);
    LinkList list = new LinkList(lines, source, warnings);
    Optional<String> lack = list.stubs().or(list::oneEndedCables).or(list::gaps);
    lack.ifPresent(warnings);
    if (list.cables == 0 && lack.isEmpty()) {
      warnings.accept(source + ": no cable is listed; the file may be cut off");
    } else if (lack.isEmpty() && !lines.get(lines.size() - 1).near().isOnSwitch()) {
      list.builder.origin(list.ref(lines.get(lines.size() - 1).near()));
    }
    return list.builder.build();
  }

  /** For lists whose lines say as much of the far end as of the near one. */
  static Topology ofCables(
      List<LinkLine> lines, @Nullable SeenPort origin, Location source, Consumer<String> warnings) {
    LinkList list = new LinkList(lines, source, warnings);
    if (list.oneEnded.size() == list.cables) {
      warnings.accept(
          "%s: its %d cables are listed once each, as by ibdiagnet, so nothing would show if the file were cut off"
              .formatted(source, list.cables));
    } else {
      list.oneEndedCables().ifPresent(warnings);
    }
    if (origin != null) {
      list.builder.origin(
          new PortRef(list.ref(origin).node(), origin.isOnSwitch() ? 0 : origin.number));
    }
    return list.builder.build();
  }

  private void note(SeenPort port, boolean isOwnLine) {
    nodes
        .computeIfAbsent(port.nodeGuid, guid -> new ListedNode(nodes.size(), port))
        .add(port, isOwnLine);
    guids.add(port.guid);
    guids.add(port.nodeGuid);
  }

  private void file(LinkLine line) {
    LinkLine earlier = byNearEnd.putIfAbsent(ref(line.near()), line);
    if (earlier != null && !farEnd(earlier).equals(farEnd(line))) {
      throw line.near()
          .location
          .error(line.near() + " is cabled twice; it is also listed at " + earlier.near().location);
    }
  }

  private void connect(LinkLine line) {
    SeenPort far = line.far();
    if (far == null) {
      return;
    }
    PortRef near = ref(line.near());
    LinkLine back = byNearEnd.get(ref(far));
    if (back == null) {
      oneEnded.add(line);
    } else if (!farEnd(back).equals(Optional.of(near))) {
      throw far.location.error(
          "the ends disagree: this leads to %s, but at %s that does not lead back",
          far, back.near().location);
    } else if (near.compareTo(ref(far)) > 0) {
      return;
    }
    Optional<Rate> seen = rate(line, back == null ? line : back);
    Rate rate = seen.orElse(EnabledRates.DEFAULT_RATE);
    boolean isAssumed = seen.isEmpty() || line.isSpeedAssumed();
    if (isAssumed) {
      assumedRates.add(rate, far.location);
    }
    builder.link(new Link(near, ref(far), rate, Mtu.DEFAULT, isAssumed), far.location);
    cables++;
  }

  private Optional<Rate> rate(LinkLine line, LinkLine back) {
    Rate here = line.rate() == null ? back.rate() : line.rate();
    Rate there = back.rate() == null ? here : back.rate();
    if (here == null || there == null) {
      return Optional.empty();
    }
    if (!here.equals(there)) {
      warnings.accept(
          CablePairing.ratesDiffer(line.near().location, here, back.near().location, there));
    }
    return Optional.of(here.min(there));
  }

  private Optional<String> stubs() {
    List<SeenPort> stubs =
        nodes.values().stream().filter(ListedNode::isStub).map(ListedNode::best).toList();
    return stubs.stream()
        .findFirst()
        .map(
            first ->
                StubNodes.warning(
                    first.location, LineCursor.excerpt(first.description), stubs.size()));
  }

  private Optional<String> oneEndedCables() {
    return oneEnded.stream()
        .findFirst()
        .map(
            line ->
                "%s: this cable is listed at one end only, as are %d in all; the file is an excerpt, or is cut off"
                    .formatted(line.near().location, oneEnded.size()));
  }

  private Optional<String> gaps() {
    return nodes.values().stream()
        .filter(ListedNode::hasGaps)
        .findFirst()
        .map(
            node ->
                node.best().location
                    + ": some ports of this switch are not listed; the file is an excerpt, or is cut off");
  }

  private Optional<PortRef> farEnd(LinkLine line) {
    return Optional.ofNullable(line.far()).map(this::ref);
  }

  private PortRef ref(SeenPort port) {
    return new PortRef(Objects.requireNonNull(nodes.get(port.nodeGuid)).index, port.number);
  }

  static void warnOfSilence(List<SeenPort> ports, Consumer<String> warnings) {
    if (!ports.isEmpty()) {
      warnings.accept(
          "%s: %s has a link, but nothing answered there; all %d such ports are left without a cable"
              .formatted(ports.get(0).location, ports.get(0), ports.size()));
    }
  }
}
