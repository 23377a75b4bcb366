package dev.weft.passthrough.vm;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The programs of this machine that build and run a guest. */
record GuestTools(
    Path qemu, Path setpriv, Path busybox, Path modprobe, Path depmod, Path make, Path compiler) {
  /** A user's PATH often lacks these. */
  static final String SYSTEM_PATH = "/usr/local/sbin:/usr/sbin:/sbin";

  /** Adds the Debian package of each program that is missing to {@code lacking}. */
  static GuestTools find(String path, Set<String> lacking) {
    List<Path> folders =
        Stream.of((path + ":" + SYSTEM_PATH).split(":", -1))
            .map(folder -> Path.of(folder).toAbsolutePath())
            .toList();
    BiFunction<String, String, Path> program =
        (name, debianPackage) ->
            folders.stream()
                .map(folder -> folder.resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .filter(file -> !name.equals("busybox") || isStatic(file))
                .findFirst()
                .orElseGet(
                    () -> {
                      lacking.add(debianPackage);
                      return Path.of(name);
                    });
    return new GuestTools(
        program.apply("qemu-system-x86_64", "qemu-system-x86"),
        program.apply("setpriv", "util-linux"),
        program.apply("busybox", "busybox-static"),
        program.apply("modprobe", "kmod"),
        program.apply("depmod", "kmod"),
        program.apply("make", "make"),
        program.apply("cc", "gcc libc6-dev"));
  }

  /** An initramfs has no C library. A program that needs one names its loader near its start. */
  private static boolean isStatic(Path program) {
    try (InputStream in = Files.newInputStream(program)) {
      String start = new String(in.readNBytes(4096), StandardCharsets.ISO_8859_1);
      return start.startsWith("\177ELF") && !start.contains("/ld-");
    } catch (IOException unreadable) {
      return false;
    }
  }
}
