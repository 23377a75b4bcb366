package dev.weft.topology.file;

import dev.weft.topology.Topology;
import dev.weft.topology.capture.CaptureFacts;
import dev.weft.topology.capture.CaptureFormat;
import dev.weft.topology.capture.NodeNameMap;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Opens a fabric, telling YAML from a capture by content. */
public final class FabricFiles {
  private static final int MAX_IMPORTS = 32;

  private final Set<String> sectionNames;

  /** A file imports at most one other, so the files read so far form a chain. */
  private final List<Path> chain = new ArrayList<>();

  private final List<Values> statedDefaults = new ArrayList<>();
  private final NodeNameMap names;

  private final InputFiles inputs;
  private final Map<Path, Opened> opened;
  private final UnaryOperator<Tree> edit;

  /** A file's text, and what opening it brought. A pipe can be read only once. */
  private record Opened(
      CaptureBundle.Content content, List<String> warnings, Optional<TableSource> tables) {}

  /** A fabric that can be read again and again, with changes. Each of its files is opened once. */
  public interface Editable {
    /** {@code edit} gets each YAML file: the first, and then the one that it imports. */
    FabricFile read(UnaryOperator<Tree> edit);
  }

  private FabricFiles(Set<String> sectionNames, NodeNameMap names, InputFiles inputs) {
    this(sectionNames, names, inputs, new HashMap<>(), tree -> tree);
  }

  private FabricFiles(
      Set<String> sectionNames,
      NodeNameMap names,
      InputFiles inputs,
      Map<Path, Opened> opened,
      UnaryOperator<Tree> edit) {
    this.opened = opened;
    this.edit = edit;
    this.inputs = inputs;
    this.sectionNames = sectionNames;
    this.names = names;
  }

  /**
   * Reads a file or a pipe.
   *
   * @param sectionNames the top-level keys that the caller owns, and gets back as trees
   * @param names renames the nodes of a capture, even of an imported one
   * @param inputs learns of each file as it is opened, even if the fabric is then refused
   * @throws InputException if the file cannot be read or does not describe a fabric
   */
  public static FabricFile read(
      Path file, Set<String> sectionNames, NodeNameMap names, InputFiles inputs) {
    PlanInsteadOfFabric.refuseFolder(file);
    return new FabricFiles(sectionNames, names, inputs).open(file);
  }

  /** Like {@link #read}, for a caller that wants several variants of the fabric. */
  public static Editable editable(
      Path file, Set<String> sectionNames, NodeNameMap names, InputFiles inputs) {
    PlanInsteadOfFabric.refuseFolder(file);
    Map<Path, Opened> opened = new HashMap<>();
    return edit -> new FabricFiles(sectionNames, names, inputs, opened, edit).open(file);
  }

  /** The keys of the cabling, and those of some sections. */
  public static Keys keysWith(List<Key<?>> sections) {
    return FabricKeys.with(sections);
  }

  /** Like {@link #read}, for the text of a file that goes by a name and has no folder. */
  public static FabricFile parse(
      String text, String name, Set<String> sectionNames, InputFiles inputs) {
    Path file = Path.of(name);
    inputs.add(file);
    return new FabricFiles(sectionNames, NodeNameMap.NONE, inputs)
        .parse(file, new CaptureBundle.Content(text, TextFile.source(file)), new ArrayList<>());
  }

  /** A file's sections, and its cabling if it has any. */
  public record Sections(Map<String, Tree> trees, Optional<Topology> cabling) {}

  /** Like {@link #read}, for a caller with a fabric of its own: the file need not describe one. */
  public static Sections readSections(
      Path file,
      Set<String> sectionNames,
      NodeNameMap names,
      InputFiles inputs,
      Consumer<String> warn) {
    List<String> warnings = new ArrayList<>();
    CaptureBundle.Content content = CaptureBundle.open(file, inputs, warnings::add);
    String text = content.text();
    boolean isCapture = CaptureFormat.of(text).isPresent();
    Optional<Map<String, Tree>> alone =
        isCapture
            ? Optional.empty()
            : yaml(text, TextFile.source(file), sectionNames, warnings, tree -> tree)
                .sectionsAlone();
    Sections sections;
    if (alone.isPresent()) {
      alone.get().forEach(inputs::addNamedIn);
      sections = new Sections(alone.get(), Optional.empty());
    } else {
      FabricFile whole =
          new FabricFiles(sectionNames, names, inputs).parse(file, content, warnings);
      // What a capture shows of managers and partitions is no order to set them up so.
      sections =
          new Sections(isCapture ? Map.of() : whole.sections(), Optional.of(whole.topology()));
    }
    warnings.forEach(warn);
    return sections;
  }

  private FabricFile open(Path file) {
    Opened found =
        opened.computeIfAbsent(
            file,
            path -> {
              List<String> warnings = new ArrayList<>();
              CaptureBundle.Content content = CaptureBundle.open(path, inputs, warnings::add);
              return new Opened(content, warnings, inputs.takeBundledTables());
            });
    found.tables.ifPresent(inputs::offerTables);
    return parse(file, found.content, new ArrayList<>(found.warnings));
  }

  private FabricFile parse(Path file, CaptureBundle.Content content, List<String> warnings) {
    chain.add(file);
    String text = content.text();
    Location source = content.source();
    Optional<CaptureFormat> format = CaptureFormat.of(text);
    if (format.isPresent()) {
      CaptureFacts facts = new CaptureFacts();
      Topology topology =
          names.applyTo(format.get().read(text, source, warnings::add, inputs::add, facts));
      Map<String, Tree> sections =
          CaptureTrees.of(facts, topology, cause -> warnings.add(source.say(cause)));
      sections.keySet().retainAll(sectionNames);
      return new FabricFile(stem(file), topology, sections, warnings);
    }
    YamlReader reader = yaml(text, source, sectionNames, warnings, edit);
    reader.ownSections().forEach(inputs::addNamedIn);
    return reader.read(stem(file), statedDefaults, name -> open(locate(name, file)));
  }

  private static YamlReader yaml(
      String text,
      Location source,
      Set<String> sectionNames,
      List<String> warnings,
      UnaryOperator<Tree> edit) {
    PlanInsteadOfFabric.refuseText(text, source, warnings);
    Set<String> keys = new HashSet<>(sectionNames);
    keysWith(List.of()).all().forEach(key -> keys.add(key.name()));
    return new YamlReader(edit.apply(FabricText.parse(text, source, keys)), sectionNames, warnings);
  }

  private Path locate(Located<String> name, Path importer) {
    if (chain.size() > MAX_IMPORTS) {
      throw name.location().error("imports are nested deeper than the limit of " + MAX_IMPORTS);
    }
    try {
      Path file = TextFile.beside(importer, name.value());
      if (Files.notExists(file)) {
        throw name.location().error("there is no file '" + file + "' to import");
      }
      for (Path earlier : chain) {
        if (Files.exists(earlier) && Files.isSameFile(earlier, file)) {
          throw name.location()
              .error("the imports form a circle: " + earlier + " is being read already");
        }
      }
      return file;
    } catch (IOException | InvalidPathException e) {
      throw name.location().error("cannot import the file: " + e.getMessage());
    }
  }

  private static String stem(Path file) {
    if (Files.isDirectory(file)) {
      return String.valueOf(file.toAbsolutePath().normalize().getFileName());
    }
    String name =
        String.valueOf(Path.of(TextFile.source(file).source()).getFileName())
            .replaceFirst("(?<=.)\\.gz$", "");
    int dot = name.lastIndexOf('.');
    return dot > 0 ? name.substring(0, dot) : name;
  }
}
