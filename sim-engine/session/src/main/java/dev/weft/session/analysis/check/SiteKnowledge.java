package dev.weft.session.analysis.check;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.topology.Rate;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.capture.NodeNames;
import java.util.Map;
import java.util.Optional;

/** What is known of a subnet beyond its MADs. Without a file, that is only how to make names. */
public interface SiteKnowledge {
  String name(SubnetNode node);

  /** The node that a port's cable should lead to. */
  default Optional<String> plannedBeyond(SubnetPort port) {
    return Optional.empty();
  }

  /** How many cables a host should have, or 0 if that is not known. */
  default int plannedCables(String host) {
    return 0;
  }

  /** False if it is known that no host runs IPoIB. */
  default boolean mayUseIpoib() {
    return true;
  }

  /** Whether a subnet manager belongs on an end port, running or not. */
  default boolean plansManagerOn(SubnetPort port) {
    return false;
  }

  /** The rate of a port's link, unless it is unknown, or a simulation has only assumed it. */
  default Optional<Rate> rate(SubnetPort port) {
    return port.rate();
  }

  default NamedPort place(SubnetPort port) {
    return NamedPort.of(name(port.node()), port.number());
  }

  /** Gives the names that a capture of the subnet would get. */
  static SiteKnowledge byDescriptions(Subnet subnet, NodeNameMap map) {
    Map<SubnetNode, String> names = subnet.names(map);
    return node -> names.getOrDefault(node, NodeNames.id(node.kind(), node.guid()));
  }
}
