package dev.weft.simulator.host.scsi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.testing.Command;
import dev.weft.testing.Peers;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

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
          new PortId(0x1122_3344_5566_7788L, 0x0002_C903_0000_00A0L));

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
    assertThat(decoded(3, Cdb.inquiry(0x83, 255), "sg_inq", "--page=0x83"))
        .containsSubsequence(
            "Addressed logical unit",
            "NAA 3, Locally assigned",
            "0x%016x".formatted(Inquiry.unitName(data(3, Cdb.inquiry(0x83, 255)))),
            "SCSI RDMA Protocol",
            "Target port",
            "EUI-64 based 16 byte",
            "0x1122334455667788");
  }

  @ParameterizedTest
  @EnumSource
  void sgDecodeSenseAgreesWithOurWords(Sense sense) {
    assertThat(run(sense.toBytes(), "sg_decode_sense", "--file=-").toLowerCase(Locale.ROOT))
        .contains("fixed format, current")
        .containsSubsequence(sense.toString().toLowerCase(Locale.ROOT).split(": "));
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
    "3, 1b, INVALID_OPCODE",
    "4, 00, NO_SUCH_LUN",
    "3, 1201b000ff, INVALID_FIELD",
    "3, 12008000ff, INVALID_FIELD",
    "3, 9e12, INVALID_FIELD",
    "3, 880000000001ffffffff00000002, OUT_OF_RANGE",
    "3, 8800ffffffffffffffff00000001, OUT_OF_RANGE",
    "3, 880000000001ffffffff00000001,",
    "3, 35,"
  })
  void aWrongCommandGetsItsSense(int lun, String bytes, Sense sense) {
    assertThat(server.execute(lun, cdb(bytes), Payloads.NONE).sense())
        .isEqualTo(Optional.ofNullable(sense));
  }

  @Test
  void contentPastTheRoomIsRefusedWhole() {
    assertThat(server.execute(3, Cdb.write(0, 40), MemoryRegion.of(new byte[40 * 512])).sense())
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
