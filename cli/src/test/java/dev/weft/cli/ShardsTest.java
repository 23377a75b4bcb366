package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsTest {
  /** Under minhop this has a credit loop, so seeds of a fuzz fail. */
  private static final String RING =
      """
      name: "r\\u00efng \\e"
      switches:
        s[1-6]: {ports: 4}
      hosts:
        h[1-2]: {}
      links:
        - h[1-2] -- s[1,6]:1
        - s[1-6]:2 -- s[2-6,1]:3
      sm: {routing: minhop}
      """;

  @TempDir Path folder;
  private Path fabric;

  @BeforeEach
  void writeFabric() throws IOException {
    fabric = Files.writeString(folder.resolve("ring.yaml"), RING);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 20})
  void whatIfMergesToTheBytesOfOneRun(int count) throws IOException {
    assertMergesToTheWhole(count, 0, "what-if", fabric);
  }

  @Test
  void fuzzMergesToTheBytesOfOneRun() throws IOException {
    assertMergesToTheWhole(
        3, 1, "fuzz", fabric, "--seeds", 12, "-o", folder.resolve("replay.yaml"));
  }

  @Test
  void reportsMayBeJoinedOrLaidOutAgain() throws IOException {
    String pretty = Weft.json(Files.readString(shard("2/2", "what-if", fabric))).toPrettyString();
    Path all =
        Files.writeString(
            folder.resolve("all"),
            "\uFEFF"
                + Files.readString(shard("1/2", "what-if", fabric))
                + pretty.replace("\n", "\r\n"));

    assertThat(Weft.ok("what-if", "--merge", all)).isEqualTo(Weft.ok("what-if", fabric));
  }

  @Test
  void missingAndRepeatedShardsAreNamed() throws IOException {
    Path second = shard("2/6", "what-if", fabric);
    Path copy = Files.copy(second, folder.resolve("copy.json"));

    assertRefused(
        "shard 2/6 is in both %s:1 and %s:1; of 6 shards, these are missing: 1,3-5"
            .formatted(second, copy),
        second,
        shard("6/6", "what-if", fabric),
        copy);
  }

  @Test
  void shardsOfOtherStudiesAreRefused() throws IOException {
    Path first = shard("1/2", "what-if", fabric);
    Path recabled =
        Files.writeString(folder.resolve("other.yaml"), RING.replace("s[1,6]:1", "s[1,5]:1"));

    assertRefused("another study", first, shard("2/2", "what-if", recabled));
    assertRefused("another study", first, shard("2/2", "what-if", fabric, "--each", "link"));
    assertRefused("another study", first, shard("2/2", "what-if", fabric, "--routing", "updn"));
    assertRefused("shard 2/3 does not go with shard 1/2", first, shard("2/3", "what-if", fabric));
    Path fuzzed = shard("2/2", "fuzz", fabric, "--seeds", 1);
    assertRefused("a shard of 'fuzz', not of what-if", first, fuzzed);
    assertThat(
            Weft.run("fuzz", "--merge", fuzzed, shard("3/3", "fuzz", fabric, "--seeds", 2))
                .status())
        .isEqualTo(2);
    assertThat(
            Weft.run(
                    "fuzz",
                    "--merge",
                    fuzzed,
                    shard("2/2", "fuzz", fabric, "--seeds", 1, "--seed", 2))
                .err())
        .contains("another study");
  }

  @Test
  void whatIsNoWholeShardIsRefused() throws IOException {
    String report = Files.readString(shard("1/1", "what-if", fabric));
    Path file = folder.resolve("bad.json");
    for (int length = 1; length < report.length() - 1; length += 37) {
      assertRefused(
          "bad.json:1: this is not a whole report",
          Files.writeString(file, report.substring(0, length)));
    }
    assertRefused("not a whole report", Files.writeString(file, "[".repeat(100_000)));
    assertRefused("has no 'shard'", Files.writeString(file, Weft.ok("what-if", fabric, "--json")));
    assertRefused(
        "'lnk' is not one of", Files.writeString(file, report.replace("\"link\"", "\"lnk\"")));
    assertRefused("no flag but --json", file, "--each", "link");
  }

  @Test
  void theJobScriptRunsEachTaskOfAnArray() throws IOException {
    assertThat(task(1, 1, 2).run().status()).isZero();
    assertThat(task(0, 0, 1).run().err()).contains("Use --array=1-N");
    assertThat(task(2, 2, 2).env("SHARDS", 2).env("WEFT", "/nonexistent").run().status())
        .isEqualTo(127);
    assertThat(folder.resolve("weft-77/2.json")).doesNotExist();
    assertThat(
            task(2, 2, 2)
                .env("SHARDS", 2)
                .env("SLURM_ARRAY_JOB_ID", 78)
                .env("RESULTS", "weft-77")
                .run()
                .status())
        .isZero();

    Weft merged =
        Weft.run(
            "fuzz", "--merge", folder.resolve("weft-77/1.json"), folder.resolve("weft-77/2.json"));
    assertThat(merged.status()).isEqualTo(1);
    assertThat(merged.out()).contains("4 seeds");
    assertThat(folder.resolve(merged.out().replaceAll("(?s).*weft run ", "").strip())).exists();
  }

  /** The variables that sbatch gives a task of {@code --array=MIN-MAX}. */
  private Command task(int id, int min, int max) throws IOException {
    Path weft = folder.resolve("weft");
    Files.writeString(
        weft,
        Weft.process().stream()
            .map(word -> "'" + word + "'")
            .collect(Collectors.joining(" ", "#!/bin/sh\nexec ", " \"$@\"\n")));
    assertThat(weft.toFile().setExecutable(true)).isTrue();
    return Command.of(Weft.example("job-array.sh"), "fuzz", fabric, "--seeds", 4)
        .in(folder)
        .env("WEFT", weft)
        .env("SLURM_ARRAY_JOB_ID", 77)
        .env("SLURM_ARRAY_TASK_ID", id)
        .env("SLURM_ARRAY_TASK_MIN", min)
        .env("SLURM_ARRAY_TASK_MAX", max)
        .env("SLURM_ARRAY_TASK_COUNT", max - min + 1);
  }

  private void assertMergesToTheWhole(int count, int status, Object... study) throws IOException {
    Object[] merge = {study[0], "--merge"};
    for (int number = count; number > 0; number--) {
      merge = with(merge, shard(number + "/" + count, study));
    }
    assertThat(Weft.run(merge))
        .isEqualTo(Weft.run(study))
        .extracting(Weft::status)
        .isEqualTo(status);
    assertThat(Weft.run(with(merge, "--json"))).isEqualTo(Weft.run(with(study, "--json")));
  }

  private static void assertRefused(String cause, Object... files) {
    Weft result = Weft.run(with(new Object[] {"what-if", "--merge"}, files));
    assertThat(result.err()).contains(cause);
    assertThat(result.status()).isEqualTo(2);
  }

  private Path shard(String share, Object... study) throws IOException {
    return Files.writeString(
        Files.createTempFile(folder, "shard", ".json"),
        Weft.run(with(study, "--shard", share, "--json")).out());
  }

  private static Object[] with(Object[] words, Object... more) {
    return Stream.concat(Stream.of(words), Stream.of(more)).toArray();
  }
}
