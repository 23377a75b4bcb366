package dev.weft.management.sm;

import dev.weft.management.congestion.CongestionSection;
import dev.weft.management.mad.Transactions;
import dev.weft.management.routing.RoutingEngine;
import dev.weft.management.routing.RoutingEngines;
import dev.weft.topology.Lids;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tree.Durations;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One entry in the {@code sm} section of a fabric file. */
public record SmSection(Optional<Located<String>> host, SmSettings settings, Location location) {
  public static final String NAME = "sm";

  private static final Key<Located<String>> HOST =
      new Key<>(
          "host",
          ValueType.located(ValueType.text()),
          "where it runs: a host, host/hca, host/hca:port or a switch");
  private static final Key<Integer> PRIORITY =
      new Key<>("priority", ValueType.integer(0, 15), "the highest priority becomes master");
  private static final Key<RoutingEngine> ROUTING =
      new Key<>(
          "routing",
          ValueType.scalar(
              "auto, minhop, updn, ftree or a plug-in's name", SmSection::routingEngine),
          "the routing engine");
  private static final Key<Integer> LMC =
      new Key<>("lmc", ValueType.integer(0, Lids.MAX_LMC), "gives every adapter port 2^lmc LIDs");
  private static final Key<Long> SUBNET_PREFIX =
      new Key<>(
          "subnet_prefix",
          ValueType.scalar("a prefix such as 0xfe80000000000001", SmSection::subnetPrefix),
          "the first half of every GID; the default is the one that the fabric has");
  static final Key<Boolean> ADAPTIVE_ROUTING =
      new Key<>(
          "adaptive_routing",
          ValueType.bool(),
          "whether switches choose among ports by their load");
  static final Key<List<Integer>> ADAPTIVE_SLS =
      new Key<>(
          "adaptive_sls",
          ValueType.listOf(ValueType.integer(0, 15)),
          "the SLs that are routed adaptively; the default is all");
  private static final Key<Integer> WINDOW =
      new Key<>(
          "max_outstanding_smps",
          ValueType.integer(1, Transactions.Limits.MAX_WINDOW),
          "the most SMPs in flight at once");
  private static final Key<Duration> SWEEP_INTERVAL =
      new Key<>(
          "sweep_interval",
          Durations.between(Duration.ofMillis(10), Duration.ofDays(1)),
          "how often a manager that stays up looks for changes");
  private static final Key<Integer> GROUPS_PER_MLID =
      new Key<>(
          "groups_per_mlid",
          ValueType.integer(1, 1024),
          "how many multicast groups may share one LID");
  private static final Key<Long> M_KEY =
      new Key<>("m_key", Secrets.KEY, "the M_Key that every end port is given");
  private static final Key<Integer> PROTECTION =
      new Key<>(
          "m_key_protection", ValueType.integer(0, 3), "how much a port hides from a wrong key");
  private static final Key<Duration> LEASE =
      new Key<>(
          "m_key_lease",
          Secrets.LEASE,
          "how long a port hides after a wrong key, with no right one");
  private static final Key<List<Long>> PREVIOUS_M_KEYS =
      new Key<>("previous_m_keys", ValueType.listOf(Secrets.KEY), "keys that ports may still hold");
  private static final Key<Long> SM_KEY =
      new Key<>("sm_key", Secrets.KEY, "what subnet managers and the SA's trusted callers show");
  private static final Key<Long> CC_KEY =
      new Key<>("cc_key", Secrets.KEY, "the CC_Key that devices already hold");
  private static final Key<Drain> DRAIN =
      new Key<>("drain", Drain.TYPE, "the switches and links that routes keep away from");
  private static final Keys KEYS =
      Keys.of(
          "a subnet manager",
          HOST,
          PRIORITY,
          ROUTING,
          LMC,
          SUBNET_PREFIX,
          ADAPTIVE_ROUTING,
          ADAPTIVE_SLS,
          CongestionSection.KEY,
          WINDOW,
          SWEEP_INTERVAL,
          GROUPS_PER_MLID,
          M_KEY,
          PROTECTION,
          LEASE,
          PREVIOUS_M_KEYS,
          SM_KEY,
          CC_KEY,
          DRAIN);

  public static final ValueType<SmSection> TYPE = ValueType.mapping(KEYS).map(SmSection::of);

  static final String OPENSM_CONF = "opensm_conf";

  /** As it is written. {@link OpenSmImport} takes each opensm.conf out before it is read. */
  public static final Key<Tree> KEY =
      new Key<>(
          NAME,
          ValueType.anyOf(
              List.of(
                  ValueType.fileName(),
                  ValueType.listOf(
                      ValueType.mapping(
                          KEYS.extend(
                              KEYS.what(),
                              new Key<>(
                                  OPENSM_CONF,
                                  ValueType.fileName(),
                                  "an opensm.conf, for the settings that are not given here")))))),
          "the subnet managers, or the path of an opensm.conf");

  /** The file's managers, or one with default settings if it lists none. All share its policy. */
  public static List<SmSection> read(Map<String, Tree> sections) {
    Tree section = sections.get(NAME);
    List<SmSection> listed = section == null ? List.of() : ValueType.listOf(TYPE).read(section);
    Stream<SmSection> managers =
        listed.isEmpty()
            ? Stream.of(new SmSection(Optional.empty(), SmSettings.DEFAULT, Location.of(NAME)))
            : listed.stream();
    SubnetPolicy policy = SubnetPolicy.read(sections);
    return managers
        .map(sm -> new SmSection(sm.host, sm.settings.withPolicy(policy), sm.location))
        .toList();
  }

  /** A file's section, if it has one, with adaptive routing on or off in every entry. */
  public static Tree withAdaptiveRouting(Optional<Tree> section, boolean isOn) {
    return changeEach(
        section,
        entry ->
            Trees.with(
                isOn ? entry : Trees.without(entry, ADAPTIVE_SLS.name()),
                ADAPTIVE_ROUTING.name(),
                flag(isOn)));
  }

  /** Likewise for congestion control. A manager that has it on already keeps its settings. */
  public static Tree withCongestionControl(Optional<Tree> section, boolean isOn) {
    return changeEach(
        section,
        entry ->
            isOn && TYPE.read(entry).settings.controlsCongestion()
                ? entry
                : Trees.with(entry, CongestionSection.NAME, flag(isOn)));
  }

  private static Tree flag(boolean isOn) {
    return new Tree.Scalar(String.valueOf(isOn), Location.of(NAME));
  }

  private static Tree changeEach(Optional<Tree> section, UnaryOperator<Tree> change) {
    Location at = Location.of(NAME);
    List<Tree> listed =
        section
            .map(ValueType.listOf(ValueType.tree())::read)
            .filter(entries -> !entries.isEmpty())
            .orElse(List.of(new Tree.Mapping(List.of(), at)));
    return new Tree.Sequence(listed.stream().map(change).toList(), at);
  }

  public static RoutingEngine routingEngine(String name, Location location) {
    Optional<RoutingEngine> engine = RoutingEngines.named(name);
    if (engine.isEmpty()) {
      List<String> names = RoutingEngines.names();
      String cause = Quotes.of(name) + " is not one of " + String.join(", ", names);
      throw new InputException(
          location,
          cause
              + (name.startsWith("ar_")
                  ? "; for adaptive routing, give 'adaptive_routing: true' or --adaptive-routing"
                  : Spelling.hint(name, names)));
    }
    return engine.get();
  }

  private static SmSection of(Values values) {
    SmSettings defaults = SmSettings.DEFAULT;
    Transactions.Limits limits = defaults.limits();
    SmSettings settings =
        new SmSettings(
            values.get(PRIORITY).orElse(defaults.priority()),
            values.get(ROUTING).orElse(defaults.routing()),
            values.get(LMC).map(OptionalInt::of).orElse(defaults.lmc()),
            values.get(SUBNET_PREFIX).map(OptionalLong::of).orElse(defaults.subnetPrefix()),
            limits.withWindow(values.get(WINDOW).orElse(limits.window())),
            values.get(SWEEP_INTERVAL).orElse(defaults.sweepInterval()),
            values.get(GROUPS_PER_MLID).orElse(defaults.groupsPerMlid()),
            keys(values),
            SubnetPolicy.NONE,
            new TakeoverRules(false, stated(values)),
            values.get(DRAIN),
            adaptiveLevels(values),
            values.get(CongestionSection.KEY));
    return new SmSection(values.get(HOST), settings, values.location());
  }

  private static Set<TakeoverRules.Setting> stated(Values values) {
    Map<TakeoverRules.Setting, Key<?>> keys =
        Map.of(
            TakeoverRules.Setting.ROUTING, ROUTING,
            TakeoverRules.Setting.M_KEY, M_KEY,
            TakeoverRules.Setting.M_KEY_PROTECTION, PROTECTION,
            TakeoverRules.Setting.M_KEY_LEASE, LEASE,
            TakeoverRules.Setting.ADAPTIVE_ROUTING, ADAPTIVE_ROUTING);
    return keys.entrySet().stream()
        .filter(key -> values.has(key.getValue()))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** As OpenSM writes it, or as the first half of a GID. */
  private static long subnetPrefix(String text, Location location) {
    String digits = text.replaceFirst("^0[xX]", "").replaceFirst("::$", "").replace(":", "");
    if (!digits.matches("\\p{XDigit}{16}") || digits.matches("(?i)ff.*|0+")) {
      throw new InputException(
          location,
          Quotes.of(text)
              + " is not a subnet prefix: that has 16 hexadecimal digits, as in 0xfe80000000000001,"
              + " and is neither 0 nor a multicast prefix");
    }
    return Long.parseUnsignedLong(digits, 16);
  }

  private static int adaptiveLevels(Values values) {
    boolean isAdaptive = values.get(ADAPTIVE_ROUTING).orElse(false);
    List<Integer> levels = values.get(ADAPTIVE_SLS).orElse(IntStream.range(0, 16).boxed().toList());
    if (values.has(ADAPTIVE_SLS) && (!isAdaptive || levels.isEmpty())) {
      throw values
          .location(ADAPTIVE_SLS)
          .error("adaptive_sls needs 'adaptive_routing: true', and at least one SL");
    }
    return isAdaptive
        ? levels.stream().mapToInt(level -> 1 << level).reduce(0, (one, other) -> one | other)
        : 0;
  }

  private static SmKeys keys(Values values) {
    long mKey = values.get(M_KEY).orElse(0L);
    for (Key<?> needsKey : List.of(PROTECTION, LEASE)) {
      if (mKey == 0 && values.has(needsKey)) {
        throw new InputException(
            values.location(needsKey), needsKey.name() + " needs an m_key other than 0");
      }
    }
    return new SmKeys(
        mKey,
        values.get(PROTECTION).orElse(0),
        (int) values.get(LEASE).orElse(Duration.ZERO).toSeconds(),
        values.get(PREVIOUS_M_KEYS).orElse(List.of()).stream().filter(key -> key != 0).toList(),
        values.get(SM_KEY).orElse(SmKeys.DEFAULT.smKey()),
        values.get(CC_KEY).orElse(0L));
  }
}
