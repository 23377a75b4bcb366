package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PingAndIoReportTest {
  private static final String FABRIC =
      """
      switches: {sw: {ports: 4}}
      hosts: {"h[1-2]": {}}
      links: ["h[1-2] -- sw:[1-2]"]
      ipoib: {hosts: "h[1-2]", address: 10.0.0.1/24}
      srp: {targets: {port: h2, luns: 1GiB}}
      scenario:
      """;

  @TempDir private Path folder;

  @Test
  void everyPingIsReportedAndALostOneFailsTheRun() throws IOException {
    Path file =
        write(
            """
            - {at: 1s, ping: {from: h1, to: h2, count: 2}}
            - {at: 3s, ping: {from: h1, to: h2, count: 3}}
            - {at: 3.5s, link_down: h2, for: 2s}
            """);
    Weft run = Weft.run("run", file);
    JsonNode pings = Weft.json(Weft.run("run", file, "--json").out()).get("pings");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            "Ping     h2: 2 of 2 answered\n",
            "Ping     h2: 1 of 3 answered, 2 LOST",
            "unanswered  for up to 5 s",
            "cause       10.0.0.2 was down");
    assertThat(pings.findValuesAsText("sent")).containsExactly("2", "3");
    assertThat(pings.findValuesAsText("answered")).containsExactly("2", "1");
    assertThat(pings.findValuesAsText("lost")).containsExactly("0", "2");
    assertThat(pings.findValuesAsText("longest_wait_ns")).containsExactly("0", "5000000000");
    assertThat(pings.at("/1/rtt_ns/max").asLong()).isBetween(1L, 100_000L);
  }

  @Test
  void aCutDepthAndAVerificationOfNothingAreReported() throws IOException {
    Path file =
        write(
            """
            - srp_connect: h1
            - io: {from: h1, depth: 90, count: 100, reads: 100%, verify: true}
            """);
    Weft run = Weft.run("run", file);
    JsonNode load = Weft.json(Weft.run("run", file, "--json").out()).at("/io/0");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            "verified    NOTHING; 100 reads of unknown data",
            "limit       depth 90 is cut: a disk takes 62 commands at a time; raise queue_size");
    assertThat(load.get("verified").asInt()).isZero();
    assertThat(load.get("unverified").asInt()).isEqualTo(100);
    assertThat(load.at("/limits/0/key").asText()).isEqualTo("queue_size");
    assertThat(load.at("/limits/0/allowed").asInt()).isEqualTo(62);
  }

  private Path write(String steps) throws IOException {
    return Files.writeString(folder.resolve("fabric.yaml"), FABRIC + steps);
  }
}
