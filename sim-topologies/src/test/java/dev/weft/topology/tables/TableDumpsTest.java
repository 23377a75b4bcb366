package dev.weft.topology.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.PlainFiles;
import dev.weft.topology.Topology;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableDumpsTest {
  private static final Topology FABRIC =
      PlainFiles.parse(
              """
      switches:
        left: {ports: 4, guid: 0xa0, lid: 1}
        right: {ports: 4, guid: 0xb0, lid: 2}
      hosts:
        n1: {guid: 0xc0, lid: 3}
        n2: {guid: 0xd0, lid: 10, lmc: 1}
      links: [n1 -- left:1, n2 -- right:1, left:2 -- right:3]
      """,
              "fabric",
              Set.of())
          .topology();

  private static final Map<Long, String> TABLES =
      Map.of(0xa0L, "0 2 1 x*6 2*2", 0xb0L, "3 0 3 x*6 1*2");

  private static final String IBROUTE =
      """
      Unicast lids [0x0-0xb] of switch Lid 1 guid 0x00000000000000a0 (left):
        Lid  Out   Destination
             Port     Info
      0x0001 000 : (Switch portguid 0x00000000000000a0: 'left')
      0x0002 002 : (Switch portguid 0x00000000000000b0: 'right')
      0x0003 001 : (Channel Adapter portguid 0x00000000000000c1: 'n1 mlx5_0')
      0x000a 002 : (Channel Adapter portguid 0x00000000000000d1: 'n2 mlx5_0')
      0x000b 002 : (path #2 out of 2: portguid 0x00000000000000d1)
      5 valid lids dumped
      Unicast lids [0x0-0xb] of switch DR path slid 0; dlid 0; 0,1,2 guid 0x00000000000000b0 (right):
      0x0001 003
      0x0002 000
      0x0003 003 : (unknown node and type)
      0x0004 255 : (illegal port)
      0x000a 001
      0x000b 001
      6 lids dumped
      """;

  private static final String LFTS =
      IBROUTE
          .replace("0x0-0xb", "0-11")
          .replace(" : (", " # ")
          .replaceAll("\\d (valid )?lids dumped", "11 lids dumped");

  private static final String FDBS =
      fdbs("dump_ucast_routes: Switch 0x00000000000000a0", 0, 2, 1, -1, -1, -1, -1, -1, -1, 2, 2)
          + fdbs(
              "osm_ucast_mgr_dump_ucast_routes: Switch 0x00000000000000b0\nPLFT_NUM: 0",
              3,
              0,
              3,
              -1,
              -1,
              -1,
              -1,
              -1,
              -1,
              1,
              1);

  @TempDir private Path folder;
  private final List<String> warnings = new ArrayList<>();

  static Stream<String> formats() {
    return Stream.of(IBROUTE, LFTS, FDBS);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void eachFormatGivesTheTables(String text) throws IOException {
    assertThat(read(text)).isEqualTo(TABLES);
    assertThat(read(text.replace('\n', '\r'))).isEqualTo(TABLES);
    assertThat(read("\uFEFF" + text.replace("\n", " \r\n\r\n"))).isEqualTo(TABLES);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aTerminalOrAParallelShellChangesNothing(String text) throws IOException {
    String prefixed = text.replaceAll("(?m)^", "login1: ");
    Path wide = Files.writeString(folder.resolve("wide"), text, StandardCharsets.UTF_16);

    assertThat(read(text.replaceAll("0x00|00[123]|lids", "\033[01;31m\033[K$0\033[m")))
        .isEqualTo(TABLES);
    assertThat(read(prefixed)).isEqualTo(TABLES);
    assertThat(asText(TableDumps.read(wide, FABRIC, warnings::add))).isEqualTo(TABLES);
    assertThat(warnings).isEmpty();
    assertThatThrownBy(() -> read(prefixed + prefixed.replace("login1", "login2")))
        .hasMessageContaining("several hosts");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aCutOffDumpIsRefusedOrHasLostNothing(String whole) throws IOException {
    for (int length = 0; length < whole.length(); length++) {
      try {
        assertThat(read(whole.substring(0, length))).as("cut at %d", length).isEqualTo(TABLES);
      } catch (InputException refusal) {
        assertThat(refusal).hasMessageFindingMatch("cut off|no tables");
      }
    }
  }

  @Test
  void aPortWithThePermissiveLidOwnsNoEntry() throws IOException {
    Topology fabric =
        PlainFiles.parse(
                "{switches: {s: {ports: 2, guid: 0xa0, lid: 1}}, hosts: {n: {lid: 0xffff}}, links: n -- s}",
                "fabric",
                Set.of())
            .topology();
    Path dump =
        Files.writeString(
            folder.resolve("opensm.fdbs"), fdbs("dump_ucast_routes: Switch 0x00000000000000a0", 0));

    assertThat(asText(TableDumps.read(dump, fabric, warnings::add))).isEqualTo(Map.of(0xa0L, "0"));
  }

  @Test
  void aFolderMayHoldOtherFilesAndRepeats() throws IOException {
    Files.writeString(folder.resolve("opensm.fdbs"), FDBS);
    Files.writeString(
        folder.resolve("opensm.mcfdbs"),
        "Switch 0x00000000000000a0\nLID    : Out Port(s)\n0xC000 : 0x001 0x002\n");
    Files.write(folder.resolve("core"), new byte[100_000]);
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("lfts.gz")))) {
      out.write(LFTS.getBytes(StandardCharsets.UTF_8));
    }
    assertThat(asText(TableDumps.read(folder, FABRIC, warnings::add))).isEqualTo(TABLES);
    Files.writeString(folder.resolve("stale"), FDBS.replace("0x0002 : 002", "0x0002 : 003"));
    assertThatThrownBy(() -> TableDumps.read(folder, FABRIC, warnings::add))
        .hasMessageContainingAll("left already has a table", "differs at LID 2");
  }

  @Test
  void anErrorInPlaceOfTheTrailerIsWarnedOf() throws IOException {
    assertThat(
            read(IBROUTE.replace("5 valid lids dumped", "ibroute: iberror: failed: dump tables")))
        .isEqualTo(TABLES);
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("the tool failed while it listed the table of left");
  }

  @Test
  void routesOfTheSiteThatLeadNowhereAreNoMismatch() throws IOException {
    assertThat(
            read(IBROUTE.replace("0x0004 255", "0x0004 003").replace("0x0001 003", "0x0001 004")))
        .containsEntry(0xb0L, "4 0 3 x*6 1*2");
    assertThat(warnings)
        .satisfiesExactly(
            stale -> assertThat(stale).contains(":14: no port of the fabric has LID 4"),
            uncabled ->
                assertThat(uncabled)
                    .contains(":11: right sends LID 1 to port 4, which has no cable"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a0 (left) | a8 (left) | :1: the tables do not belong to this fabric: it has no switch 0x00000000000000a8
      Lid 1 guid | Lid 7 guid | left has LID 7 here, but 1 in the fabric
      00c1: | 00e1: | LID 3 is that of 0x00000000000000e1 here, but of n1/mlx5_0:1
      0x0003 001 | 0x0005 001 | n1/mlx5_0:1 has LID 5 here, but 3 in the fabric
      0x0001 003 | 0x0001 005 | there is no port 5 on right
      0x0001 003 | 0x0001 001 | right sends LID 1 to port 1, which is n2/mlx5_0:1, but that LID is left:0
      5 valid | 6 valid | should have 6 entries, but has 5
      [0x0- | [0x2- | only a part of a table
      0x0002 000 | 0x0002 0o0 | :12: this entry is damaged
      """)
  void theMismatchIsNamed(String sound, String wrong, String message) {
    assertThatThrownBy(() -> read(IBROUTE.replace(sound, wrong)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Property(seed = "1", tries = 500)
  void runsReadBack(
      @ForAll @Size(min = 1, max = 30) List<@IntRange(min = 251, max = 255) Integer> ports) {
    byte[] table = SiteTables.emptyTable(ports.size());
    IntStream.range(0, ports.size()).forEach(i -> table[i + 1] = ports.get(i).byteValue());
    List<Integer> back = new ArrayList<>(PortRuns.read(PortRuns.write(table), Location.of("f")));
    back.addAll(Collections.nCopies(ports.size() - back.size(), 255));
    assertThat(back).isEqualTo(ports);
  }

  @ParameterizedTest
  @ValueSource(strings = {"255", "4-2", "x-3", "1*0", "1*", "1,2", "99999999999", "1*49151 1"})
  void badRunsAreRefused(String text) {
    assertThatThrownBy(() -> PortRuns.read(text, Location.of("f")))
        .isInstanceOf(InputException.class);
  }

  private Map<Long, String> read(String text) throws IOException {
    return asText(
        TableDumps.read(Files.writeString(folder.resolve("dump"), text), FABRIC, warnings::add));
  }

  private static Map<Long, String> asText(SiteTables tables) {
    return tables.bySwitch().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> PortRuns.write(entry.getValue())));
  }

  private static String fdbs(String heading, int... ports) {
    return IntStream.range(0, ports.length)
        .mapToObj(
            i ->
                "0x%04X : %s\n"
                    .formatted(
                        i + 1,
                        ports[i] < 0 ? "UNREACHABLE" : "%03d  : 01   : yes".formatted(ports[i])))
        .collect(Collectors.joining("", heading + "\nLID    : Port : Hops : Optimal\n", "\n"));
  }
}
