package dev.weft.cli.console;

import dev.weft.passthrough.process.Posix;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Standard input for a process that may be a background job. A terminal stops such a job when it
 * reads, unless the job ignores SIGTTIN. The read then fails, and is repeated until {@code fg}.
 */
public final class BackgroundInput extends FilterInputStream {
  private static final Duration PAUSE = Duration.ofMillis(250);

  public BackgroundInput() {
    super(new FileInputStream(FileDescriptor.in));
    // The launcher sets this if standard input is a terminal.
    if (Boolean.getBoolean("weft.typed")) {
      try {
        Posix.ignoreSigttin();
      } catch (LinkageError noNativeCalls) {
        // A job in the background then stops at its first read, until it is given the terminal.
      }
    }
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    while (true) {
      try {
        return in.read(bytes, offset, length);
      } catch (IOException inBackground) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }
}
