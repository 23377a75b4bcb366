package dev.weft.topology.file;

import dev.weft.topology.input.Location;
import java.nio.file.Path;

/** A dump of forwarding tables, be it a file of its own or a member of an archive. */
public interface TableSource {
  /** What messages call it. */
  Location source();

  /** Lets {@code reader} have its bytes, unpacked if they are gzipped. */
  <T> T stream(TextFile.Reading<T> reader);

  static TableSource of(Path file) {
    return new TableSource() {
      @Override
      public Location source() {
        return TextFile.source(file);
      }

      @Override
      public <T> T stream(TextFile.Reading<T> reader) {
        return TextFile.stream(file, reader);
      }
    };
  }
}
