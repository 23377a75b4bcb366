package dev.weft.passthrough.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinuxKernelTest {
  @TempDir Path root;

  @Test
  void theNewestKernelWithHeadersIsChosen() throws IOException {
    for (String release :
        List.of(
            "6.1.0-9-amd64",
            "6.12.9+deb12-amd64",
            "6.12.10+deb12-amd64",
            "6.9.0-1-amd64",
            "6.13.0-amd64")) {
      Path modules = root.resolve("lib/modules/" + release);
      Files.createDirectories(modules.resolve("kernel/drivers/infiniband"));
      Files.createSymbolicLink(modules.resolve("build"), Path.of("/usr/src/headers-" + release));
      Files.createFile(Files.createDirectories(root.resolve("boot")).resolve("vmlinuz-" + release));
      if (!release.startsWith("6.13")) {
        Files.createFile(
            Files.createDirectories(root.resolve("usr/src/headers-" + release))
                .resolve("Module.symvers"));
      }
    }

    assertThat(LinuxKernel.newestUnder(root))
        .map(LinuxKernel::release)
        .contains("6.12.10+deb12-amd64");
  }

  @Test
  void everySourceOfAGuestIsInTheList() throws IOException {
    Path sources = Project.ROOT.resolve("passthrough/src/main/linux");
    try (Stream<Path> files = Files.walk(sources)) {
      assertThat(
              files.filter(Files::isRegularFile).map(file -> sources.relativize(file).toString()))
          .containsExactlyInAnyOrderElementsOf(ImageBuild.SOURCES);
    }
  }

  @Test
  void srptGetsAServiceIdThatLinuxAllowsAndARealGuidStays() {
    assertThat(Qemu.kernelArguments(0x0204_0b49_7ff5_7b00L))
        .endsWith("srpt_service_guid=0x00040b497ff57b00");
    assertThat(Qemu.kernelArguments(0xb8ce_f603_00a1_b2c0L))
        .endsWith("srpt_service_guid=0xb8cef60300a1b2c0");
  }
}
