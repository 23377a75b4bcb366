package dev.weft.topology.output;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A failed write, with the name that the user gave its file. */
public final class WriteException extends IOException {
  private static final long serialVersionUID = 1;

  WriteException(String file, IOException cause) {
    super("cannot write " + file + ": " + reason(cause), cause);
  }

  /** A stream whose failures name its file. */
  static OutputStream naming(String file, OutputStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
          out.write(bytes, offset, length);
        } catch (IOException e) {
          throw new WriteException(file, e);
        }
      }
    };
  }

  /** The file in a file system's message would be the partial one. */
  private static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    } else if (cause instanceof NoSuchFileException) {
      return "its folder is not there";
    }
    return String.valueOf(
        cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage());
  }
}
