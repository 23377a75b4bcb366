package dev.weft.session.section;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.host.scsi.Geometry;
import dev.weft.simulator.host.scsi.Volume;
import dev.weft.topology.file.Fields;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.hostlist.Hostlist;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Sizes;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The volumes of the {@code srp} section: those that it names, and those that a LUN's size makes.
 */
final class VolumeEntries {
  private static final int SMALL_BLOCK = 512;
  private static final int MOST_VOLUMES = 100_000;
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w.-]{0,63}");

  private static final Key<Long> SIZE =
      new Key<>(
          "size", Sizes.between(SMALL_BLOCK, 1L << 60), "how much it holds; a file gives its own");
  private static final Key<Located<String>> FILE =
      new Key<>("file", ValueType.fileName(), "a raw image that exists, from this file's folder");
  private static final Key<Integer> BLOCK_SIZE =
      new Key<>(
          "block_size",
          ValueType.oneOf(List.of("512", "4096")).map(Integer::valueOf),
          "the bytes in a block");
  private static final Key<Boolean> READ_ONLY =
      new Key<>("read_only", ValueType.bool(), "whether writes are refused");
  static final Key<Located<String>> OWNER =
      new Key<>("owner", PortSelector.ONE, "the controller whose ports are optimised for it");
  private static final Keys KEYS =
      Keys.of("a volume", SIZE, FILE, BLOCK_SIZE, READ_ONLY, OWNER, ArrayEntries.NON_OWNER);

  static final ValueType<Values> TYPE =
      ValueType.either(
          ValueType.tree().map(size -> KEYS.readAs(SIZE, size)), ValueType.mapping(KEYS));

  private final Map<String, Volume> byName = new LinkedHashMap<>();
  private final Map<String, Values> entriesByName = new HashMap<>();
  private final Map<Object, String> namesByFile = new HashMap<>();
  private final Map<String, Integer> unnamedByHost = new HashMap<>();

  VolumeEntries(List<Named<Values>> entries) {
    for (Named<Values> entry : entries) {
      for (String name : Hostlist.expand(entry.name(), entry.location())) {
        if (!NAME.matcher(name).matches()) {
          throw new InputException(
              entry.location(),
              "a volume's name is a letter and up to 63 letters, digits, '_', '.' or '-', unlike "
                  + Quotes.of(name));
        }
        add(volume(name, entry.value()), entry.location());
      }
    }
  }

  Map<String, Volume> all() {
    return Collections.unmodifiableMap(byName);
  }

  Values entry(String volume) {
    return requireNonNull(entriesByName.get(volume));
  }

  /** The volumes that a LUN's value names or, if it is a size, a new one of a host's own. */
  List<Volume> resolve(Located<String> lun, String host) {
    String text = lun.value().strip();
    if (!text.isEmpty() && Character.isDigit(text.charAt(0))) {
      String name = host + "." + (unnamedByHost.merge(host, 1, Integer::sum) - 1);
      return List.of(
          add(volume(name, TYPE.read(new Tree.Scalar(text, lun.location()))), lun.location()));
    }
    return Hostlist.expand(text, lun.location()).stream()
        .map(name -> named(byName, name, lun.location()))
        .toList();
  }

  static Volume named(Map<String, Volume> volumes, String name, Location location) {
    Volume volume = volumes.get(name);
    if (volume == null) {
      throw new InputException(
          location,
          "there is no volume " + Quotes.of(name) + Spelling.hint(name, volumes.keySet()));
    }
    return volume;
  }

  /** The entry of a volume like this one, without a file. */
  static Fields inMemory(Volume volume, Values entry) {
    Fields fields = new Fields();
    entry.get(OWNER).ifPresent(owner -> fields.put(OWNER.name(), owner.value()));
    entry
        .get(ArrayEntries.NON_OWNER)
        .ifPresent(state -> fields.put(ArrayEntries.NON_OWNER.name(), state.toString()));
    return fields
        .put(SIZE.name(), volume.geometry().bytes())
        .put(BLOCK_SIZE.name(), volume.geometry().blockBytes())
        .put(READ_ONLY.name(), volume.isReadOnly());
  }

  private Volume add(Volume volume, Location location) {
    if (byName.putIfAbsent(volume.name(), volume) != null) {
      throw new InputException(location, "there is already a volume " + Quotes.of(volume.name()));
    }
    if (byName.size() > MOST_VOLUMES) {
      throw new InputException(location, "there are more than the limit of 100,000 volumes");
    }
    return volume;
  }

  private Volume volume(String name, Values values) {
    entriesByName.put(name, values);
    int blockBytes = values.get(BLOCK_SIZE).orElse(SMALL_BLOCK);
    Optional<Located<Path>> file =
        values.get(FILE).map(path -> new Located<>(TextFile.namedIn(path), path.location()));
    long bytes = file.map(path -> claim(path, name)).orElseGet(() -> values.require(SIZE));
    if (values.get(SIZE).orElse(bytes) != bytes) {
      throw new InputException(
          values.location(SIZE),
          String.format(
              Locale.ROOT,
              "the file has %,d bytes, and is never resized; leave out 'size'",
              bytes));
    }
    if (bytes < blockBytes || (file.isPresent() && bytes % blockBytes != 0)) {
      throw new InputException(
          values.location(FILE),
          String.format(
              Locale.ROOT, "%,d bytes are not one or more whole blocks of %d", bytes, blockBytes));
    }
    return new Volume(
        name,
        new Geometry(bytes / blockBytes, blockBytes),
        values.get(READ_ONLY).orElse(false),
        file);
  }

  /** Returns the file's size. Its key is the same under every name and link that it has. */
  private long claim(Located<Path> file, String volume) {
    String name = Quotes.of(file.value().toString());
    try {
      BasicFileAttributes attributes =
          Files.readAttributes(file.value(), BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw new InputException(file.location(), name + " is not a regular file");
      }
      String other = namesByFile.putIfAbsent(attributes.fileKey(), volume);
      if (other != null) {
        throw new InputException(
            file.location(),
            name + " already holds the volume " + other + "; map that one wherever it is wanted");
      }
      return attributes.size();
    } catch (IOException e) {
      throw new InputException(file.location(), "cannot look at " + name + ": " + e.getMessage());
    }
  }
}
