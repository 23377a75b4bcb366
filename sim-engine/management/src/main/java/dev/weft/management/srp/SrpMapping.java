package dev.weft.management.srp;

import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.util.List;

/**
 * Which local ports of a host connect to which target ports: the {@code mapping} of the {@code srp}
 * section.
 */
public record SrpMapping(List<MappingRule> rules) {
  public static final Key<SrpMapping> KEY =
      new Key<>(
          "mapping",
          ValueType.listOf(MappingRule.TYPE).map(SrpMapping::new),
          "which local ports connect to which target ports");

  /** A connection from one local port. */
  public record Path(PortName from, SrpTarget to, AddTarget request) {}

  /**
   * What a mapping asks of one host.
   *
   * @param wanted the connections to make, none of which duplicates another
   * @param existing those that are made already
   * @param problems what the mapping asks for and cannot have
   */
  public record Plan(List<Path> wanted, List<Path> existing, List<String> problems) {}

  /** The mapping that one word stands for: {@code one-to-one} or {@code all}. */
  public static SrpMapping named(String word, Location location) {
    return KEY.type().read(new Tree.Scalar(word, location));
  }

  /** Works out the connections of one host, given all its ports in order. */
  public Plan apply(List<InitiatorPort> ports) {
    MappingPlanner planner = new MappingPlanner(ports);
    rules.forEach(planner::follow);
    return planner.plan();
  }

  /** Whether some rule is only for a host of a certain name. */
  public boolean namesHosts() {
    return rules.stream().anyMatch(rule -> !rule.hosts().isEmpty());
  }
}
