package dev.weft.management.mad.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Notice;
import dev.weft.testing.Command;
import dev.weft.testing.Peers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our records and codes, by the C compiler's account of OpenSM's headers. */
class RecordLayoutTest {
  @TempDir Path folder;

  @Test
  void everyComponentHasOpenSmsPlaceAndMaskBit() throws IOException {
    List<String> ours =
        Stream.of(
                describe(NodeRecord.TYPE, NodeRecord.INFO),
                describe(PortInfoRecord.TYPE, PortInfoRecord.INFO),
                describe(SwitchInfoRecord.TYPE, SwitchInfoRecord.INFO),
                describe(LinkRecord.TYPE),
                describe(LinearTableRecord.TYPE, LinearTableRecord.TABLE),
                describe(PartitionTableRecord.TYPE, PartitionTableRecord.TABLE),
                describe(SlToVlRecord.TYPE, SlToVlRecord.TABLE),
                describe(ArbitrationRecord.TYPE, ArbitrationRecord.TABLE),
                describe(GuidInfoRecord.TYPE, GuidInfoRecord.TABLE),
                describe(SmInfoRecord.TYPE, SmInfoRecord.INFO),
                describe(PathRecord.TYPE),
                describe(MultiPathRecord.TYPE),
                describe(McMemberRecord.TYPE),
                describe(MftRecord.TYPE, MftRecord.TABLE),
                describe(ServiceRecord.TYPE),
                describe(InformInfo.TYPE),
                describe(InformInfoRecord.TYPE),
                describeNotice())
            .flatMap(List::stream)
            .toList();
    try (InputStream source = getClass().getResourceAsStream("records.c")) {
      Files.copy(source, folder.resolve("records.c"));
    }
    Command.of(
            Peers.tool("cc"),
            "-I",
            Peers.header("infiniband"),
            "-I",
            Peers.header("infiniband").getParent(),
            "-o",
            "records",
            "records.c")
        .in(folder)
        .run()
        .outOrFail();
    assertThat(ours)
        .containsExactlyElementsOf(
            Command.of(folder.resolve("records")).run().outOrFail().lines().toList());
  }

  @Test
  void ratesHaveOpenSmsCodes() throws IOException {
    List<MatchResult> rates =
        Pattern.compile("#define IB_PATH_RECORD_RATE_(\\w+)_GBS\\s+(\\d+)")
            .matcher(Files.readString(Peers.header("infiniband/iba/ib_types.h")))
            .results()
            .toList();
    assertThat(rates)
        .hasSizeGreaterThan(20)
        .allSatisfy(
            rate ->
                assertThat(RateCodes.gbps(Integer.parseInt(rate.group(2))))
                    .hasValue(Double.parseDouble(rate.group(1).replace('_', '.'))));
  }

  /** Debian 12's OpenSM predates NDR. */
  @ParameterizedTest
  @CsvSource({
    "UD_MULTICAST, CAP_IS_UD_MCAST",
    "MULTI_PATH, CAP_IS_MULTIPATH",
    "CAPABILITY_MATCH, CAP_IS_PORT_INFO_CAPMASK_MATCH",
    "MULTICAST_TOP, CAP2_IS_MCAST_TOP",
    "WHOLE_PORT_INFO, CAP2_IS_FULL_PORTINFO_REC",
    "EXTENDED_SPEEDS, CAP2_IS_EXTENDED_SPEEDS",
    "CAPABILITY_2_MATCH, CAP2_IS_PORT_INFO_CAPMASK2_MATCH",
    "SEND_ONLY_FULL_MEMBER, CAP2_IS_SEND_ONLY_FULL_MEMBER",
    "WIDTH_2X, CAP2_IS_LINK_WIDTH_2X",
    "HDR, CAP2_IS_LINK_SPEED_HDR"
  })
  void capabilitiesHaveOpenSmsBits(SaCapability capability, String macro) throws IOException {
    Struct info = new Struct(Long.BYTES);
    capability.addTo(info);
    int bit =
        Integer.numberOfTrailingZeros(
            info.get(
                macro.startsWith("CAP2")
                    ? ClassPortInfo.CAPABILITIES_2
                    : ClassPortInfo.CAPABILITIES));
    assertThat(Files.readAllLines(Peers.header("infiniband/opensm/osm_base.h")))
        .anyMatch(
            line -> line.matches("#define OSM_" + macro + "_SUP\\w*\\s+\\(1 << " + bit + "\\)"));
  }

  private static List<String> describe(RecordType type, EmbeddedAttribute... parts) {
    List<String> lines = new ArrayList<>();
    lines.add("attribute " + type.attribute() + ", " + type.bytes() + " bytes");
    Stream.of(parts).forEach(part -> lines.add("embeds " + part.offset() + "+" + part.bytes()));
    type.components().stream()
        .filter(component -> !component.equals(PathRecord.PREFERENCE)) // OpenSM has no bit for it.
        .forEach(c -> lines.add(c.name() + " " + c.bit() + " " + c.bitOffset() + "+" + c.bits()));
    return lines;
  }

  private static List<String> describeNotice() {
    byte[] offsets = new byte[Notice.REPORT_BYTES];
    IntStream.range(0, offsets.length).forEach(i -> offsets[i] = (byte) i);
    Struct notice = new Struct(offsets, 0, offsets.length);
    return Stream.of(Notice.subjectGid(notice), Notice.issuerGid(notice))
        .map(gid -> "embeds " + gid.toByteArray()[0] + "+" + gid.length())
        .toList();
  }
}
