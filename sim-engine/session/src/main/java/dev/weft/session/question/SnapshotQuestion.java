package dev.weft.session.question;

import static java.util.Objects.requireNonNull;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.session.Question;
import dev.weft.session.Session;
import dev.weft.session.analysis.DiscoveredTopology;
import dev.weft.session.analysis.snapshot.SiteReading;
import dev.weft.session.analysis.snapshot.SiteSnapshot;
import dev.weft.topology.CanonicalOrder;
import dev.weft.topology.Node;
import dev.weft.topology.Topology;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Reads a fabric through MADs, as a file that runs as the same fabric.
 *
 * @param isWhole whether it has sections for all that the fabric holds, or only the cabling
 */
public record SnapshotQuestion(NodeNameMap names, boolean isWhole) implements Question<FabricFile> {
  @Override
  public FabricFile answer(Session session) {
    Subnet subnet =
        session
            .run(
                ManagementProgram.discover(
                    session.settings(), problem -> session.warn("left out: " + problem)))
            .orElseThrow(
                () ->
                    new InputException(
                        Location.of(session.silentPort().toString()), "it answers no SMP"));
    Topology topology =
        CanonicalOrder.of(new DiscoveredTopology(subnet, names, session::warn).topology());
    if (!isWhole) {
      return SiteSnapshot.ofCabling(topology);
    }
    Map<Long, String> byGuid =
        topology.nodes().stream().collect(Collectors.toMap(Node::guid, Node::name));
    List<String> adaptive =
        session.adaptiveSwitches(subnet, node -> requireNonNull(byGuid.get(node.guid())));
    if (!adaptive.isEmpty()) {
      session.warn("the export " + caveat(adaptive));
    }
    return SiteSnapshot.whole(
        session.run(SiteReading.of(subnet, session.settings())), topology, session::warn);
  }

  /** What any report on routes must say if some switches can route adaptively. */
  public static String caveat(List<String> adaptiveSwitches) {
    return "covers static routes only: "
        + Words.some(adaptiveSwitches)
        + " can route adaptively, which weft cannot read";
  }
}
