package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Captures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuzzTest {
  /** Under minhop this has a credit loop, unless the faults leave it cut. */
  private static final String RING =
      """
      version: 1
      switches:
        s[1-3]: {ports: 4}
        s[4-6]: {ports: 4, enhanced_port0: false}
      hosts:
        h[1-2]: {}
      links:
        - h[1-2] -- s[1,6]:1
        - s[1-6]:2 -- s[2-6,1]:3
      sm: {m_key: 0x5ec2e7}
      """;

  @TempDir private Path folder;
  private Path fabric;
  private Path replay;

  @BeforeEach
  void writeFabric() throws IOException {
    fabric = Files.writeString(folder.resolve("ring.yaml"), RING);
    replay = folder.resolve("replay.yaml");
  }

  @Test
  void aSoundFabricLeavesNoFile() {
    assertThat(Weft.ok("fuzz", fabric, "--seeds", 10, "-o", replay))
        .isEqualTo("ring: 10 seeds, none failed\n");
    assertThat(replay).doesNotExist();
  }

  @Test
  void aFailureLeavesASmallPrivateFileThatReplaysIt() throws IOException {
    Weft fuzz = fuzzMinhop();
    assertThat(fuzz.status()).isEqualTo(1);
    assertThat(fuzz.out())
        .containsPattern("seed \\d+: no_credit_loop")
        .contains("shrinks to 0 faults")
        .doesNotContain("5ec2e7");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(replay)))
        .isEqualTo("rw-------");

    assertThat(replay).content().contains("m_key").doesNotContain("5ec2e7");
    Weft run = Weft.run("run", replay, "--json");
    assertThat(run.status()).isEqualTo(1);
    assertThat(fuzz.out())
        .contains(
            "=> no_credit_loop: "
                + Weft.json(run.out()).at("/expectations/failures/0/actual").asText());
  }

  @Test
  void neitherThreadsNorShardsChangeWhatIsFound() throws IOException {
    String whole = fuzzMinhop("--json", "--threads", 1).out();
    assertThat(whole).hasLineCount(1);
    List<JsonNode> failures = new ArrayList<>();
    int seeds = 0;
    for (String shard : List.of("1/2", "2/2")) {
      JsonNode report = Weft.json(fuzzMinhop("--json", "--threads", 3, "--shard", shard).out());
      report.get("failures").forEach(failures::add);
      seeds += report.get("seeds").asInt();
    }
    assertThat(seeds).isEqualTo(41);
    assertThat(Weft.json(whole).get("failures"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(failures);
  }

  @ParameterizedTest
  @CsvSource({
    "--seeds, 0",
    "--seeds, 10000001",
    "--seed, -1",
    "--seed, 9223372036854775807",
    "--shard, 0/4",
    "--shard, 5/4",
    "--shard, 2",
    "--threads, 0",
    "--routing, best",
    "-o, -"
  })
  void aBadFlagIsNamed(String flag, String value) {
    Weft result = Weft.run("fuzz", fabric, flag, value);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).startsWith("weft: " + flag + ": ");
  }

  @Test
  void noInputIsOverwritten(@TempDir Path other) throws IOException {
    Path map = Files.writeString(other.resolve("names"), "0x1 one\n");

    assertThat(Weft.run("fuzz", fabric, "-o", fabric).err()).contains("is also given as FABRIC");
    assertThat(Weft.run("fuzz", fabric, "--node-name-map", map, "-o", map).err())
        .contains("is also given as --node-name-map");
  }

  @ParameterizedTest
  @CsvSource({"mixed-lab.topo, 30", "qdr-fdr10.topo, 8"})
  void capturedFabricsSurviveTheFixedSeeds(String name, int seeds) {
    assertThat(Weft.ok("fuzz", Captures.file(name), "--seeds", seeds, "-o", replay))
        .endsWith(seeds + " seeds, none failed\n");
  }

  private Weft fuzzMinhop(Object... more) {
    return Weft.run(
        Stream.concat(
                Stream.of("fuzz", fabric, "--routing", "minhop", "--seeds", 41, "-o", replay),
                Stream.of(more))
            .toArray());
  }
}
