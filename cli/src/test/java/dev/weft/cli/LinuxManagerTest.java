package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Daemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Subnet managers in a guest, on the real libibumad and the kernel's ib_umad. */
class LinuxManagerTest {
  private static final String FABRIC =
"""
switches: {"leaf[1-2]": {ports: 40}}
hosts: {"node[01-60]": {}}
links: ["node[01-30] -- leaf1:[1-30]", "node[31-60] -- leaf2:[1-30]", "leaf1:[39-40] -- leaf2:[39-40]"]
""";

  @TempDir Path folder;

  @Test
  void ourManagerBringsUpAColdFabricServesTablesAndRepairsALink() throws IOException {
    try (ServedFabric fabric = cold()) {
      // Five times what one attempt waits, so the kernel must keep the request for the late answer.
      fabric.play("mad_delay: {port: \"leaf2:0\", attribute: SwitchInfo, by: 1s}");
      try (Daemon guest =
          Guest.on(fabric, "node01", folder, Guest.script("manager", Guest.weft().toArray()))
              .start()) {
        guest.await("subnet up");
        fabric.play("{within: 60s, expect: {reachable: true}}");

        // 62 records take 35 segments.
        assertThat(
                fabric
                    .tool("saquery", "-t", 20_000, "NR")
                    .env("SIM_HOST", "node60")
                    .run()
                    .outOrFail()
                    .lines()
                    .filter(line -> line.startsWith("NodeRecord")))
            .hasSize(62);

        fabric.play(
"""
link_down: "leaf1:40"
{within: 100s, expect: {reachable: true}}
""");
        guest.await("leaf1:40");
        guest.type("");
        assertThat(guest.awaitEnd()).as(guest.log()).isZero();
      }
      assertThat(fabric.run("smpquery", "-D", "portinfo", 0))
          .contains("LinkState:")
          .doesNotContain("IsSM\n");
    }
  }

  @Test
  void openSmBringsUpAColdFabric() throws IOException {
    String script =
        "! sminfo -t 100 && OSM_CACHE_DIR=. OSM_TMP_DIR=. opensm --once -f stdout && ibstat";
    try (ServedFabric fabric = cold()) {
      assertThat(Guest.on(fabric, "node01", folder, "sh", "-c", script).run().outOrFail())
          .contains("SUBNET UP", "State: Active");
      fabric.play("expect: {reachable: true}");
    }
  }

  private ServedFabric cold() throws IOException {
    return new ServedFabric(
        Files.writeString(folder.resolve("fabric.yaml"), FABRIC), folder, "--no-sm");
  }
}
