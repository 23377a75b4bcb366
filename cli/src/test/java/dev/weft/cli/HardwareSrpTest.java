package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.passthrough.attach.AttachLibrary;
import dev.weft.testing.Command;
import dev.weft.testing.Peers;
import dev.weft.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The srp commands with --hardware: MADs go through the passthrough port, and logins to a mock
 * sysfs.
 */
class HardwareSrpTest {
  private static List<String> targets;

  @TempDir Path folder;
  private MockSysfs sysfs;
  private ServedFabric fabric;

  @BeforeAll
  static void discover() {
    targets = Weft.ok("srp", "list", "-c", SrpTest.EXAMPLE).lines().toList();
  }

  @BeforeEach
  void boot() throws IOException {
    sysfs = new MockSysfs(folder.resolve("sys"));
    fabric = new ServedFabric(SrpTest.EXAMPLE, folder);
  }

  @AfterEach
  void stop() throws IOException {
    fabric.close();
  }

  @Test
  void aMappingIsOnlyPrintedUntilItIsApplied() throws IOException {
    Path site =
        Files.writeString(
            folder.resolve("site.yaml"),
            "version: 1\nsrp: {mapping: {paths: one-to-one, from: [initiator/mlx5_0, mlx5_1, other/mlx5_9], max_sect: 4096}}");
    sysfs.connect("mlx5_0", 1, targets.get(0), "sdb");

    assertThat(srp("connect", site).outOrFail())
        .contains(
            targets.get(1)
                + ",max_sect=4096 > "
                + sysfs.root
                + "/class/infiniband_srp/srp-mlx5_0-2/add_target")
        .doesNotContain(targets.get(0));
    assertThat(written()).containsOnly("");

    assertThat(SrpTest.results(srp("connect", "--apply", "--json", site).outOrFail()))
        .containsExactly("exists", "connected", "connected", "connected");
    assertThat(written())
        .containsExactly(
            "",
            targets.get(1) + ",max_sect=4096\n",
            targets.get(2) + ",max_sect=4096\n",
            targets.get(3) + ",max_sect=4096\n");
  }

  @Test
  void aStringGoesToTheChosenPortUnlessItIsADuplicateThere() throws IOException {
    sysfs.connect("mlx5_1", 1, targets.get(0), "sdb");

    Command.Result duplicate = srp("connect", "--apply", "-C", "mlx5_1", targets.get(0));
    srp("connect", "--apply", "-C", "mlx5_1", "-P", 2, targets.get(0) + "\n" + targets.get(1))
        .outOrFail();

    assertThat(duplicate.err()).contains("already connected");
    assertThat(duplicate.status()).isEqualTo(1);
    assertThat(written())
        .containsExactly("", "", "", targets.get(0) + "\n" + targets.get(1) + "\n");
  }

  @Test
  void aSmallTargetsLimitIsPassedOnIfTheKernelUsesImmediateData() throws IOException {
    Path small =
        Files.writeString(
            folder.resolve("small.yaml"),
            """
        switches: {s: {ports: 4}}
        hosts: {client: {}, array: {}}
        links: ["client,array -- s"]
        srp: {mapping: all, targets: [{port: array, luns: [1GiB], max_request: 4164}]}
        """);
    fabric.close();
    fabric = new ServedFabric(small, folder);
    String line = Weft.ok("srp", "list", "-c", small);
    assertThat(line).endsWith(",max_it_iu_size=4164\n");
    Path parameters = Files.createDirectories(sysfs.root.resolve("module/ib_srp/parameters"));
    Files.writeString(parameters.resolve("max_imm_data"), "8192\n");
    Files.writeString(parameters.resolve("use_imm_data"), "N\n");
    assertThat(srp("list", "-c").outOrFail()).isEqualTo(line.replace(",max_it_iu_size=4164", ""));
    Files.writeString(parameters.resolve("use_imm_data"), "Y\n");
    srp("connect", "--apply", small).outOrFail();
    assertThat(sysfs.written("mlx5_0", 1)).isEqualTo(line);
  }

  @Test
  void aMissingModuleIsTheEnvironmentsFault() throws IOException {
    Files.delete(sysfs.root.resolve("class/infiniband_srp/srp-mlx5_0-1"));

    Command.Result result = srp("connect", "--apply", targets.get(0));

    assertThat(result.err()).contains("modprobe ib_srp");
    assertThat(result.status()).isEqualTo(3);
  }

  @Test
  void aDiskThatShowsUnderBothPortsHasOnePath() throws IOException {
    sysfs.connect("mlx5_0", 2, targets.get(1), "sdb", "sdc");
    Path byAddress = sysfs.connect("mlx5_1", 1, targets.get(2), "sdd");
    Files.delete(byAddress.resolve("dgid"));
    Files.delete(byAddress.resolve("orig_dgid"));
    for (int port = 1; port <= 2; port++) {
      assertThat(
              sysfs.root.resolve(
                  "class/infiniband_srp/srp-mlx5_0-"
                      + port
                      + "/device/host1/target1:0:0/1:0:0:0/block/sdb"))
          .exists();
    }

    JsonNode disks = Weft.json(srp("paths", "--json").outOrFail()).get("disks");

    assertThat(disks)
        .extracting(
            disk ->
                Stream.of("disk", "local_port", "lun", "bytes")
                    .map(key -> disk.get(key).asText())
                    .collect(Collectors.joining(" ")))
        .containsExactly(
            "sdb mlx5_0:2 0 1048576", "sdc mlx5_0:2 1 1048576", "sdd mlx5_1:1 0 1048576");
    assertThat(targets.get(1)).contains("dgid=" + disks.get(0).get("dgid").asText());
    assertThat(srp("paths", "-C", "mlx5_0", "-P", 1).outOrFail())
        .isEqualTo("There is no SRP disk.\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mlx5_0", "mlx5_0 mlx5_1"})
  void portsWithoutQp0FindTargetsAndKnowTheirHost(String virtual) throws IOException {
    Path library = folder.resolve("libvirtual.so");
    Command.of(
            Peers.tool("cc"),
            "-shared",
            "-fPIC",
            "-o",
            library,
            Project.ROOT.resolve("cli/src/test/c/virtual.c"),
            "-Wl,--no-as-needed",
            AttachLibrary.find().file())
        .run()
        .outOrFail();
    Path site =
        Files.writeString(
            folder.resolve("site.yaml"),
            "version: 1\nsrp: {mapping: {paths: one-to-one, from: [initiator/mlx5_0, initiator/mlx5_1]}}");
    if (virtual.contains("mlx5_1")) {
      Path device = Files.createDirectories(sysfs.root.resolve("class/infiniband/mlx5_0"));
      Files.writeString(device.resolve("node_desc"), "initiator mlx5_0\n");
    }

    for (Command command :
        List.of(command("list", "-c", "-C", "mlx5_0"), command("connect", site))) {
      assertThat(
              command.env("WEFT_UMAD_LIBRARY", library).env("VIRTUAL", virtual).run().outOrFail())
          .contains(targets);
    }
  }

  private Command.Result srp(String action, Object... arguments) {
    return command(action, arguments).run();
  }

  private Command command(String action, Object... arguments) {
    return fabric
        .weft(Stream.concat(Stream.of("srp", action, "--hardware"), Stream.of(arguments)).toArray())
        .env("SYSFS_PATH", sysfs.root);
  }

  private List<String> written() throws IOException {
    return List.of(
        sysfs.written("mlx5_0", 1),
        sysfs.written("mlx5_0", 2),
        sysfs.written("mlx5_1", 1),
        sysfs.written("mlx5_1", 2));
  }
}
