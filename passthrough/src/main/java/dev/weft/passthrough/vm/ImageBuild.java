package dev.weft.passthrough.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.passthrough.EnvironmentException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * Builds the driver and the agent, indexes the kernel's modules, and packs the initramfs. Nothing
 * is loaded into this machine's kernel.
 */
final class ImageBuild {
  static final String INITRAMFS = "initramfs";

  static final List<String> SOURCES =
      List.of(
          "module/Kbuild",
          "module/protocol.h",
          "module/weft.h",
          "module/cq.c",
          "module/device.c",
          "module/link.c",
          "module/mr.c",
          "module/qp.c",
          "module/wr.c",
          "guest/agent.c",
          "guest/init",
          "guest/setup");

  /** These, and what they need, are loaded at boot. The guest loads any other on demand. */
  private static final List<String> BOOT_MODULES =
      List.of(
          "virtio_pci",
          "virtio_console",
          "9pnet_virtio",
          "9p",
          "overlay",
          "ib_umad",
          "ib_ipoib",
          "ib_srp",
          "sd_mod",
          "scsi_dh_alua");

  /** It would need pahole. */
  private static final String NO_TYPE_INFORMATION = "CONFIG_DEBUG_INFO_BTF_MODULES=";

  private static final int LINES_SHOWN = 12;

  private final LinuxKernel kernel;
  private final GuestTools tools;
  private final Path destination;

  ImageBuild(LinuxKernel kernel, GuestTools tools, Path destination) {
    this.kernel = kernel;
    this.tools = tools;
    this.destination = destination;
  }

  static byte[] source(String name) throws IOException {
    return IOUtils.toByteArray(requireNonNull(ImageBuild.class.getResource("linux/" + name)));
  }

  /**
   * The destination appears whole or not at all. Of several builds at once, the first to end wins.
   */
  void run() throws IOException {
    Path cache = requireNonNull(destination.getParent());
    Path result;
    try {
      result = Files.createTempDirectory(Files.createDirectories(cache), "partial");
    } catch (IOException e) {
      throw new EnvironmentException(
          "cannot write to " + cache, "Set XDG_CACHE_HOME to a folder of yours");
    }
    // Kbuild takes no path with a space in it, and the cache's may have one.
    Path work = Files.createTempDirectory("weft-build");
    try {
      compile(work);
      indexModules(result);
      pack(work, result);
      Files.move(result, destination, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (!Files.isDirectory(destination)) {
        throw e;
      }
    } finally {
      FileUtils.deleteQuietly(work.toFile());
      FileUtils.deleteQuietly(result.toFile());
    }
  }

  private void compile(Path work) throws IOException {
    for (String name : SOURCES) {
      Files.createDirectories(work.resolve(name).getParent());
      Files.write(work.resolve(name), source(name));
    }
    execute(
        work,
        tools.make(),
        "-s",
        "-j" + Runtime.getRuntime().availableProcessors(),
        "-C",
        kernel.headers(),
        "-f",
        kernel.makefile(),
        "M=" + work.resolve("module"),
        NO_TYPE_INFORMATION,
        "modules");
    execute(
        work,
        tools.compiler(),
        "-std=c11",
        "-D_GNU_SOURCE",
        "-O2",
        "-pthread",
        "-o",
        "guest/agent",
        "guest/agent.c",
        "-lutil");
  }

  /** Unpacked packages have no index, and may not be ours to write to. */
  private void indexModules(Path result) throws IOException {
    Path tree = Files.createDirectories(result.resolve("lib/modules").resolve(kernel.release()));
    for (String part :
        List.of("kernel", "modules.order", "modules.builtin", "modules.builtin.modinfo")) {
      Files.createSymbolicLink(tree.resolve(part), kernel.modules().resolve(part));
    }
    // So that make -C /lib/modules/RELEASE/build works in the guest, with unpacked headers too.
    Files.writeString(
        Files.createDirectory(tree.resolve("build")).resolve("Makefile"),
"""
modules clean:
\t$(MAKE) -C %s -f %s %s $@
"""
            .formatted(kernel.headers(), kernel.makefile(), NO_TYPE_INFORMATION));
    execute(result, tools.depmod(), "-C", "/dev/null", "-b", result, kernel.release());
  }

  private void pack(Path work, Path result) throws IOException {
    Path root = work.resolve("root");
    Path bin = Files.createDirectories(root.resolve("weft/bin"));
    install(tools.busybox(), bin.resolve("busybox"));
    for (String applet :
        execute(work, tools.busybox(), "--list")
            .lines()
            .filter(name -> !name.equals("busybox"))
            .toList()) {
      Files.createSymbolicLink(
          bin.resolve(applet), applet.equals("modprobe") ? tools.modprobe() : Path.of("busybox"));
    }
    install(work.resolve("guest/init"), root.resolve("init"));
    for (String program : List.of("agent", "setup")) {
      install(work.resolve("guest").resolve(program), root.resolve("weft").resolve(program));
    }
    Files.createSymbolicLink(
        Files.createDirectory(root.resolve("weft/modules")).resolve(kernel.release()),
        destination.resolve("lib/modules").resolve(kernel.release()));

    List<Path> modules = bootModules(result);
    modules.add(work.resolve("module/ib_weft.ko"));
    Path folder = Files.createDirectory(root.resolve("modules"));
    for (int i = 0; i < modules.size(); i++) {
      Files.copy(
          modules.get(i), folder.resolve("%03d-%s".formatted(i, modules.get(i).getFileName())));
    }
    execute(
        root,
        tools.busybox(),
        "sh",
        "-c",
        "\"$0\" find . | \"$0\" cpio -o -H newc -R 0:0 >\"$1\"",
        tools.busybox(),
        result.resolve(INITRAMFS));
  }

  private List<Path> bootModules(Path result) throws IOException {
    Object[] words =
        Stream.concat(
                Stream.of(
                    tools.modprobe(),
                    "-C",
                    "/dev/null",
                    "-d",
                    result,
                    "-S",
                    kernel.release(),
                    "--show-depends",
                    "-a"),
                BOOT_MODULES.stream())
            .toArray();
    return execute(result, words)
        .lines()
        .filter(line -> line.startsWith("insmod "))
        .map(line -> Path.of(line.substring("insmod ".length()).strip()))
        .distinct()
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static void install(Path from, Path to) throws IOException {
    Files.write(to, Files.readAllBytes(from));
    Files.setPosixFilePermissions(to, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private String execute(Path folder, Object... words) throws IOException {
    Process process =
        new ProcessBuilder(Stream.of(words).map(String::valueOf).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new EnvironmentException(
          "cannot build a guest with Linux "
              + kernel.release()
              + ". "
              + words[0]
              + " said: "
              + output.lines().limit(LINES_SHOWN).collect(Collectors.joining(" | ")),
          "The build needs the compiler that the kernel was built with, and libelf (on Debian: apt install gcc libc6-dev make libelf1)");
    }
    return output;
  }
}
