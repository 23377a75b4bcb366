package dev.weft.session.compare;

import dev.weft.management.sm.Secrets;
import dev.weft.session.scenario.script.ScenarioSection;
import dev.weft.session.section.ModelSection;
import dev.weft.session.spec.FileFormat;
import dev.weft.topology.file.CaptureSection;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.tables.TablesSection;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Shape;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the path that a {@link Variation} means, among the keys that the file format declares. */
final class VariedKeys {
  static final String GENERATE = "generate";

  /** The rate of the cables in some ports, which follow it after a colon. */
  static final String CABLE_RATE = "cable_rate";

  /** They are no settings of a design. */
  private static final Set<String> FIXED =
      Set.of(
          "version",
          "name",
          "import",
          "links",
          ScenarioSection.NAME,
          CaptureSection.NAME,
          TablesSection.NAME);

  private final Set<KeyPath> ofFile = new LinkedHashSet<>();
  private final Set<KeyPath> ofStep = new LinkedHashSet<>();
  private final String fabric;
  private final Optional<String> generator;

  /** {@code step} is {@code job} or {@code traffic}, and {@code generator} is the fabric's. */
  VariedKeys(String fabric, Optional<String> generator, String step) {
    this.fabric = fabric;
    this.generator = generator;
    FileFormat.keys().all().stream()
        .filter(key -> !FIXED.contains(key.name()))
        .forEach(key -> collect(KeyPath.of(key.name()), key.type().shape(), ofFile));
    collect(KeyPath.of(step), ScenarioSection.KEYS.find(step).orElseThrow().type().shape(), ofStep);
    // Every phase would get the value, and those of another kind refuse it.
    ofStep.removeIf(path -> path.keys().size() != 2 || path.last().equals("name"));
  }

  KeyPath resolve(Variation variation) {
    String key = variation.key();
    String[] cable = key.split(":", 2);
    if (cable[0].equals(CABLE_RATE)) {
      if (cable.length < 2 || cable[1].isBlank()) {
        throw variation.location().error("name a port of the cable, as in %s:leaf1:3", cable[0]);
      }
      return KeyPath.of(cable[0], cable[1].strip());
    }
    List<KeyPath> found = matches(key.equals(ModelSection.NAME) ? "model.base" : key);
    if (found.isEmpty()) {
      throw variation.location().error(noSuchKey(key));
    }
    List<KeyPath> effective =
        found.stream()
            .filter(
                path ->
                    !path.first().equals(GENERATE)
                        || generator.equals(Optional.of(path.keys().get(1))))
            .toList();
    if (effective.isEmpty()) {
      throw variation
          .location()
          .error(
              "this has no effect on %s, which %s",
              fabric,
              generator.map(name -> "is generated as a " + name).orElse("has no 'generate'"));
    }
    if (effective.size() > 1) {
      throw variation
          .location()
          .error("this could be any of %s; give the whole path", Words.list(effective));
    }
    KeyPath path = effective.get(0);
    if (Secrets.isKey(path.last())) {
      throw variation
          .location()
          .error("a secret key cannot be varied, since the table would show it");
    }
    return path;
  }

  /** The step's keys come first, so that each means what the flag of its name does. */
  private List<KeyPath> matches(String key) {
    return Stream.of(
            ofStep.stream().filter(path -> path.isShortenedTo(key)).toList(),
            ofFile.stream().flatMap(path -> path.spelledBy(key).stream()).limit(1).toList(),
            ofFile.stream().filter(path -> path.isShortenedTo(key)).toList())
        .filter(paths -> !paths.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private String noSuchKey(String key) {
    List<String> known =
        Stream.concat(ofStep.stream(), ofFile.stream())
            .map(path -> key.contains(".") ? path.toString() : path.last())
            .toList();
    return "no such key can be varied in a fabric file or a %s step%s"
        .formatted(ofStep.iterator().next().first(), Spelling.hint(key, known));
  }

  /**
   * Adds the paths that take a plain value. A section has taken its files in before it is varied.
   */
  private void collect(KeyPath path, Shape shape, Set<KeyPath> paths) {
    if (shape instanceof Shape.Fields fields) {
      fields.keys().all().forEach(key -> collect(path.then(key.name()), key.type().shape(), paths));
    } else if (shape instanceof Shape.MapOf map) {
      collect(path.then(KeyPath.ANY_NAME), map.value(), paths);
    } else if (shape instanceof Shape.ListOf list) {
      collect(path, list.item(), paths);
    } else if (shape instanceof Shape.Either either) {
      collect(path, either.shortForm(), paths);
      collect(path, either.longForm(), paths);
    } else if (shape instanceof Shape.AnyOf any) {
      any.forms().forEach(form -> collect(path, form, paths));
    } else if (!(shape instanceof Shape.FileName && FileFormat.SECTIONS.contains(path.first()))) {
      paths.add(path);
    }
  }
}
