package dev.weft.passthrough.umad;

import dev.weft.passthrough.EnvironmentException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.IntSupplier;
import jnr.ffi.LibraryLoader;
import jnr.ffi.Memory;
import jnr.ffi.Pointer;

/**
 * The native code under a port.
 *
 * @param errno what the calling thread's last native call left there
 */
record NativeLibraries(Libibumad umad, Libc libc, IntSupplier errno) {
  private static final String VARIABLE = "WEFT_UMAD_LIBRARY";
  private static final String STOCK = "libibumad.so.3";

  static NativeLibraries load() {
    String chosen = Objects.requireNonNullElse(System.getenv(VARIABLE), "");
    String name = chosen.isEmpty() ? STOCK : chosen;
    try {
      // A path must be absolute, or it is taken for a name to search for.
      String file = name.contains("/") ? Path.of(name).toAbsolutePath().toString() : name;
      Libibumad umad = LibraryLoader.create(Libibumad.class).failImmediately().load(file);
      umad.umad_init();
      // From the process's own scope and not from libc by name, so that a preloaded one counts.
      Libc libc = LibraryLoader.create(Libc.class).searchDefault().failImmediately().load();
      return new NativeLibraries(
          umad, libc, () -> jnr.ffi.Runtime.getSystemRuntime().getLastError());
    } catch (LinkageError e) {
      String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new EnvironmentException(
          "cannot load " + name + ": " + cause,
          chosen.isEmpty()
              ? "Install rdma-core (on Debian: apt install libibumad3), or name a library in "
                  + VARIABLE
              : "Correct " + VARIABLE + ", or unset it to use " + STOCK);
    }
  }

  /** Zeroed native memory, which is freed when it is no longer referenced. */
  static Pointer allocate(int bytes) {
    return Memory.allocateDirect(jnr.ffi.Runtime.getSystemRuntime(), bytes, true);
  }
}
