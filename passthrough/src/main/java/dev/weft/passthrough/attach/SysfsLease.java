package dev.weft.passthrough.attach;

import dev.weft.passthrough.EnvironmentException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** The root of a host's sysfs tree, which the server keeps up to date until this is closed. */
public record SysfsLease(Path root, Closeable holder) implements Closeable {
  /** The variable by which a program finds the root. */
  public static final String VARIABLE = "WEFT_SYSFS";

  static EnvironmentException unwritable(String cause) {
    return new EnvironmentException(
        "cannot write the files of " + VARIABLE + ": " + cause,
        "Set XDG_RUNTIME_DIR to a folder of yours with free space");
  }

  @Override
  public void close() throws IOException {
    holder.close();
  }
}
