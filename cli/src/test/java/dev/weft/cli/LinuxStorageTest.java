package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Linux's SRP initiator, target and multipath, with ours at the other end. */
class LinuxStorageTest {
  @TempDir Path folder;

  @Test
  void linuxKeepsAFileSystemOnTheExampleAndPingsThroughAManagersFailover() throws IOException {
    Path image = Guest.blankImage(folder.resolve("data.img"), 64 << 20);
    Path file =
        write(
            Files.readString(Weft.example("linux-host.yaml"))
                .replace("data: 256MiB", "data: {file: data.img}"));
    String target = Weft.ok("srp", "list", "-c", file).strip();
    try (ServedFabric fabric = new ServedFabric(file, folder);
        Daemon guest =
            Guest.on(fabric, "client", folder, Guest.script("file-system", target)).start()) {
      guest.await("waiting: to lose the manager");
      fabric.play("stop_sm: client");
      guest.type("");
      assertThat(guest.awaitEnd()).as(guest.log()).isZero();
      fabric.play("expect: {master: peer}");
    }

    Command.of(Peers.tool("e2fsck"), "-fn", image).run().outOrFail();
    assertThat(
            Command.of(
                    "sh",
                    "-c",
                    "\"$0\" -R 'cat random' \"$1\" | md5sum",
                    Peers.tool("debugfs"),
                    image)
                .run()
                .outOrFail())
        .isEqualTo(Files.readString(folder.resolve("checksum")));
    String pings = Files.readString(folder.resolve("pings"));
    assertThat(pings).doesNotContain("wrong data", "DUP", "countermeasures");
    List<Double> milliseconds =
        Pattern.compile("time=([\\d.]+) ms")
            .matcher(pings)
            .results()
            .map(time -> Double.valueOf(time.group(1)))
            .toList();
    // With a timestamp that is not its own, ping would show decades.
    assertThat(milliseconds).hasSizeGreaterThan(20).allMatch(time -> time > 0 && time < 60_000);
  }

  @Test
  void aDiskShowsUnderBothPortsOfItsAdapterAndHasOnePath() throws IOException {
    Path file =
        write(Files.readString(Weft.example("srp-port-mapping.yaml")).split("scenario:")[0]);
    String target =
        Weft.ok("srp", "list", "-c", file, "-C", "mlx5_0", "-P", 2)
            .lines()
            .findFirst()
            .orElseThrow();
    Object[] script =
        Guest.script(
            "port-mapping", Stream.concat(Stream.of(target), Guest.weft().stream()).toArray());

    String out =
        Guest.exec(folder, Stream.concat(Stream.of(file, "--"), Stream.of(script)).toArray())
            .run()
            .outOrFail();

    assertThat(out)
        .containsPattern("under port 1: host0/.*/block/sd[ab]\n")
        .containsPattern("under port 2: host0/.*/block/sd[ab]\n");
    JsonNode disks = Weft.json(Files.readString(folder.resolve("paths.json"))).get("disks");
    assertThat(disks.findValuesAsText("disk")).containsExactlyInAnyOrder("sda", "sdb");
    assertThat(disks.findValuesAsText("local_port")).containsOnly("mlx5_0:2");
    long[] before = numbers("before");
    long[] after = numbers("after");
    assertThat(4 * (after[0] - before[0])).isLessThan(100_000);
    assertThat(4 * (after[1] - before[1])).isBetween(32L << 20, 33L << 20);
  }

  @Test
  void multipathdKeepsWritesGoingThroughAPulledCableAndAControllersFailover() throws IOException {
    Path image = Guest.blankImage(folder.resolve("db.img"), 128 << 20);
    Path file =
        write(
"""
switches: {twig: {ports: 8}}
hosts: {admin: {}, linux: {hcas: {mlx5_0: {ports: 2}}}, "ctrl[1-2]": {}}
links: ["admin,ctrl[1-2] -- twig:[1-3]", "linux/mlx5_0:[1-2] -- twig:[4-5]"]
srp:
  volumes: {db: {file: db.img, owner: a}}
  targets: [{port: "ctrl[1-2]", luns: [db]}]
  arrays: {box: {controllers: {a: ctrl1, b: ctrl2}, non_owner: standby}}
""");
    Map<String, String> targets = new HashMap<>();
    Weft.json(Weft.ok("srp", "list", "--json", file))
        .get("targets")
        .forEach(
            each ->
                targets.put(
                    each.get("target_port").asText().substring(0, 5),
                    each.get("add_target").asText() + ",tl_retry_count=2"));
    Path peers = Peers.kernel().getParent();
    try (ServedFabric fabric = new ServedFabric(file, folder);
        Daemon guest =
            Guest.on(
                    fabric,
                    "linux",
                    folder,
                    Guest.script("multipath", peers, targets.get("ctrl1"), targets.get("ctrl2")))
                .start()) {
      guest.await("waiting: for the cable");
      fabric.play("link_down: \"twig:4\"");
      guest.type("");
      guest.await("waiting: for the failover");
      fabric.play("controller_failover: a");
      guest.type("");
      assertThat(guest.awaitEnd()).as(guest.log()).isZero();
    }

    Path written = folder.resolve("written");
    assertThat(Files.size(written)).isGreaterThan(8 << 16);
    assertThat(Files.mismatch(written, image)).isEqualTo(Files.size(written));
  }

  @Test
  void ourInitiatorPassesVerifiedIoOnLinuxsTarget() throws IOException {
    Path image = Guest.blankImage(folder.resolve("linux.img"), 16 << 20);
    Path file =
        write(
"""
switches: {twig: {ports: 8}}
hosts: {client: {guid: 0x00aa000000000010}, linux: {}}
links: ["client,linux -- twig"]
srp: {}
""");
    try (ServedFabric fabric = new ServedFabric(file, folder);
        Daemon guest =
            Guest.on(fabric, "linux", folder, Guest.script("target", "00aa:0000:0000:0011"))
                .start()) {
      guest.await("waiting: for the initiator");
      fabric.play(
"""
srp_connect: client
{within: 60s, expect: {disks: 1, from: client}}
io: {name: small, from: client, pattern: random, count: 300, span: 1MiB, verify: true}
{within: 60s, expect: {io: small, completed: true, corrupt: 0, verified: "> 50"}}
io: {name: large, from: client, size: 1MiB, count: 16, span: 8MiB, depth: 4, verify: true}
{within: 60s, expect: {io: large, completed: true, corrupt: 0, verified: "> 0"}}
srp_disconnect: client
""");
      guest.type("");
      assertThat(guest.awaitEnd()).as(guest.log()).isZero();
    }
    assertThat(Files.mismatch(image, Guest.blankImage(folder.resolve("blank.img"), 16 << 20)))
        .isNotNegative();
  }

  private Path write(String fabric) throws IOException {
    return Files.writeString(folder.resolve("fabric.yaml"), fabric);
  }

  private long[] numbers(String file) throws IOException {
    return Stream.of(Files.readString(folder.resolve(file)).strip().split(" "))
        .mapToLong(Long::parseLong)
        .toArray();
  }
}
