package dev.weft.topology.file;

import dev.weft.topology.capture.CaptureFormat;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarFile;

/** Finds the capture in the folder that ibdiagnet leaves, or in a tar archive of that folder. */
final class CaptureBundle {
  /** The file that shows most comes first. */
  private static final List<String> ENDINGS =
      List.of(".db_csv", ".ibnetdiscover", ".net_dump", ".lst");

  private static final int MAGIC_OFFSET = 257;
  private static final byte[] MAGIC = "ustar".getBytes(StandardCharsets.US_ASCII);

  /** A file's text, and what messages call it. */
  record Content(String text, Location source) {}

  private static final class Member implements TableSource {
    private final byte[] bytes;
    private final Location source;

    private Member(byte[] bytes, Location source) {
      this.bytes = bytes;
      this.source = source;
    }

    static Member of(TarFile tar, TarArchiveEntry entry, Location archive) throws IOException {
      Location source = Location.of(archive + "(" + Words.printable(entry.getName()) + ")");
      try (InputStream in = tar.getInputStream(entry)) {
        return new Member(TextFile.bytes(in, source), source);
      }
    }

    @Override
    public Location source() {
      return source;
    }

    @Override
    public <T> T stream(TextFile.Reading<T> reader) {
      try {
        return reader.read(new ByteArrayInputStream(bytes));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private CaptureBundle() {}

  /** Reads a plain file whole, and of a folder or an archive its best capture. */
  static Content open(Path path, InputFiles inputs, Consumer<String> warnings) {
    inputs.add(path);
    Location source = TextFile.source(path);
    if (Files.isDirectory(path)) {
      List<String> names = namesIn(path);
      Path file = path.resolve(best(names, source, "folder"));
      tablesBeside(String.valueOf(file.getFileName()), names)
          .ifPresent(name -> inputs.offerTables(TableSource.of(path.resolve(name))));
      return capture(TextFile.read(file, warnings), TextFile.source(file));
    }
    byte[] bytes = TextFile.bytes(path, source);
    int end = MAGIC_OFFSET + MAGIC.length;
    // Text has no NUL, and the first name in an archive ends with one.
    if (bytes.length < end
        || !Arrays.equals(bytes, MAGIC_OFFSET, end, MAGIC, 0, MAGIC.length)
        || bytes[MAGIC_OFFSET - 1] != 0) {
      return new Content(TextFile.decode(bytes, source, warnings), source);
    }
    return inArchive(bytes, source, inputs, warnings);
  }

  private static List<String> namesIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> String.valueOf(file.getFileName()))
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw TextFile.source(folder).error("cannot read the folder: " + e.getMessage());
    }
  }

  /** Nothing is written to disk, and links are not followed, so a member's name can do no harm. */
  private static Content inArchive(
      byte[] bytes, Location source, InputFiles inputs, Consumer<String> warnings) {
    try (TarFile tar = new TarFile(bytes)) {
      List<TarArchiveEntry> files =
          tar.getEntries().stream()
              .filter(entry -> entry.isFile() && !entry.isSymbolicLink() && !entry.isLink())
              .toList();
      List<String> names = files.stream().map(TarArchiveEntry::getName).toList();
      String best = best(names, source, "tar archive");
      Optional<String> tables = tablesBeside(best, names);
      if (tables.isPresent()) {
        inputs.offerTables(Member.of(tar, files.get(names.indexOf(tables.get())), source));
      }
      Member member = Member.of(tar, files.get(names.indexOf(best)), source);
      return capture(TextFile.decode(member.bytes, member.source, warnings), member.source);
    } catch (IOException | IllegalArgumentException e) {
      throw source.error("this is a tar archive that is damaged or cut off");
    }
  }

  private static String best(List<String> names, Location source, String kind) {
    for (String ending : ENDINGS) {
      // macOS adds a file that starts with "._" for each real one.
      List<String> found =
          names.stream()
              .filter(name -> name.endsWith(ending) || name.endsWith(ending + ".gz"))
              .filter(name -> !("/" + name).contains("/._"))
              .sorted()
              .toList();
      if (found.size() > 1) {
        throw source.error(
            "this %s holds several captures, %s; unpack it if it is packed, and name the one that you mean",
            kind, Words.some(found.stream().map(Quotes::of).toList()));
      }
      if (found.size() == 1) {
        return found.get(0);
      }
    }
    throw source.error(
        "this is a %s without a capture: no name in it ends in %s",
        kind, String.join(", ", ENDINGS));
  }

  /** The tables of the same run, which ibdiagnet writes if it is asked to check routes. */
  private static Optional<String> tablesBeside(String capture, List<String> names) {
    String tables = capture.replaceFirst("\\.\\w+(\\.gz)?$", ".fdbs");
    return Stream.of(tables, tables + ".gz").filter(names::contains).findFirst();
  }

  private static Content capture(String text, Location source) {
    if (CaptureFormat.of(text).isEmpty()) {
      throw source.error("this is not the capture that its name suggests; it may be cut off");
    }
    return new Content(text, source);
  }
}
