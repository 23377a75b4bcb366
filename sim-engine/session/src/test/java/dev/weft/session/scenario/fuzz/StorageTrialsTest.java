package dev.weft.session.scenario.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.event.Progress;
import dev.weft.session.scenario.script.Rig;
import dev.weft.topology.file.YamlWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTrialsTest {
  /** The first path is far slower than its timers, so a write that is given up there lands late. */
  private static final String FABRIC =
      """
      switches: {s1: {ports: 8}, s2: {ports: 8, enhanced_port0: false}}
      hosts: {"h[1-4]": {hcas: {mlx5_0: {ports: 2}}}}
      links: ["h[1-4]/mlx5_0:1 -- s1:[1-4]", "h[1-4]/mlx5_0:2 -- s2:[1-4]", "s1:5 -- s2:5"]
      srp:
        volumes: {data: %s}
        targets:
          - {port: "h3:1", luns: data, service_time: 1.5s}
          - {port: "h3:2", luns: data}
          - {port: h4, luns: data, queue_depth: 4}
        polling_interval: 50ms
        fast_io_fail_tmo: 10ms
        reconnect_delay: 3s
        dev_loss_tmo: 40s
      """;

  @Test
  void acknowledgedWritesSurviveTheFixedSeeds() throws IOException {
    assertThat(
            new FuzzCampaign(target("1GiB"), 1, 40, Optional.empty(), 2)
                .run(seed -> Files.createTempFile("replay", ".yaml"), Progress.NONE, warning -> {})
                .failures())
        .isEmpty();
  }

  @Test
  void soTheyDoWhileControllersFailOver() throws IOException {
    String arrays = "  arrays: {box: {controllers: {a: h3, b: h4}, non_owner: standby}}\n";
    assertThat(
            new FuzzCampaign(
                    FuzzTarget.of(Rig.spec(FABRIC.formatted("{size: 1GiB, owner: a}") + arrays)),
                    1,
                    15,
                    Optional.empty(),
                    2)
                .run(seed -> Files.createTempFile("replay", ".yaml"), Progress.NONE, warning -> {})
                .failures())
        .isEmpty();
  }

  @Test
  void trialsVerifyDataAndLeaveAVolumesFileAlone(@TempDir Path folder) throws IOException {
    Path image = Files.write(folder.resolve("data.img"), new byte[1 << 20]);
    StringBuilder replay = new StringBuilder();
    YamlWriter.write(FuzzTrial.of(target("{file: " + image + "}"), 2).spec().file(), replay);

    assertThat(Rig.passing(replay.toString()).ending().io())
        .anyMatch(load -> load.writes() > 0 && load.verified() > 0);
    assertThat(image).hasBinaryContent(new byte[1 << 20]);
  }

  private static FuzzTarget target(String volume) {
    return FuzzTarget.of(Rig.spec(FABRIC.formatted(volume)));
  }
}
