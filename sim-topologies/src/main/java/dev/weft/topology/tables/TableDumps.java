package dev.weft.topology.tables;

import dev.weft.topology.Topology;
import dev.weft.topology.capture.TerminalCodes;
import dev.weft.topology.file.TableSource;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.Decoding;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the stock tools' dumps of LFTs. They can take gigabytes, so they are streamed. */
public final class TableDumps {
  private static final int MAX_LINE = 4096;
  private static final int BUFFER = 1 << 16;

  private TableDumps() {}

  /**
   * Reads a file, or all those in a folder that hold tables.
   *
   * @throws InputException unless they are whole, and are those of exactly this fabric's switches
   */
  public static SiteTables read(Path path, Topology topology, Consumer<String> warnings) {
    List<Path> files = Files.isDirectory(path) ? filesIn(path) : List.of(path);
    return read(
        files.stream().map(TableSource::of).toList(), TextFile.source(path), topology, warnings);
  }

  /** Tables that nobody asked for must not keep a capture from loading, so a fault is a warning. */
  public static Optional<SiteTables> readBundled(
      TableSource dump, Topology topology, Consumer<String> warnings) {
    try {
      return Optional.of(read(List.of(dump), dump.source(), topology, warnings));
    } catch (InputException fault) {
      warnings.accept(fault.getMessage() + "; these tables are left out");
      return Optional.empty();
    }
  }

  private static SiteTables read(
      List<TableSource> files, Location source, Topology topology, Consumer<String> warnings) {
    TableCheck check = new TableCheck(topology, source);
    boolean hasTables = false;
    for (TableSource file : files) {
      DumpParser parser = new DumpParser(check, warnings);
      String name = file.source().source();
      parser.end(file.stream(in -> feed(Decoding.reader(in), parser, name)));
      hasTables |= parser.hasTables();
    }
    if (!hasTables) {
      throw source.error(
          "there are no tables here: expected the output of ibroute or dump_fts, a .fdbs file or opensm-lfts.dump");
    }
    Optional<String> lack = check.lack();
    if (lack.isPresent()) {
      throw source.error(lack.get() + "; the dump is cut off, or is of another fabric");
    }
    return check.finish(warnings);
  }

  private static List<Path> filesIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw TextFile.source(folder).error("cannot list the folder");
    }
  }

  /** Returns the last line's place. Reading stops at a line too long for any tool. */
  private static Location feed(Reader in, DumpParser parser, String source) throws IOException {
    char[] buffer = new char[BUFFER];
    int line = 0;
    int kept = 0;
    char previous = 0;
    for (int count; kept <= MAX_LINE && (count = in.read(buffer, kept, BUFFER - kept)) >= 0; ) {
      int start = 0;
      for (int at = kept; at < kept + count; at++) {
        char current = buffer[at];
        if (current == '\r' || (current == '\n' && previous != '\r')) {
          parser.line(text(buffer, start, at), new Location(source, ++line));
        }
        start = current == '\r' || current == '\n' ? at + 1 : start;
        previous = current;
      }
      kept += count - start;
      System.arraycopy(buffer, start, buffer, 0, kept);
    }
    if (kept > 0) {
      parser.line(text(buffer, 0, kept), new Location(source, ++line));
    }
    return new Location(source, line);
  }

  private static String text(char[] buffer, int from, int to) {
    String line = TerminalCodes.strip(new String(buffer, from, Math.min(to - from, MAX_LINE)));
    return line.replace("\uFEFF", "").replace('\u00a0', ' ').strip();
  }
}
