package dev.weft.passthrough.hardware;

import static java.util.Objects.requireNonNull;

import dev.weft.management.sm.LidBlock;
import dev.weft.management.sm.LidMemory;
import dev.weft.topology.Guids;
import dev.weft.topology.Lids;
import dev.weft.topology.input.Decoding;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.output.OutputFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The file in which a manager keeps its LIDs: a port GUID, its first LID and its last on each line.
 * Those are the lines of OpenSM's guid2lid, so that file can be carried over.
 */
public final class LidFile {
  private static final int VERSION = 1;
  private static final String HEADER = "# weft LID state, version ";
  private static final Pattern VERSION_LINE =
      Pattern.compile("(?i)#\\s*weft\\s+LID\\s+state,\\s*version\\s+(\\d+).*");
  private static final Pattern ENTRY =
      Pattern.compile("(?i)0x(\\p{XDigit}{1,16})\\s+0x(\\p{XDigit}{1,4})\\s+0x(\\p{XDigit}{1,4})");
  private static final long MAX_BYTES = 16 << 20;

  private LidFile() {}

  /** One file for each local port, in the user's state folder. */
  public static Path defaultPath(long portGuid) {
    Path base =
        variable("XDG_STATE_HOME")
            .map(Path::of)
            .orElseGet(
                () ->
                    Path.of(
                        variable("HOME").orElse(System.getProperty("user.home")),
                        ".local",
                        "state"));
    return base.resolve("weft").resolve(Guids.digits(portGuid) + ".lids");
  }

  /** A memory that starts from the file, if there is one, and never writes to it. */
  public static LidMemory readOnly(Path file) throws IOException {
    return new LidMemory(read(file), changed -> {});
  }

  /**
   * A memory that replaces the file whole whenever it changes. A file that cannot be kept is
   * refused now; if the disk fails later, the fabric matters more, and {@code warn} is told.
   */
  public static LidMemory kept(Path file, Consumer<String> warn) throws IOException {
    Map<Long, LidBlock> saved = read(file);
    OutputFiles.makeFolder(requireNonNull(file.toAbsolutePath().getParent()));
    OutputFiles.checkPlace(file);
    return new LidMemory(
        saved,
        changed -> {
          try {
            save(changed, file);
          } catch (IOException | InputException e) {
            warn.accept("cannot save the LIDs in " + file + ": " + e.getMessage());
          }
        });
  }

  static Map<Long, LidBlock> read(Path file) throws IOException {
    Map<Long, LidBlock> blocks = new HashMap<>();
    if (!Files.exists(file)) {
      return blocks;
    }
    if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
      throw new InputException(
          Location.of(file.toString()), "a LID state is a plain file of at most 16 MB");
    }
    List<String> lines =
        Decoding.text(Files.readAllBytes(file), Location.of(file.toString()), warning -> {})
            .lines()
            .toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      Location location = new Location(file.toString(), i + 1);
      Matcher header = VERSION_LINE.matcher(line);
      if (header.matches() && !header.group(1).equals(Integer.toString(VERSION))) {
        throw new InputException(location, "this LID state needs a newer weft");
      }
      if (!line.isEmpty() && !line.startsWith("#")) {
        addEntry(line, location, blocks);
      }
    }
    return blocks;
  }

  private static void addEntry(String line, Location location, Map<Long, LidBlock> blocks) {
    Matcher entry = ENTRY.matcher(line);
    if (!entry.matches()) {
      throw new InputException(
          location,
          "expected a port GUID and its first and last LID, such as 0x0002c90300a1b2c1 0x0005 0x0005, but found "
              + Quotes.of(line));
    }
    int first = Integer.parseInt(entry.group(2), 16);
    int last = Integer.parseInt(entry.group(3), 16);
    LidBlock block = new LidBlock(first, Integer.numberOfTrailingZeros(last - first + 1));
    if (!Lids.isUnicast(first)
        || !Lids.isUnicast(last)
        || block.lmc() > Lids.MAX_LMC
        || block.last() != last) {
      throw new InputException(location, "these are not 1, 2, 4 ... or 128 unicast LIDs");
    }
    if (blocks.put(Long.parseUnsignedLong(entry.group(1), 16), block) != null) {
      throw new InputException(location, "this port GUID is listed twice");
    }
  }

  private static void save(Map<Long, LidBlock> blocks, Path file) throws IOException {
    OutputFiles.write(Map.of(file, out -> write(blocks, out)));
    // Until its folder is synced too, a power cut could bring back the file that it replaced.
    try (FileChannel folder = FileChannel.open(requireNonNull(file.toRealPath().getParent()))) {
      folder.force(true);
    }
  }

  static void write(Map<Long, LidBlock> blocks, Writer out) throws IOException {
    HexFormat hex = HexFormat.of();
    out.write(HEADER + VERSION + "\n");
    for (Map.Entry<Long, LidBlock> entry : new TreeMap<>(blocks).entrySet()) {
      LidBlock block = entry.getValue();
      out.write(
          Guids.format(entry.getKey())
              + (" 0x" + hex.toHexDigits((short) block.lid()))
              + (" 0x" + hex.toHexDigits((short) block.last()) + "\n"));
    }
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
