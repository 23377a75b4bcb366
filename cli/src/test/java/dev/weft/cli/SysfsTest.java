package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.passthrough.attach.SysfsLease;
import dev.weft.testing.Command;
import dev.weft.testing.Daemon;
import dev.weft.testing.Peers;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files that {@code WEFT_SYSFS} names. */
class SysfsTest {
  private static final String FABRIC =
      """
      switches: {twig: {ports: 8}}
      hosts: {alder: {}, birch: {hcas: {mlx5_0: {guid: 0x00aa000000000020, ports: 2}, mlx5_1: {firmware: 20.39.2048, psid: MT_0000000223}}}}
      links:
        - alder -- twig:1
        - birch/mlx5_0:1 -- twig:2
        - birch/mlx5_1 -- twig:3
      sm: [{host: alder}]
      counters: [{port: "birch/mlx5_0:1", SymbolErrorCounter: 70000, PortRcvData: 5000000000}]
      """;

  @TempDir private Path runtime;
  @TempDir private Path folder;

  @Test
  void execStartsItsCommandWithTheWholeTreeAndRemovesIt() throws IOException {
    String script = "cd \"$WEFT_SYSFS/class/infiniband\" && grep -r . *";
    List<String> files =
        Command.of(
                Weft.process("exec", "--on", "birch", fabric(), "--", "sh", "-c", script).toArray())
            .env("XDG_RUNTIME_DIR", runtime)
            .run()
            .outOrFail()
            .lines()
            .toList();
    assertThat(files)
        .contains(
            "mlx5_0/node_guid:00aa:0000:0000:0020",
            "mlx5_0/node_type:1: CA",
            "mlx5_0/hca_type:MT4123",
            "mlx5_1/node_desc:birch mlx5_1",
            "mlx5_0/fw_ver:0.0.0000",
            "mlx5_0/board_id:simulated",
            "mlx5_1/fw_ver:20.39.2048",
            "mlx5_1/board_id:MT_0000000223",
            "mlx5_0/ports/1/state:4: ACTIVE",
            "mlx5_0/ports/1/phys_state:5: LinkUp",
            "mlx5_0/ports/1/rate:200 Gb/sec (4X HDR)",
            "mlx5_0/ports/1/sm_lid:0x1",
            "mlx5_0/ports/1/gids/0:fe80:0000:0000:0000:00aa:0000:0000:0021",
            "mlx5_0/ports/1/gids/7:0000:0000:0000:0000:0000:0000:0000:0000",
            "mlx5_0/ports/1/pkeys/0:0xffff",
            "mlx5_0/ports/1/pkeys/127:0x0000",
            "mlx5_0/ports/1/counters/symbol_error:65535",
            "mlx5_0/ports/2/state:1: DOWN",
            "mlx5_0/ports/2/phys_state:2: Polling",
            "mlx5_0/ports/2/rate:2.5 Gb/sec (1X SDR)",
            "mlx5_0/ports/2/lid:0x0");
    assertThat(files)
        .anyMatch(line -> line.matches("mlx5_0/ports/1/counters/port_rcv_data:5\\d{9}"));
    assertThat(runtime).isEmptyDirectory();
  }

  @Test
  void programsOnOneHostShareATreeThatGoesWithTheLastOfThem() throws Exception {
    try (ServedFabric fabric = new ServedFabric(fabric(), folder);
        SysfsLease other = fabric.join("twig")) {
      assertThat(other.root().resolve("class/infiniband/twig/ports/0/state"))
          .hasContent("4: ACTIVE");
      SysfsLease first = fabric.join("birch");
      try (SysfsLease second = fabric.join("birch/mlx5_1")) {
        assertThat(second.root()).isEqualTo(first.root());
        first.close();
        fabric.play("link_down: twig:3");
        Path state = second.root().resolve("class/infiniband/mlx5_1/ports/1/state");
        await(() -> Files.readString(state).equals("1: DOWN\n"));
      }
      await(() -> !Files.exists(first.root()));
      assertThat(other.root()).exists();
    }
  }

  @Test
  void nodeExporterShowsCountersRisingAndALinkGoingDown() throws Exception {
    String address = freeLoopbackAddress();
    String script =
        "exec \"$0\" --path.sysfs=\"$WEFT_SYSFS\" --web.listen-address=$1 --collector.disable-defaults --collector.infiniband";
    Path exporter = Peers.tool("prometheus-node-exporter");
    try (ServedFabric fabric = new ServedFabric(fabric(), folder);
        Daemon exec =
            Command.of(
                    Weft.process(
                            "exec",
                            "--name",
                            fabric.name(),
                            "--on",
                            "birch",
                            "--",
                            "sh",
                            "-c",
                            script,
                            exporter,
                            address)
                        .toArray())
                .start()) {
      try {
        exec.await("TLS is disabled");
        assertThat(metric(address, "state_id")).isEqualTo(4);
        assertThat(metric(address, "rate_bytes_per_second")).isEqualTo(25e9);
        double sent = metric(address, "port_data_transmitted_bytes_total");
        fabric.tool("sminfo").env("SIM_HOST", "birch/mlx5_1").run().outOrFail();
        await(() -> metric(address, "port_data_transmitted_bytes_total") > sent);
        fabric.play("link_down: twig:3");
        await(() -> metric(address, "state_id") == 1 && metric(address, "link_downed_total") == 1);
      } finally {
        // exec passes this on, so that the exporter ends too.
        exec.terminate();
      }
    }
  }

  private Path fabric() throws IOException {
    return Files.writeString(folder.resolve("fabric.yaml"), FABRIC);
  }

  private static String freeLoopbackAddress() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      return "127.0.0.1:" + socket.getLocalPort();
    }
  }

  private static double metric(String address, String name) throws IOException {
    String key = "node_infiniband_" + name + "{device=\"mlx5_1\",port=\"1\"} ";
    try (InputStream in =
        new URL("http://" + address + "/metrics").openConnection(Proxy.NO_PROXY).getInputStream()) {
      String page = new String(in.readAllBytes(), UTF_8);
      assertThat(page).contains(key);
      return Double.parseDouble(page.substring(page.indexOf(key) + key.length()).split("\n")[0]);
    }
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plusSeconds(60);
    while (!condition.call()) {
      assertThat(Instant.now()).isBefore(deadline);
      Thread.sleep(50);
    }
  }
}
