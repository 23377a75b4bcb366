package dev.weft.simulator.host.scsi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.testing.Command;
import dev.weft.testing.Peers;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Located;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DeviceServerTest {
  private static final long BLOCKS = 1L << 33;

  private final DeviceServer server =
      new DeviceServer(
          new TreeMap<>(
              Map.of(
                  3,
                  new LogicalUnit(
                      new Volume("vol1", new Geometry(BLOCKS, 512), false, Optional.empty()),
                      new SparseMedium(new SparseMedium.Room(16 << 10))))),
          new PortId(0x1122_3344_5566_7788L, 0x0002_C903_0000_00A0L),
          1 << 20,
          Optional.empty());

  @Test
  void sgInqDecodesTheStandardData() {
    assertThat(decoded(3, Cdb.inquiry(255), "sg_inq"))
        .contains(
            "PQual=0  PDT=0",
            "[SPC-3]",
            "MultiP=1",
            "CmdQue=1",
            "length=36",
            "Peripheral device type: disk",
            "Vendor identification: WEFT",
            "Product identification: Simulated disk",
            "Product revision level: 0001");
    assertThat(decoded(0, Cdb.inquiry(255), "sg_inq")).contains("PQual=3  PDT=31");
  }

  @Test
  void sgInqDecodesThePages() {
    assertThat(decoded(3, Cdb.inquiry(0x00, 255), "sg_inq", "--page=0x00"))
        .contains("Unit serial number", "Device identification");
    assertThat(decoded(3, Cdb.inquiry(0x80, 255), "sg_inq", "--page=0x80"))
        .contains("Unit serial number: vol1");
    assertThat(decoded(3, Cdb.inquiry(0xB0, 255), "sg_vpd"))
        .contains("Maximum transfer length: 2048 blocks");
    assertThat(decoded(3, Cdb.inquiry(0xB1, 255), "sg_vpd")).contains("Non-rotating medium");
    assertThat(decoded(3, Cdb.inquiry(0x83, 255), "sg_inq", "--page=0x83"))
        .containsSubsequence(
            "Addressed logical unit",
            "NAA 3, Locally assigned",
            "0x" + Inquiry.unitName(data(3, Cdb.inquiry(0x83, 255))).orElseThrow(),
            "SCSI RDMA Protocol",
            "Target port",
            "EUI-64 based 16 byte",
            "0x1122334455667788");
  }

  @ParameterizedTest
  @MethodSource("senses")
  void sgDecodeSenseAgreesWithOurWords(Sense sense) {
    assertThat(run(sense.toBytes(), "sg_decode_sense", "--file=-").toLowerCase(Locale.ROOT))
        .contains("fixed format, current")
        .containsSubsequence(sense.toString().toLowerCase(Locale.ROOT).split(": "));
  }

  static Set<Sense> senses() {
    return Sense.WORDS.keySet();
  }

  @Property(tries = 50, seed = "1")
  void anySenseIsReadInBothFormats(
      @ForAll @IntRange(max = 15) int key, @ForAll @IntRange(max = 0xFFFF) int code) {
    Sense sense = new Sense(key, code);
    assertThat(Sense.of(sense.toBytes()))
        .isEqualTo(sense)
        .isEqualTo(Sense.of(sense.inDescriptorFormat()));
  }

  @Test
  void requestSenseSucceedsWithTheSenseAsItsData() {
    assertThat(run(data(3, cdb("03000000fc")), "sg_decode_sense", "--file=-"))
        .contains("Fixed format", "No Sense");
    assertThat(run(data(4, cdb("03010000fc")), "sg_decode_sense", "--file=-"))
        .contains("Descriptor format", "Logical unit not supported");
    assertThat(data(3, cdb("0300000008"))).hasSize(8);
  }

  @ParameterizedTest
  @CsvSource({
    // Linux's sd asks for the header of all pages, and then for the caching page.
    "1a003f0004, 2b001008",
    "1a00080020, 1f001008 ffffffff00000200 0812 000000000000000000000000000000000000",
    "1a080a00ff, 0f001000 0a0a 00100040000000000000",
    "1a084a00ff, 0f001000 0a0a 00000000000000000000",
    "5a100a00000000010000, 0022001001000010 00000002000000000000000000000200 0a0a 00100040000000000000",
    "5a083fff000000000a00, 0026001000000000 0812",
    "1a003f0000, ''"
  })
  void modeSenseHasTheLayoutOfSpc(String command, String expected) {
    assertThat(HexFormat.of().formatHex(data(3, cdb(command))))
        .isEqualTo(expected.replace(" ", ""));
  }

  @Test
  void aFileHasAWriteCacheThatFuaAndSynchronizeCacheFlush(@TempDir Path folder) throws IOException {
    Path image = Files.write(folder.resolve("image"), new byte[1024]);
    FileMedium file = FileMedium.open(new Located<>(image, Location.of("test")), false);
    List<Byte> flushed = new ArrayList<>();
    Medium watched =
        new Medium() {
          @Override
          public MemoryRegion read(long offset, int length) throws IOException {
            return file.read(offset, length);
          }

          @Override
          public void write(long offset, MemoryRegion data) throws IOException {
            file.write(offset, data);
          }

          @Override
          public void flush() throws IOException {
            flushed.add(Files.readAllBytes(image)[0]);
          }
        };
    assertThat(
            Payloads.content(
                serverOf(file, false).execute(0, cdb("1a080800ff"), Payloads.NONE).data()))
        .startsWith(0x17, 0, 0x10, 0, 8, 0x12, 0x04);
    byte[] block = new byte[512];
    for (String command :
        List.of("2a000000000000000100", "2a080000000000000100", "2a000000000000000100")) {
      block[0]++;
      serverOf(watched, false).execute(0, cdb(command), MemoryRegion.of(block));
      // No write waits in this process, where a kill would lose it.
      assertThat(Files.readAllBytes(image)).startsWith(block);
    }
    serverOf(watched, false).execute(0, Cdb.synchronizeCache(), Payloads.NONE);
    file.close();
    assertThat(flushed).containsExactly((byte) 2, (byte) 3);
  }

  @Test
  void sg3UtilsSeeAluaAndBothDesignators() {
    DeviceServer port = aluaPort(AccessState.STANDBY);
    assertThat(
            run(
                Payloads.content(port.execute(0, Cdb.inquiry(255), Payloads.NONE).data()),
                "sg_inq",
                "--inhex=-"))
        .contains("TPGS=1");
    byte[] page = Payloads.content(port.execute(0, Cdb.inquiry(0x83, 255), Payloads.NONE).data());
    assertThat(run(page, "sg_vpd", "--inhex=-"))
        .contains("Relative target port: 0x5", "Target port group: 0x2");
    assertThat(Inquiry.portGroup(page)).contains(2);
  }

  @ParameterizedTest
  @CsvSource({"a30a0000000000000080, 0000001c", "a32a0000000000000080, 00000020 103d0000"})
  void portGroupsAreReportedInBothFormats(String command, String header) {
    byte[] report =
        Payloads.content(
            aluaPort(AccessState.STANDBY).execute(0, cdb(command), Payloads.NONE).data());
    assertThat(HexFormat.of().formatHex(report))
        .isEqualTo(
            (header + "008f0001 00020002 00000001 00000002 028f0002 00020001 00000005")
                .replace(" ", ""));
  }

  @ParameterizedTest
  @CsvSource({
    "NON_OPTIMISED, 00 28 2a 35 1a 5a 25 9e10 12 a0 03 a30a",
    "STANDBY, 1a 5a 25 9e10 12 a0 03 a30a",
    "TRANSITIONING, 12 a0 03 a30a"
  })
  void aPortServesWhatItsStateAllows(AccessState state, String served) {
    assertThat(
            Stream.of("00 28 2a 35 1a 5a 25 9e10 12 a0 03 a30a".split(" "))
                .filter(
                    command ->
                        !aluaPort(state)
                            .execute(0, cdb(command), Payloads.NONE)
                            .sense()
                            .equals(Optional.of(state.refusal))))
        .containsExactly(served.split(" "));
  }

  @Property(tries = 200, seed = "1")
  void whateverARealTargetSendsCanBeRead(@ForAll @Size(max = 64) byte[] data) {
    assertThat(PortGroup.inReport(data)).hasSizeLessThanOrEqualTo(data.length / 8);
    assertThat(Luns.inList(data)).hasSizeLessThanOrEqualTo(data.length / 8);
    assertThat(Inquiry.serialNumber(data)).doesNotContainPattern("\\p{Cntrl}");
    assertThat(Inquiry.unitName(data).orElse("")).hasSizeLessThanOrEqualTo(2 * data.length);
    assertThat(Inquiry.portGroup(data).orElse(0)).isBetween(0, 0xFFFF);
  }

  @Property(tries = 50, seed = "1")
  void aReportOfPortGroupsIsReadBack(
      @ForAll AccessState state,
      @ForAll @Size(max = 255) List<@IntRange(min = 1, max = 0xFFFF) Integer> ports) {
    List<PortGroup> groups =
        List.of(new PortGroup(0xFFFF, state, true, ports), new PortGroup(1, state, false, ports));
    assertThat(PortGroup.inReport(PortGroup.report(groups, OptionalInt.empty()))).isEqualTo(groups);
  }

  private static DeviceServer aluaPort(AccessState state) {
    AluaPort place =
        new AluaPort() {
          @Override
          public int relativeId() {
            return 5;
          }

          @Override
          public int group() {
            return 2;
          }

          @Override
          public AccessState state(Volume volume) {
            return state;
          }

          @Override
          public List<PortGroup> groups(Volume volume) {
            return List.of(
                new PortGroup(1, AccessState.OPTIMISED, true, List.of(1, 2)),
                new PortGroup(2, state, true, List.of(5)));
          }

          @Override
          public int transitionSeconds() {
            return 61;
          }
        };
    return serverOf(new SparseMedium(new SparseMedium.Room(0)), false, Optional.of(place));
  }

  @Test
  void aReadOnlyVolumeSaysSo() {
    DeviceServer readOnly = serverOf(new SparseMedium(new SparseMedium.Room(0)), true);
    assertThat(Payloads.content(readOnly.execute(0, cdb("1a003f0004"), Payloads.NONE).data()))
        .containsExactly(0x2b, 0, 0x90, 8);
  }

  private static DeviceServer serverOf(Medium medium, boolean isReadOnly) {
    return serverOf(medium, isReadOnly, Optional.empty());
  }

  private static DeviceServer serverOf(Medium medium, boolean isReadOnly, Optional<AluaPort> alua) {
    Volume volume = new Volume("vol", new Geometry(2, 512), isReadOnly, Optional.empty());
    return new DeviceServer(
        new TreeMap<>(Map.of(0, new LogicalUnit(volume, medium))), new PortId(1, 2), 4096, alua);
  }

  @Test
  void lunsAndCapacityAreReported() {
    assertThat(data(0, Cdb.reportLuns(99)))
        .asHexString()
        .isEqualTo("00000008000000000003000000000000");
    assertThat(data(3, Cdb.readCapacity()))
        .asHexString()
        .isEqualTo("00000001FFFFFFFF00000200" + "00".repeat(20));
    assertThat(data(3, cdb("25"))).asHexString().isEqualTo("FFFFFFFF00000200");
    assertThat(data(3, Cdb.inquiry(5))).hasSize(5);
  }

  @ParameterizedTest
  @CsvSource({
    "3, 1b, 2000",
    "3, 1a001c00ff, 2400",
    "3, 1a000801ff, 2400",
    "3, 1a00c800ff, 3900",
    "3, 28200000000000000100, 2400",
    "0, a000ff000000000000ff, 2400",
    "4, 00, 2500",
    "3, 1201b200ff, 2400",
    "3, 12008000ff, 2400",
    "3, 9e12, 2400",
    "3, 880000000001ffffffff00000002, 2100",
    "3, 8800ffffffffffffffff00000001, 2100",
    "3, 880000000001ffffffff00000001,",
    "3, 35,"
  })
  void aWrongCommandGetsItsSense(int lun, String bytes, String code) {
    assertThat(server.execute(lun, cdb(bytes), Payloads.NONE).sense())
        .isEqualTo(
            Optional.ofNullable(code).map(digits -> new Sense(5, Integer.parseInt(digits, 16))));
  }

  @Test
  void contentPastTheRoomIsRefusedWhole() {
    byte[] content = new byte[40 * 512];
    assertThat(server.execute(3, Cdb.write(0, 40), MemoryRegion.of(content)).sense())
        .as("zeros")
        .isEmpty();
    content[content.length - 1] = 1;
    assertThat(server.execute(3, Cdb.write(0, 40), MemoryRegion.of(content)).sense())
        .contains(Sense.NO_SPACE);
    assertThat(server.execute(3, Cdb.write(0, 40), MemoryRegion.blank(40 * 512)).sense()).isEmpty();
    assertThat(server.execute(3, Cdb.read(0, 40), Payloads.NONE).data().bytes()).isEmpty();
  }

  @Property(tries = 100, seed = "1")
  void aSparseVolumeBehavesLikeAnArray(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] model = new byte[32 * 512];
    int base = 8 * 1000;
    for (int step = 0; step < 10; step++) {
      int block = random.nextInt(32);
      byte[] data = new byte[512 * random.nextInt(33 - block)];
      boolean isBlank = random.nextBoolean();
      if (!isBlank) {
        random.nextBytes(data);
      }
      System.arraycopy(data, 0, model, block * 512, data.length);
      server.execute(
          3,
          Cdb.write(base + block, data.length / 512),
          isBlank ? MemoryRegion.blank(data.length) : MemoryRegion.of(data));
    }
    assertThat(data(3, Cdb.read(base, 32))).isEqualTo(model);
    server.execute(3, Cdb.write(base, 32), MemoryRegion.blank(model.length));
  }

  private static Cdb cdb(String digits) {
    return Cdb.from(ByteBuffer.wrap(Arrays.copyOf(HexFormat.of().parseHex(digits), Cdb.BYTES)));
  }

  private byte[] data(int lun, Cdb cdb) {
    return Payloads.content(server.execute(lun, cdb, Payloads.NONE).data());
  }

  private String decoded(int lun, Cdb cdb, String tool, String... flags) {
    return run(
        data(lun, cdb),
        tool,
        Stream.concat(Stream.of("--inhex=-"), Stream.of(flags)).toArray(String[]::new));
  }

  private static String run(byte[] input, String tool, String... flags) {
    return Command.of(Stream.concat(Stream.of(Peers.tool(tool)), Stream.of(flags)).toArray())
        .input(HexFormat.ofDelimiter(" ").formatHex(input) + "\n")
        .run()
        .outOrFail();
  }
}
