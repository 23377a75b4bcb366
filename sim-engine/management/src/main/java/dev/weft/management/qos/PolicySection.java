package dev.weft.management.qos;

import dev.weft.management.mad.sa.RateCodes;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code policy} of the {@code qos} section. Its keys are named after qos-policy.conf's tags.
 */
final class PolicySection {
  static final String DEFAULT_LEVEL = "default";

  private static final Pattern PORT_NAME_FORM = Pattern.compile("(.*)/[pP]([1-9]\\d{0,2})");
  private static final ValueType<List<Located<String>>> NAMES =
      ValueType.listOf(ValueType.located(ValueType.text()));

  static final Key<String> NAME = new Key<>("name", ValueType.text(), "what rules call it");
  static final Key<Ranges> PORT_GUID =
      new Key<>("port_guid", Ranges.NUMBERS, "ports by their GUIDs");
  static final Key<List<PortGroup.PortName>> PORT_NAME =
      new Key<>(
          "port_name",
          ValueType.listOf(
              ValueType.scalar(
                  "a node's description and a port, such as 'h1 mlx5_0/P1'",
                  PolicySection::portName)),
          "ports by their nodes' descriptions");
  private static final Key<List<Located<String>>> PARTITION =
      new Key<>("partition", NAMES, "the members of partitions, by name");
  static final Key<Ranges> P_KEY = new Key<>("pkey", Ranges.P_KEYS, "partitions by number");
  private static final Key<List<String>> NODE_TYPE =
      new Key<>(
          "node_type",
          ValueType.listOf(ValueType.oneOf(PortGroup.NODE_TYPES)),
          "ports by their kind of node");
  static final Key<Integer> SL =
      new Key<>("sl", ValueType.integer(0, 15), "the service level of its paths");
  private static final Key<Integer> MTU_LIMIT =
      new Key<>("mtu_limit", ValueType.integer(1, 5), "the largest MTU, as a code: 4 for 2048");
  private static final Key<Integer> RATE_LIMIT =
      new Key<>(
          "rate_limit",
          ValueType.integer(
              RateCodes.fastestFirst().min().orElseThrow(),
              RateCodes.fastestFirst().max().orElseThrow()),
          "the highest rate, as a code: 16 for 100 Gb/s");
  private static final Key<Integer> PACKET_LIFE =
      new Key<>(
          "packet_life", ValueType.integer(0, 63), "the lifetime of its paths, as 4.096 us * 2^n");
  static final Key<List<Located<String>>> SOURCE =
      new Key<>("source", NAMES, "the port groups that a path may start in");
  static final Key<List<Located<String>>> DESTINATION =
      new Key<>("destination", NAMES, "the port groups that it may end in");
  static final Key<Ranges> SERVICE_ID =
      new Key<>("service_id", Ranges.NUMBERS, "the service ids, of which the query must name one");
  private static final Key<Ranges> QOS_CLASS =
      new Key<>("qos_class", Ranges.NUMBERS, "the QoS classes, likewise");
  static final Key<Located<String>> LEVEL_NAME =
      new Key<>(
          "qos_level_name",
          ValueType.located(ValueType.text()),
          "the level of the paths that match");

  static final Keys GROUP =
      Keys.of("a port group", NAME, PORT_GUID, PORT_NAME, PARTITION, P_KEY, NODE_TYPE);
  static final Keys LEVEL =
      Keys.of("a QoS level", NAME, SL, MTU_LIMIT, RATE_LIMIT, PACKET_LIFE, P_KEY);
  static final Keys RULE =
      Keys.of("a match rule", SOURCE, DESTINATION, SERVICE_ID, QOS_CLASS, P_KEY, LEVEL_NAME);

  static final Key<List<Values>> GROUPS =
      new Key<>(
          "port_groups", ValueType.listOf(ValueType.mapping(GROUP)), "names for sets of ports");
  static final Key<List<Values>> LEVELS =
      new Key<>(
          "qos_levels",
          ValueType.listOf(ValueType.mapping(LEVEL)),
          "the terms of paths; one must be named default");
  static final Key<List<Values>> RULES =
      new Key<>(
          "qos_match_rules",
          ValueType.listOf(ValueType.mapping(RULE)),
          "which paths get which level; the first match decides");
  static final Key<Values> KEY =
      new Key<>(
          "policy",
          ValueType.mapping(Keys.of("a QoS policy", GROUPS, LEVELS, RULES)),
          "the rules of a qos-policy.conf");

  private PolicySection() {}

  /**
   * {@code partitions} has their numbers by name. Of two groups or levels of one name, the first
   * counts.
   */
  static QosPolicy read(Values policy, Map<String, Integer> partitions, Consumer<String> warn) {
    Map<String, PortGroup> groups = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, QosPolicy.Level> levels = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all(policy, GROUPS)
        .forEach(group -> groups.putIfAbsent(group.require(NAME), group(group, partitions, warn)));
    all(policy, LEVELS).forEach(level -> levels.putIfAbsent(level.require(NAME), level(level)));
    QosPolicy.Level byDefault = levels.get(DEFAULT_LEVEL);
    if (byDefault == null) {
      throw policy
          .location()
          .error("a QoS policy needs a level named default, for the paths that match no rule");
    }
    return new QosPolicy(
        all(policy, RULES).stream().map(rule -> rule(rule, groups, levels)).toList(), byDefault);
  }

  private static PortGroup group(
      Values group, Map<String, Integer> partitions, Consumer<String> warn) {
    List<Ranges.Range> numbers = new ArrayList<>(ranges(group, P_KEY).ranges());
    for (Located<String> name : all(group, PARTITION)) {
      Integer number = partitions.get(name.value());
      if (number == null) {
        warn.accept(
            name.location()
                .say(
                    "no partition is named "
                        + Quotes.of(name.value())
                        + ", so it adds no port"
                        + Spelling.hint(name.value(), partitions.keySet())));
      } else {
        numbers.add(new Ranges.Range(number, number));
      }
    }
    return new PortGroup(
        ranges(group, PORT_GUID),
        Set.copyOf(all(group, PORT_NAME)),
        new Ranges(numbers),
        Set.copyOf(all(group, NODE_TYPE)));
  }

  private static QosPolicy.Level level(Values level) {
    return new QosPolicy.Level(
        level.require(SL),
        code(level, MTU_LIMIT),
        code(level, RATE_LIMIT),
        code(level, PACKET_LIFE),
        ranges(level, P_KEY));
  }

  private static QosPolicy.Rule rule(
      Values rule, Map<String, PortGroup> groups, Map<String, QosPolicy.Level> levels) {
    return new QosPolicy.Rule(
        all(rule, SOURCE).stream().map(name -> named(name, "port group", groups)).toList(),
        all(rule, DESTINATION).stream().map(name -> named(name, "port group", groups)).toList(),
        ranges(rule, SERVICE_ID),
        ranges(rule, QOS_CLASS),
        ranges(rule, P_KEY),
        named(rule.require(LEVEL_NAME), "QoS level", levels));
  }

  private static <T> T named(Located<String> name, String what, Map<String, T> byName) {
    T found = byName.get(name.value());
    if (found == null) {
      throw name.location()
          .error(
              "no "
                  + what
                  + " is named "
                  + Quotes.of(name.value())
                  + Spelling.hint(name.value(), byName.keySet()));
    }
    return found;
  }

  private static PortGroup.PortName portName(String text, Location location) {
    Matcher form = PORT_NAME_FORM.matcher(text);
    if (!form.matches()) {
      throw location.error(
          Quotes.of(text) + " is not a node's description and a port, such as 'h1 mlx5_0/P1'");
    }
    return new PortGroup.PortName(form.group(1), Integer.parseInt(form.group(2)));
  }

  private static <T> List<T> all(Values values, Key<List<T>> key) {
    return values.get(key).orElse(List.of());
  }

  private static Ranges ranges(Values values, Key<Ranges> key) {
    return values.get(key).orElse(Ranges.NONE);
  }

  private static OptionalInt code(Values values, Key<Integer> key) {
    return values.get(key).map(OptionalInt::of).orElse(OptionalInt.empty());
  }
}
