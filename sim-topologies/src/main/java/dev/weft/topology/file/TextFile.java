package dev.weft.topology.file;

import dev.weft.topology.input.Decoding;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.Located;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** Reads a file or a pipe as text with plain line feeds. */
public final class TextFile {
  /** Takes a file's bytes. */
  public interface Reading<T> {
    T read(InputStream in) throws IOException;
  }

  static final int MAX_BYTES = 256 << 20;
  public static final Path STANDARD_INPUT = Path.of("-");
  private static final int PIECE_BYTES = 1 << 16;
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};

  private TextFile() {}

  /** What messages call a file, of which {@code -} is standard input. */
  public static Location source(Path file) {
    return Location.of(file.equals(STANDARD_INPUT) ? "stdin" : file.toString());
  }

  /** Lets {@code reader} have a file's bytes, unpacked if they are gzipped. */
  public static <T> T stream(Path file, Reading<T> reader) {
    Location source = source(file);
    if (Files.isDirectory(file)) {
      throw source.error("this is a folder, not a file");
    }
    // Unlike a channel's stream, this one can tell what is available in a pipe.
    try (InputStream raw = open(file);
        InputStream in = unpacked(raw)) {
      return reader.read(in);
    } catch (NoSuchFileException e) {
      throw source.error("no such file");
    } catch (AccessDeniedException e) {
      throw source.error("no permission to read the file");
    } catch (EOFException e) {
      throw source.error("the gzip file is cut off");
    } catch (IOException e) {
      throw source.error("cannot read the file: " + e.getMessage());
    }
  }

  private static InputStream unpacked(InputStream raw) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, GZIP.length);
    byte[] start = in.readNBytes(GZIP.length);
    in.unread(start);
    return Arrays.equals(start, GZIP) ? new GZIPInputStream(in) : in;
  }

  private static InputStream open(Path file) throws IOException {
    if (file.equals(STANDARD_INPUT)) {
      return new FilterInputStream(System.in) {
        @Override
        public void close() {
          // A console, or the command of exec, comes after us.
        }
      };
    }
    file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
    return new FileInputStream(file.toFile());
  }

  /** The file that another file names, from that one's folder. It must exist. */
  public static Path namedIn(Located<String> name) {
    Path file = pathOf(name);
    if (Files.notExists(file)) {
      throw name.location().error("there is no file " + Quotes.of(file.toString()));
    }
    return file;
  }

  /** Likewise, whether or not it exists. */
  public static Path pathOf(Located<String> name) {
    try {
      return beside(Path.of(name.location().source()), name.value());
    } catch (InvalidPathException e) {
      throw name.location().error(Quotes.of(name.value()) + " is not a path");
    }
  }

  /** A pipe has no folder, so the paths in it start at the working directory. */
  static Path beside(Path file, String name) {
    boolean hasFolder = Files.isRegularFile(file) && !file.equals(Path.of("/dev/stdin"));
    return hasFolder ? file.resolveSibling(name) : Path.of(name);
  }

  public static String read(Path file, Consumer<String> warnings) {
    Location source = source(file);
    return decode(bytes(file, source), source, warnings);
  }

  static String decode(byte[] bytes, Location source, Consumer<String> warnings) {
    String text = Decoding.text(bytes, source, warnings);
    if (text.isBlank()) {
      throw source.error("the file is empty");
    }
    return text;
  }

  /** Like {@link #bytes(Path, Location)}, for a file in an archive. */
  static byte[] bytes(InputStream member, Location source) throws IOException {
    byte[] bytes = unpacked(member).readNBytes(MAX_BYTES + 1);
    refuseOversize(bytes.length, source);
    return bytes;
  }

  static byte[] bytes(Path file, Location source) {
    // A pipe has no size until it has been read.
    long size = file.toFile().length();
    refuseOversize(size, source);
    byte[] bytes = stream(file, in -> readAll(in, (int) size));
    refuseOversize(bytes.length, source);
    return bytes;
  }

  /** Makes no copy if the guess is right. It stops one byte beyond the limit. */
  private static byte[] readAll(InputStream in, int likelySize) throws IOException {
    byte[] start = new byte[likelySize];
    int length = 0;
    // In pieces, since the JDK reads through a native buffer as large as the request.
    for (int read = 1; read > 0 && length < likelySize; length += read) {
      read = in.readNBytes(start, length, Math.min(PIECE_BYTES, likelySize - length));
    }
    byte[] rest = in.readNBytes(MAX_BYTES + 1 - length);
    if (length == likelySize && rest.length == 0) {
      return start;
    }
    byte[] all = Arrays.copyOf(start, length + rest.length);
    System.arraycopy(rest, 0, all, length, rest.length);
    return all;
  }

  private static void refuseOversize(long bytes, Location source) {
    if (bytes > MAX_BYTES) {
      throw source.error("the file is larger than the limit of 256 MB");
    }
  }
}
