package dev.weft.topology.generate;

import dev.weft.topology.Lids;
import dev.weft.topology.Mtu;
import dev.weft.topology.Node;
import dev.weft.topology.Rate;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;

/** The parameters of each design, with their defaults. They are YAML keys and flags alike. */
final class DesignKeys {
  static final Key<Rate> RATE =
      new Key<>("rate", ValueType.rate(), "the rate of every link, such as 4xEDR");
  static final Key<Mtu> MTU = new Key<>("mtu", ValueType.mtu(), "the MTU of every port, in bytes");

  /** A whole number whose help states its default. */
  private record Count(Key<Integer> key, int byDefault) {
    Count(String name, int min, int max, int byDefault, String help) {
      this(
          new Key<>(name, ValueType.integer(min, max), help + " (default " + byDefault + ")"),
          byDefault);
    }

    int in(Values values) {
      return values.get(key).orElse(byDefault);
    }
  }

  private static final int PORTS = Node.MAX_PORTS;
  private static final ValueType<Integer> NODES = ValueType.integer(1, Lids.MAX_UNICAST);

  private static final Key<Oversubscription> OVERSUBSCRIPTION =
      new Key<>(
          "oversubscription",
          ValueType.scalar(Oversubscription.MEANING, Oversubscription::parse),
          "a leaf's host ports to its uplinks, such as 2 or 3:2 (default 1:1)");

  private static final Count TREE_RADIX = new Count("radix", 2, PORTS, 36, "ports on a switch");
  private static final Count LEVELS = new Count("levels", 2, 3, 2, "levels of switches, 2 or 3");
  private static final Key<Integer> TREE_HOSTS =
      new Key<>("hosts", NODES, "the number of hosts (default as many as fit)");

  private static final Count RAIL_HOSTS =
      new Count("hosts", 1, Lids.MAX_UNICAST, 128, "the number of hosts");
  private static final Count RAILS =
      new Count("rails", 1, RailTree.MAX_RAILS, 8, "adapters in a host");
  private static final Count RAIL_RADIX = new Count("radix", 2, PORTS, 64, "ports on a switch");

  private static final Key<Integer> GROUPS =
      new Key<>("groups", NODES, "the number of groups (default as many as can be joined)");
  private static final Count GROUP_SIZE =
      new Count("switches_per_group", 1, PORTS, 4, "switches in a group");
  private static final Count DRAGONFLY_HOSTS =
      new Count("hosts_per_switch", 1, PORTS, 2, "hosts on a switch");
  private static final Count GLOBAL_LINKS =
      new Count("global_links", 1, PORTS, 2, "ports on a switch that lead to other groups");

  private static final Key<List<Integer>> DIMS =
      new Key<>(
          "dims",
          ValueType.either(
              ValueType.scalar(Torus.DIMS_MEANING, Torus::parseDims), ValueType.listOf(NODES)),
          "switches along each dimension; one size makes a ring (default 4x4x4)");
  private static final Count TORUS_HOSTS =
      new Count("hosts_per_switch", 1, PORTS, 1, "hosts on a switch");

  static final Keys FAT_TREE =
      Keys.of(
          "a fat tree", TREE_RADIX.key(), LEVELS.key(), OVERSUBSCRIPTION, TREE_HOSTS, RATE, MTU);
  static final Keys RAIL =
      Keys.of(
          "a rail-optimised tree",
          RAIL_HOSTS.key(),
          RAILS.key(),
          RAIL_RADIX.key(),
          OVERSUBSCRIPTION,
          RATE,
          MTU);
  static final Keys DRAGONFLY =
      Keys.of(
          "a dragonfly",
          GROUPS,
          GROUP_SIZE.key(),
          DRAGONFLY_HOSTS.key(),
          GLOBAL_LINKS.key(),
          RATE,
          MTU);
  static final Keys TORUS = Keys.of("a torus", DIMS, TORUS_HOSTS.key(), RATE, MTU);

  private DesignKeys() {}

  static FatTree fatTree(Values values) {
    int radix = TREE_RADIX.in(values);
    int levels = LEVELS.in(values);
    Oversubscription ratio = oversubscription(values);
    int hosts = values.get(TREE_HOSTS).orElse(FatTree.capacity(radix, levels, ratio));
    return new FatTree(radix, levels, ratio, hosts);
  }

  static RailTree rail(Values values) {
    return new RailTree(
        RAIL_HOSTS.in(values), RAILS.in(values), RAIL_RADIX.in(values), oversubscription(values));
  }

  static Dragonfly dragonfly(Values values) {
    int size = GROUP_SIZE.in(values);
    int globalLinks = GLOBAL_LINKS.in(values);
    int groups = values.get(GROUPS).orElse(Dragonfly.maxGroups(size, globalLinks));
    return new Dragonfly(groups, size, DRAGONFLY_HOSTS.in(values), globalLinks);
  }

  static Torus torus(Values values) {
    return new Torus(values.get(DIMS).orElse(List.of(4, 4, 4)), TORUS_HOSTS.in(values));
  }

  private static Oversubscription oversubscription(Values values) {
    return values.get(OVERSUBSCRIPTION).orElse(Oversubscription.NONE);
  }
}
