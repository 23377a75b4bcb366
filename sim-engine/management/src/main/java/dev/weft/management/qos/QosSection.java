package dev.weft.management.qos;

import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The {@code qos} section of a fabric file. Its keys are named after OpenSM's options. */
public final class QosSection {
  public static final String NAME = "qos";

  private static final String OPENSM_PREFIX = "qos_";

  private static final ValueType<Integer> LIFETIME = ValueType.integer(0, 31);

  private static final Key<Boolean> ENABLED =
      new Key<>(NAME, ValueType.bool(), "OpenSM's switch: if false, the section has no effect");
  private static final Key<String> POLICY_FILE =
      new Key<>("policy_file", ValueType.text(), "OpenSM's policy, which is not followed");
  private static final Key<Boolean> QUIET_ERRORS =
      new Key<>(
          "suppress_sl2vl_mad_status_errors",
          ValueType.bool(),
          "for OpenSM's log; it has no effect");
  private static final Key<Integer> MAX_LANES_CODE =
      new Key<>(
          "max_op_vls",
          ValueType.integer(1, 255),
          "the most data lanes, as a code: 1 for 1, 4 for 8");
  static final Key<Integer> TOWARDS_SWITCH =
      new Key<>(
          "head_of_queue_lifetime",
          LIFETIME,
          "how long a packet may block a lane to a switch, as 4.096 us * 2^n");
  static final Key<Integer> TOWARDS_HOST =
      new Key<>("leaf_head_of_queue_lifetime", LIFETIME, "the same for a lane to a host");
  private static final Keys KEYS =
      Keys.of("the qos section", LaneOptions.keys().toArray(Key<?>[]::new))
          .extend(
              "the qos section",
              MAX_LANES_CODE,
              TOWARDS_SWITCH,
              TOWARDS_HOST,
              ENABLED,
              QUIET_ERRORS,
              POLICY_FILE);
  private static final Keys WITH_OPENSM_NAMES =
      KEYS.extend(
          KEYS.what(),
          KEYS.all().stream()
              .map(key -> new Key<>(OPENSM_PREFIX + key.name(), key.type(), key.help()))
              .toArray(Key<?>[]::new));

  public static final Key<Values> KEY =
      new Key<>(
          NAME, ValueType.mapping(WITH_OPENSM_NAMES), "service levels, lanes and their weights");

  private QosSection() {}

  public static Optional<Qos> read(Map<String, Tree> sections) {
    return read(sections, warning -> {});
  }

  /** {@code warn} is told of what OpenSM accepts too, but can hardly be meant. */
  public static Optional<Qos> read(Map<String, Tree> sections, Consumer<String> warn) {
    Tree section = sections.get(NAME);
    if (section == null) {
      return Optional.empty();
    }
    Values values = KEYS.read(withoutPrefixes(section));
    if (!values.get(ENABLED).orElse(true)) {
      warn.accept(values.location(ENABLED).say("qos is false, so this section has no effect"));
      return Optional.empty();
    }
    // The kinds of port share most keys, and would each say the same.
    Set<String> warnings = new LinkedHashSet<>();
    Qos qos = of(values, values.has(ENABLED) || hasOpenSmNames(section), warnings::add);
    warnings.forEach(warn);
    return Optional.of(qos);
  }

  private static boolean hasOpenSmNames(Tree section) {
    return section instanceof Tree.Mapping mapping
        && mapping.entries().stream().anyMatch(entry -> entry.key().startsWith(OPENSM_PREFIX));
  }

  private static Tree withoutPrefixes(Tree section) {
    if (!(section instanceof Tree.Mapping mapping)) {
      return section;
    }
    List<Tree.Entry> entries = new ArrayList<>();
    for (Tree.Entry entry : mapping.entries()) {
      String key = entry.key().replaceFirst("^" + OPENSM_PREFIX, "");
      entries.add(new Tree.Entry(key, entry.value(), entry.location()));
    }
    return new Tree.Mapping(entries, section.location());
  }

  private static Qos of(Values values, boolean isOpenSms, Consumer<String> warn) {
    if (values.has(POLICY_FILE)) {
      warn.accept(
          values
              .location(POLICY_FILE)
              .say("a QoS policy file is not read: a path has its partition's SL"));
    }
    int mostLanes =
        values
            .get(MAX_LANES_CODE)
            .filter(code -> code < 5)
            .map(code -> 1 << (code - 1))
            .orElse(Qos.DATA_LANES);
    Map<PortKind, LaneSettings> byKind = new EnumMap<>(PortKind.class);
    for (PortKind kind : PortKind.values()) {
      byKind.put(kind, new LaneOptions(values, kind, warn).read(isOpenSms, mostLanes));
    }
    Qos.Lifetimes usual = Qos.Lifetimes.DEFAULT;
    return new Qos(
        byKind,
        new Qos.Lifetimes(
            values.get(TOWARDS_SWITCH).orElse(usual.towardsSwitch()),
            values.get(TOWARDS_HOST).orElse(usual.towardsHost())));
  }
}
