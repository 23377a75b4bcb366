package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.session.scenario.Verdict;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.workload.io.IoFigures;
import dev.weft.simulator.workload.io.IoLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IoTest {
  private static final String ONE_LUN = "targets: {port: array, luns: 1TiB}";

  @Test
  void largeSequentialReadsReachNineTenthsOfThePayloadRate() {
    // A 4x EDR link carries 100 Gb/s, and a packet of 4,096 bytes has 26 more around it.
    assertThat(load(ONE_LUN, "", "size: 1MiB, count: 200").gbps())
        .isBetween(0.9 * 100 * 4096 / 4122, 100.0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "max_sect=1",
        "max_sect=1024",
        "max_sect=8192,cmd_sg_entries=1",
        "max_sect=8192,cmd_sg_entries=255",
        "max_sect=8192,cmd_sg_entries=2,allow_ext_sg=1,sg_tablesize=64",
        "max_it_iu_size=64",
        "ch_count=4"
      })
  void dataSurvivesEveryWayOfCuttingItUp(String options) {
    IoFigures figures =
        load(
            ONE_LUN,
            options,
            "size: 1100.5KiB, span: 4MiB, count: 8, depth: 3, pattern: random, verify: true");
    assertThat(figures.problems()).isEmpty();
    assertThat(figures.writes()).isPositive();
    assertThat(figures.verified())
        .isPositive()
        .isGreaterThan(figures.reads() - figures.unverified());
  }

  /**
   * Each command takes a millisecond, so a thousand a second get through for each that may be
   * outstanding.
   */
  @ParameterizedTest
  @CsvSource({
    "128, ch_count=1, 32,",
    "33, queue_size=32, 32,",
    "5, ch_count=1, 4, queue_depth",
    "5, ch_count=2, 8, queue_depth",
    "128, max_cmd_per_lun=3, 3, max_cmd_per_lun",
    "128, target_can_queue=4, 4, target_can_queue",
    "128, queue_size=6, 6, queue_size"
  })
  void theTightestLimitSetsTheRateAndIsReported(
      int queueDepth, String options, int outstanding, String key) {
    IoFigures figures =
        load(
            "targets: {port: array, luns: 1GiB, service_time: 1ms, queue_depth: "
                + queueDepth
                + "}",
            options,
            "depth: 32, count: 384");
    assertThat(figures.iops()).isBetween(outstanding * 980L, outstanding * 1000L);
    assertThat(figures.limits())
        .extracting(limit -> limit.key() + " " + limit.allowed())
        .isEqualTo(key == null ? List.of() : List.of(key + " " + outstanding));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1GiB                           |                | depth: 100                  | depth 100 is cut: a disk takes 62 commands at a time; raise queue_size in the mapping
      1GiB                           | queue_size=100 | depth: 100                  |
      [1GiB, 1GiB, 1GiB, 1GiB, 1GiB] |                | depth: 16                   | depth 16 is cut: a connection takes 62 commands at a time; raise queue_size in the mapping
      1GiB                           | max_sect=4     | depth: 1                    | each I/O is split into commands of 2.05 kB; raise max_sect in the mapping
      1MiB                           |                | span: 2MiB, pattern: random | span is cut to 1.05 MB; raise the volume's size
      64KiB                          |                | span: 2MiB                  | span is cut to 65.5 kB; raise the volume's size
      1MiB                           |                | span: 2MiB                  |
      1GiB                           |                | verify: true, pattern: random | verify uses only a volume's first 64MiB; raise span
      1GiB                           |                | verify: true, pattern: random, span: 64MiB |
      """)
  void whatCutsALoadIsReported(String luns, String options, String load, String text) {
    assertThat(
            load(
                    "targets: {port: array, luns: " + luns + "}",
                    options == null ? "" : options,
                    load + ", count: 100")
                .limits())
        .extracting(IoLimit::text)
        .isEqualTo(text == null ? List.of() : List.of(text));
  }

  @Test
  void onlyTheStampsInAnImageAreVerified(@TempDir Path folder) throws IOException {
    byte[] content = new byte[64 << 10];
    new Random(1).nextBytes(content);
    Path image = Files.write(folder.resolve("v.img"), content);
    String section = "volumes: {v: {file: " + image + "}}, targets: {port: array, luns: v}";
    String readAll = "reads: 100%, count: 16, verify: true";

    IoFigures unknown = load(section, "", readAll);
    load(section, "", "reads: 0%, count: 4, verify: true");
    IoFigures stamped = load(section, "", readAll);
    content = Files.readAllBytes(image);
    content[700] ^= 1;
    System.arraycopy(content, 0, content, 8192, 512);
    Files.write(image, content);
    IoFigures damaged = load(section, "", readAll);

    assertThat(List.of(unknown, stamped, damaged))
        .extracting(
            IoFigures::verified, IoFigures::unverified, IoFigures::corrupt, IoFigures::isCompleted)
        .containsExactly(
            tuple(0L, 16L, 0L, false), tuple(4L, 12L, 0L, true), tuple(4L, 12L, 2L, false));
    assertThat(unknown.failure()).get().asString().contains("nothing was verified");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      targets: {port: array, luns: 1GiB, max_transfer: 64KiB}                       | size: 128KiB | invalid field in CDB
      volumes: {v: {size: 1GiB, read_only: true}}, targets: {port: array, luns: v}  | reads: 0%    | a write failed: data protect: write protected
      volumes: {v: {size: 1GiB, block_size: 4096}}, targets: {port: array, luns: v} | size: 512    | not whole blocks of 4096
      volumes: {v: 1GiB}, targets: {port: array, luns: 1GiB}                        | volume: v    | the host has no disk for it
      targets: {port: array, luns: []}                                              | depth: 1     | client has no disk
      """)
  void aLoadThatCannotWorkSaysWhy(String section, String load, String words) {
    IoFigures figures = load(section, "", load + ", count: 10");
    assertThat(figures.isCompleted()).isFalse();
    assertThat(figures.problems()).singleElement().asString().contains(words);
  }

  @Test
  void roundRobinAddsThePathsUp() {
    Rig.passing(
        Storage.file(
            ONE_LUN + ", mapping: one-to-one, multipath: round-robin",
            "{srp_connect: client}",
            "{io: {from: client, size: 1MiB, count: 100}}",
            "{at: 1s, expect: {io: io, throughput: '> 180Gb/s'}}"));
  }

  @Test
  void blocksBeyondTwoTebibytesAreAddressed() {
    assertThat(
            load(
                    "targets: {port: array, luns: 900TiB}",
                    "",
                    "pattern: random, reads: 50%, count: 100")
                .ios())
        .isEqualTo(100);
  }

  @Test
  void aFileKeepsItsSizeAndWhatWasNotWritten(@TempDir Path folder) throws IOException {
    byte[] before = new byte[64 << 10];
    Arrays.fill(before, (byte) 7);
    Path image = Files.write(folder.resolve("v.img"), before);

    IoFigures figures =
        load(
            "volumes: {v: {file: " + image + "}}, targets: {port: array, luns: v}",
            "",
            "reads: 0%, count: 2, verify: true");

    byte[] after = Files.readAllBytes(image);
    assertThat(figures.verified()).isEqualTo(2);
    assertThat(figures.corrupt()).isZero();
    assertThat(Arrays.mismatch(before, after)).isZero();
    assertThat(Arrays.copyOfRange(after, 8192, after.length))
        .isEqualTo(Arrays.copyOfRange(before, 8192, before.length));
  }

  @Test
  void aMediumThatLosesDataIsFoundOut() {
    Rig rig =
        Rig.play(
            Storage.file(
                "volumes: {v: 1GiB}, targets: {port: array, luns: v}",
                Storage.add(""),
                "{io: {from: client, reads: 0%, count: 1, verify: true}}",
                "{at: 1s, expect: {invariants: writes_intact}}",
                "{at: 3s, expect: {invariants: writes_intact}}",
                "{io: {name: again, from: client, reads: 100%, count: 1, verify: true}}"),
            testbed ->
                testbed.after(
                    2_000_000_000L,
                    () ->
                        assertThatNoException()
                            .isThrownBy(
                                () ->
                                    testbed
                                        .srpTargets()
                                        .unit("v")
                                        .medium()
                                        .write(512, MemoryRegion.blank(512)))));
    assertThat(rig.ending().failures())
        .extracting(Verdict::actual)
        .containsExactly("v: sector 1 has lost an acknowledged write, and holds zeros");
    assertThat(rig.ending().io()).extracting(IoFigures::corrupt).containsExactly(0L, 1L);
  }

  private static IoFigures load(String section, String options, String load) {
    return Rig.play(
            Storage.file(section, Storage.add(options), "{io: {from: client, " + load + "}}"))
        .ending()
        .io()
        .get(0);
  }
}
