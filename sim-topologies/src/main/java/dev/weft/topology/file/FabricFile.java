package dev.weft.topology.file;

import dev.weft.topology.Topology;
import dev.weft.topology.tree.Tree;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a YAML file or a capture holds.
 *
 * @param sections the top-level keys that are not about cabling, for their owners to read
 * @param warnings what was odd but no obstacle, each as {@code file:line: cause}
 */
public record FabricFile(
    String name, Topology topology, Map<String, Tree> sections, List<String> warnings) {
  public FabricFile {
    sections = Collections.unmodifiableMap(new LinkedHashMap<>(sections));
    warnings = List.copyOf(warnings);
  }

  public Optional<Tree> section(String key) {
    return Optional.ofNullable(sections.get(key));
  }

  /** The same file with this section, in the place of any that it has of that name. */
  public FabricFile with(String section, Tree content) {
    Map<String, Tree> changed = new LinkedHashMap<>(sections);
    changed.put(section, content);
    return new FabricFile(name, topology, changed, warnings);
  }

  public FabricFile without(String section) {
    Map<String, Tree> changed = new LinkedHashMap<>(sections);
    changed.remove(section);
    return new FabricFile(name, topology, changed, warnings);
  }
}
