package dev.weft.management.sm;

import dev.weft.management.opensm.OpenSmConf;
import dev.weft.management.opensm.OpenSmPaths;
import dev.weft.management.partition.PartitionSection;
import dev.weft.management.qos.QosSection;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Trees;
import dev.weft.topology.tree.ValueType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * Replaces each opensm.conf that a fabric is given by the {@code sm}, {@code partitions} and {@code
 * qos} sections that say the same, so that nothing later need know of it.
 */
public final class OpenSmImport {
  private final Map<String, Tree> sections;
  private final LongFunction<Optional<String>> portNames;
  private final boolean isSimulated;
  private final Consumer<Path> opened;
  private final Consumer<String> warn;
  private final Map<Path, OpenSmSettings> read = new LinkedHashMap<>();

  /** {@code portNames} names a port by its GUID, and {@code opened} learns of each file read. */
  public OpenSmImport(
      Map<String, Tree> sections,
      LongFunction<Optional<String>> portNames,
      boolean isSimulated,
      Consumer<Path> opened,
      Consumer<String> warn) {
    this.sections = new LinkedHashMap<>(sections);
    this.portNames = portNames;
    this.isSimulated = isSimulated;
    this.opened = opened;
    this.warn = warn;
  }

  /** What a file states outranks an opensm.conf that it names, and a flag's outranks the file. */
  public Map<String, Tree> inline(Optional<Path> flag) {
    List<Tree> listed = managers();
    if (flag.isEmpty() && listed.stream().allMatch(entry -> confOf(entry).isEmpty())) {
      return sections;
    }
    List<Tree> managers = new ArrayList<>();
    for (Tree entry :
        listed.isEmpty()
            ? List.<Tree>of(new Tree.Mapping(List.of(), Location.of(SmSection.NAME)))
            : listed) {
      Optional<Path> conf = flag.or(() -> confOf(entry).map(TextFile::namedIn));
      boolean isFirst = managers.isEmpty();
      managers.add(
          conf.map(path -> merge(entry, settings(path), flag.isPresent(), isFirst)).orElse(entry));
    }
    sections.put(SmSection.NAME, new Tree.Sequence(managers, managers.get(0).location()));
    List<Path> files = List.copyOf(read.keySet());
    addSubnetSections(settings(files.get(0)), flag.isPresent());
    for (Path other : files.subList(1, files.size())) {
      warn.accept(
          TextFile.source(other)
              .say(
                  "a subnet has one set of partitions and QoS, so only those of "
                      + files.get(0)
                      + " count"));
    }
    return sections;
  }

  private List<Tree> managers() {
    Tree section = sections.get(SmSection.NAME);
    if (section instanceof Tree.Scalar name && !Trees.isNothing(section)) {
      Path file = TextFile.pathOf(new Located<>(name.text(), name.location()));
      if (Files.notExists(file) && !name.text().endsWith(".conf")) {
        throw name.location()
            .error(
                "expected 'key: value' pairs such as {host: NAME}, or the path of an opensm.conf, but there is no file "
                    + Quotes.withoutHex(name.text()));
      }
      return List.of(
          new Tree.Mapping(
              List.of(new Tree.Entry(SmSection.OPENSM_CONF, name, name.location())),
              name.location()));
    }
    return section == null ? List.of() : ValueType.listOf(ValueType.tree()).read(section);
  }

  private static Optional<Located<String>> confOf(Tree manager) {
    return manager instanceof Tree.Mapping mapping
        ? mapping.entries().stream()
            .filter(entry -> entry.key().equals(SmSection.OPENSM_CONF))
            .findFirst()
            .map(entry -> ValueType.fileName().read(entry.value()))
        : Optional.empty();
  }

  private OpenSmSettings settings(Path file) {
    return read.computeIfAbsent(
        file,
        path -> {
          opened.accept(path);
          return new OpenSmSettings(
              OpenSmConf.parse(TextFile.read(path, warn), TextFile.source(path), warn),
              isSimulated,
              warn);
        });
  }

  /** A flag is for all managers, but gives its port and its priority to the first alone. */
  private Tree merge(Tree manager, OpenSmSettings conf, boolean isFlag, boolean isFirst) {
    List<Tree.Entry> own = new ArrayList<>();
    ValueType.named("a subnet manager", ValueType.tree()).read(manager).stream()
        .filter(key -> !key.name().equals(SmSection.OPENSM_CONF))
        .forEach(key -> own.add(new Tree.Entry(key.name(), key.value(), key.location())));
    boolean takesPlace = isFirst || !isFlag;
    List<Tree.Entry> given = new ArrayList<>(conf.manager());
    given.removeIf(entry -> !takesPlace && entry.key().equals("priority"));
    if (turnsAdaptiveRoutingOff(own)) {
      given.removeIf(
          entry ->
              entry.key().equals(SmSection.ADAPTIVE_ROUTING.name())
                  || entry.key().equals(SmSection.ADAPTIVE_SLS.name()));
    }
    if (takesPlace && (isFlag || !has(own, "host"))) {
      conf.portGuid().flatMap(this::host).ifPresent(host -> given.add(0, host));
    }
    if (isFlag) {
      own.removeIf(entry -> has(given, entry.key()));
    } else {
      given.removeIf(entry -> has(own, entry.key()));
    }
    own.addAll(given);
    return new Tree.Mapping(own, manager.location());
  }

  private static boolean turnsAdaptiveRoutingOff(List<Tree.Entry> entries) {
    Key<Boolean> key = SmSection.ADAPTIVE_ROUTING;
    return entries.stream()
        .anyMatch(entry -> entry.key().equals(key.name()) && !key.type().read(entry.value()));
  }

  private static boolean has(List<Tree.Entry> entries, String key) {
    return entries.stream().anyMatch(entry -> entry.key().equals(key));
  }

  private Optional<Tree.Entry> host(Located<Long> guid) {
    Optional<String> name = portNames.apply(guid.value());
    if (name.isEmpty()) {
      warn.accept(
          guid.location()
              .say(
                  "guid is not applied: choose the manager's port with host or, on hardware, with -C and -P"));
    }
    return name.map(port -> OpenSmSettings.entry("host", port, guid.location()));
  }

  private void addSubnetSections(OpenSmSettings conf, boolean isFlag) {
    conf.qos().ifPresent(qos -> add(QosSection.NAME, qos, qos.location(), isFlag));
    Location at = conf.partitionsFile().location();
    boolean isUsed = isFlag || !sections.containsKey(PartitionSection.NAME);
    OpenSmPaths.find(conf.partitionsFile(), isUsed ? warn : warning -> {})
        .ifPresent(
            file -> {
              opened.accept(file);
              // The path starts at the working directory, as does one in a source that is no file.
              add(
                  PartitionSection.NAME,
                  new Tree.Scalar(file.toString(), Location.of("")),
                  at,
                  isFlag);
            });
  }

  private void add(String name, Tree section, Location at, boolean isFlag) {
    Tree own = sections.get(name);
    if (own != null) {
      warn.accept(
          isFlag
              ? own.location()
                  .say("the %s section is set aside for that of %s".formatted(name, at.source()))
              : at.say(
                  "these settings for %s are not applied, since the fabric file has that section"
                      .formatted(name)));
    }
    if (own == null || isFlag) {
      sections.put(name, section);
    }
  }
}
