package dev.weft.topology.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Turns a file's bytes into text. They are UTF-8, unless a byte-order mark says UTF-16. */
public final class Decoding {
  private static final char UNDECODABLE = '\uFFFD';
  private static final int TAR_MAGIC_OFFSET = 257;

  private Decoding() {}

  /** For a file that is too large to be held. */
  public static Reader reader(InputStream bytes) throws IOException {
    BOMInputStream in = withoutMark(bytes);
    return new InputStreamReader(in, charsetOf(in));
  }

  /**
   * A whole file, with plain line feeds.
   *
   * @throws InputException if it is not text
   */
  public static String text(byte[] bytes, Location source, Consumer<String> warnings) {
    String decoded = decode(bytes);
    // One character is found much faster than two.
    String text = decoded.indexOf('\r') < 0 ? decoded : decoded.replace("\r\n", "\n");
    if (text.indexOf('\0') >= 0) {
      throw source.error(notText(text));
    }
    int stray = text.indexOf(UNDECODABLE);
    if (stray >= 0) {
      int line = (int) text.substring(0, stray + 1).lines().count();
      warnings.accept(
          new Location(source.source(), line) + ": bytes that are not UTF-8 are read as '_'");
    }
    // One byte for one, so that a description which fitted still fits.
    return text.replace(UNDECODABLE, '_');
  }

  private static String decode(byte[] bytes) {
    try (BOMInputStream in = withoutMark(new ByteArrayInputStream(bytes))) {
      int start = in.hasBOM() ? in.getBOM().length() : 0;
      return new String(bytes, start, bytes.length - start, charsetOf(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static BOMInputStream withoutMark(InputStream in) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(in)
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get();
  }

  private static String charsetOf(BOMInputStream in) throws IOException {
    return Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8");
  }

  private static String notText(String content) {
    if (content.startsWith("ustar", TAR_MAGIC_OFFSET)) {
      return "this is a tar archive; unpack it, and name the file in it that you mean";
    }
    if (content.startsWith("PK")) {
      return "this is a zip archive or an office document; unpack it, or save it as text";
    }
    return "this is binary, not text; unpack an archive, and save UTF-16 text with its byte-order mark or as UTF-8";
  }
}
