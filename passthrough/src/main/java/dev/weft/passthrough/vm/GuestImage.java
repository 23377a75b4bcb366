package dev.weft.passthrough.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.passthrough.EnvironmentException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/** What a guest boots from. It is built once for each kernel, and kept in the user's cache. */
public final class GuestImage {
  final LinuxKernel kernel;
  final GuestTools tools;
  private final Path folder;

  private GuestImage(LinuxKernel kernel, GuestTools tools, Path folder) {
    this.kernel = kernel;
    this.tools = tools;
    this.folder = folder;
  }

  /**
   * Finds what a guest needs, or says all that is missing. {@code onBuild} hears of a build before
   * it begins.
   */
  public static GuestImage prepare(Map<String, String> environment, Consumer<String> onBuild)
      throws IOException {
    if (!System.getProperty("os.arch").equals("amd64")) {
      throw new EnvironmentException(
          "a guest runs this machine's programs, and weft boots only x86-64 guests",
          "Use exec without --vm");
    }
    Set<String> lacking = new LinkedHashSet<>();
    GuestTools tools = GuestTools.find(environment.getOrDefault("PATH", ""), lacking);
    LinuxKernel kernel = findKernel(environment.getOrDefault(LinuxKernel.VARIABLE, ""), lacking);
    if (!Files.isReadable(kernel.image())) {
      throw new EnvironmentException(
          kernel.image() + " is not readable",
          "Make it so, or unpack the kernel's packages into a folder and name that in "
              + LinuxKernel.VARIABLE);
    }
    Path folder = cache(environment).resolve(kernel.release() + "-" + fingerprint(kernel, tools));
    if (!Files.isDirectory(folder)) {
      onBuild.accept(
          "building the driver for Linux " + kernel.release() + "; later guests skip this");
      new ImageBuild(kernel, tools, folder).run();
    }
    return new GuestImage(kernel, tools, folder);
  }

  Path initramfs() {
    return folder.resolve(ImageBuild.INITRAMFS);
  }

  private static LinuxKernel findKernel(String unpacked, Set<String> lacking) throws IOException {
    Optional<LinuxKernel> kernel =
        LinuxKernel.newestUnder(
            Path.of(unpacked.isEmpty() ? "/" : unpacked).toAbsolutePath().normalize());
    if (kernel.isEmpty() && !unpacked.isEmpty()) {
      throw new EnvironmentException(
          LinuxKernel.VARIABLE
              + " is "
              + unpacked
              + ", which has no kernel with its modules and headers",
          "Unpack linux-image-ABI-amd64, linux-headers-ABI-amd64, linux-headers-ABI-common and linux-kbuild-VERSION into it, with dpkg-deb -x"
              + (lacking.isEmpty() ? "" : ", and install " + String.join(" ", lacking)));
    }
    if (kernel.isEmpty()) {
      lacking.add("linux-image-amd64 linux-headers-amd64");
    }
    if (!lacking.isEmpty()) {
      throw new EnvironmentException(
          "this machine lacks what a Linux guest needs",
          "On Debian: apt install "
              + String.join(" ", lacking)
              + (kernel.isEmpty()
                  ? ". The kernel's packages may instead be unpacked into the folder that "
                      + LinuxKernel.VARIABLE
                      + " names"
                  : ""));
    }
    return kernel.orElseThrow();
  }

  private static Path cache(Map<String, String> environment) {
    String xdg = environment.getOrDefault("XDG_CACHE_HOME", "");
    return (xdg.startsWith("/")
            ? Path.of(xdg)
            : Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".cache"))
        .toAbsolutePath()
        .resolve("weft/linux");
  }

  /** Changes with anything that goes into the image. */
  private static String fingerprint(LinuxKernel kernel, GuestTools tools) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    all.writeBytes(
        IOUtils.toByteArray(requireNonNull(ImageBuild.class.getResource("ImageBuild.class"))));
    for (String source : ImageBuild.SOURCES) {
      all.writeBytes(ImageBuild.source(source));
    }
    for (Path file : List.of(kernel.image(), tools.busybox(), tools.modprobe())) {
      all.writeBytes(
          (file + " " + Files.size(file) + " " + Files.getLastModifiedTime(file)).getBytes(UTF_8));
    }
    return UUID.nameUUIDFromBytes(all.toByteArray()).toString();
  }
}
