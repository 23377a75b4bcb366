package dev.weft.passthrough.process;

import dev.weft.passthrough.umad.Libc;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Pointer;
import jnr.ffi.types.intptr_t;
import org.jspecify.annotations.Nullable;

/**
 * The calls on processes and terminals that Java lacks. The first use loads libc through jnr-ffi,
 * which is slow, so a command that starts and ends normally never uses this class.
 */
public final class Posix {
  /** Public only so that jnr-ffi can implement it. */
  @SuppressWarnings("checkstyle:MethodName")
  public interface Calls extends Libc {
    int kill(int pid, int signal);

    @intptr_t
    long signal(int signal, @intptr_t long handler);

    int getpgrp();

    int tcgetpgrp(int fd);

    int posix_spawnp(
        int[] pid,
        String file,
        @Nullable Pointer actions,
        @Nullable Pointer attributes,
        String[] arguments,
        String[] environment);

    String strerror(int errno);
  }

  private static final int SIGKILL = 9;
  private static final int SIGTTIN = 21;
  private static final long SIG_IGN = 1;

  static final Calls LIBC =
      LibraryLoader.create(Calls.class).searchDefault().failImmediately().load();

  private Posix() {}

  /** Makes a background job's read of its terminal fail, instead of stopping the job. */
  public static void ignoreSigttin() {
    LIBC.signal(SIGTTIN, SIG_IGN);
  }

  public static boolean isInForeground() {
    int terminal = LIBC.open("/dev/tty", Libc.O_NONBLOCK | Libc.O_CLOEXEC);
    boolean isOurs = LIBC.tcgetpgrp(terminal) == LIBC.getpgrp();
    LIBC.close(terminal);
    return isOurs;
  }

  /** Why a command failed to start, as an errno or 0. Java hides it, so this tries again. */
  static int startError(ProcessBuilder command) {
    String[] words = command.command().toArray(String[]::new);
    String[] environment =
        command.environment().entrySet().stream().map(Object::toString).toArray(String[]::new);
    int[] pid = new int[1];
    int errno = LIBC.posix_spawnp(pid, words[0], null, null, words, environment);
    if (errno == 0) {
      LIBC.kill(pid[0], SIGKILL);
    }
    return errno;
  }
}
