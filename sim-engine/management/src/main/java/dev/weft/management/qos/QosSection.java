package dev.weft.management.qos;

import dev.weft.management.opensm.OpenSmPaths;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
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
      new Key<>("policy_file", ValueType.text(), "the path of a qos-policy.conf");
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
              POLICY_FILE,
              PolicySection.KEY);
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

  /** The section's policy, if it is in effect. {@code partitions} has their numbers by name. */
  public static Optional<QosPolicy> policy(
      Map<String, Tree> sections, Map<String, Integer> partitions, Consumer<String> warn) {
    return Optional.ofNullable(sections.get(NAME))
        .map(section -> KEYS.read(withoutPrefixes(section)))
        .filter(values -> values.get(ENABLED).orElse(true))
        .flatMap(values -> values.get(PolicySection.KEY))
        .map(policy -> PolicySection.read(policy, partitions, warn));
  }

  /** Replaces the path of a qos-policy.conf by its contents. {@code opened} learns of the file. */
  public static Map<String, Tree> inline(
      Map<String, Tree> sections, Consumer<Path> opened, Consumer<String> warn) {
    if (!(sections.get(NAME) instanceof Tree.Mapping section)) {
      return sections;
    }
    Values values = KEYS.read(withoutPrefixes(section));
    String name = values.get(POLICY_FILE).orElse("");
    if (name.isEmpty() || name.equals("(null)")) {
      return sections;
    }
    Location at = values.location(POLICY_FILE);
    if (values.has(PolicySection.KEY)) {
      throw at.error("give a policy or a policy_file, not both");
    }
    List<Tree.Entry> entries = new ArrayList<>(without(section, POLICY_FILE).entries());
    if (values.get(ENABLED).orElse(true)) {
      Optional<Path> file = OpenSmPaths.find(new Located<>(name, at), warn);
      file.ifPresent(opened);
      file.filter(path -> !isBlank(path))
          .flatMap(
              path -> PolicyConfReader.read(TextFile.read(path, warn), TextFile.source(path), warn))
          .ifPresent(policy -> entries.add(new Tree.Entry(PolicySection.KEY.name(), policy, at)));
    }
    Map<String, Tree> inlined = new LinkedHashMap<>(sections);
    inlined.put(NAME, new Tree.Mapping(entries, section.location()));
    return inlined;
  }

  /** That is how some sites have no policy. */
  private static boolean isBlank(Path file) {
    return Files.isRegularFile(file)
        && TextFile.stream(
            file,
            in -> {
              int next = in.read();
              while (Character.isWhitespace(next)) {
                next = in.read();
              }
              return next < 0;
            });
  }

  /** The section without the one part that names a site's ports. */
  public static Tree withoutPolicy(Tree section) {
    return section instanceof Tree.Mapping mapping ? without(mapping, PolicySection.KEY) : section;
  }

  /**
   * If the key was the only one with OpenSM's name, the section must still have OpenSM's defaults.
   */
  private static Tree.Mapping without(Tree.Mapping section, Key<?> key) {
    List<Tree.Entry> entries = new ArrayList<>(section.entries());
    entries.removeIf(entry -> entry.key().equals(key.name()));
    Location at = section.location();
    if (entries.removeIf(entry -> entry.key().equals(OPENSM_PREFIX + key.name()))
        && !KEYS.read(withoutPrefixes(section)).has(ENABLED)) {
      entries.add(new Tree.Entry(ENABLED.name(), new Tree.Scalar("true", at), at));
    }
    return new Tree.Mapping(entries, at);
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
