package dev.weft.management.mad.cm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.testing.Tshark;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where each field of the CM's messages lies, by tshark's account. */
class CmLayoutTest {
  private static final int ROUNDS = 32;
  private static final int LINKTYPE_ERF = 197;
  private static final int ERF_INFINIBAND = 21;
  private static final int ERF_BYTES = 16;

  /** LRH, BTH and DETH of a datagram between the queue pairs 1 of two ports. */
  private static final byte[] HEADERS =
      HexFormat.of().parseHex("0002000200480001" + "6400ffff0000000100000000" + "8001000000000001");

  private static final int CHECKSUM_BYTES = 6;

  @TempDir private Path folder;

  @ParameterizedTest
  @EnumSource
  void everyFieldLiesAsInTshark(CmMessage kind) throws IOException {
    Random random = new Random(1);
    List<Mad> mads = Stream.generate(() -> randomMessage(kind, random)).limit(ROUNDS).toList();
    String prefix =
        "infiniband.cm." + (kind == CmMessage.DREP ? "drsp" : kind.name().toLowerCase(Locale.ROOT));
    Map<String, Field> numbers = numbers(kind, prefix);
    Map<String, Function<Mad, Struct>> gids =
        kind == CmMessage.REQ
            ? Map.of(
                prefix + ".prim_localgid",
                Req::localGid,
                prefix + ".prim_remotegid",
                Req::remoteGid)
            : Map.of();
    List<String> names =
        Stream.of(numbers.keySet(), gids.keySet(), Set.of(prefix + ".private"))
            .flatMap(Set::stream)
            .toList();

    List<Map<String, String>> packets = Tshark.fields(capture(mads), names);

    assertThat(packets).hasSize(ROUNDS);
    for (int i = 0; i < ROUNDS; i++) {
      Mad mad = mads.get(i);
      Map<String, String> theirs = packets.get(i);
      assertThat(theirs)
          .containsOnlyKeys(names)
          .containsEntry(
              prefix + ".private", HexFormat.of().formatHex(kind.privateData(mad).toByteArray()));
      numbers.forEach(
          (name, field) ->
              assertThat(mad.getLong(field)).as(name).isEqualTo(number(theirs.get(name))));
      for (String name : gids.keySet()) {
        assertThat(gids.get(name).apply(mad).toByteArray())
            .as(name)
            .isEqualTo(InetAddress.getByName("[" + theirs.get(name) + "]").getAddress());
      }
    }
  }

  /** tshark 4.0 reads this from the flow label. The place is that in Linux's ibta_vol1_c12.h. */
  @Test
  void theRateIsTheLowSixBitsOfByte91() {
    byte[] expected = new byte[Mad.BYTES];
    expected[24 + 91] = 0x3F;
    assertThat(new Mad().set(Req.RATE, Req.RATE.max()).bytes()).isEqualTo(expected);
  }

  @Test
  void privateDataThatDoesNotFitIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CmMessage.REQ.withPrivateData(new Mad(), new Struct(93)))
        .withMessage("a REQ holds 92 bytes of private data, not 93");
  }

  /** tshark names a few of them irregularly. */
  private static Map<String, Field> numbers(CmMessage kind, String prefix) {
    Map<String, Field> fields = new HashMap<>();
    fields.put(
        kind == CmMessage.REQ || kind == CmMessage.REP ? prefix : prefix + "." + Cm.LOCAL_ID.name(),
        Cm.LOCAL_ID);
    if (kind != CmMessage.REQ) {
      fields.put(prefix + "." + Cm.REMOTE_ID.name(), Cm.REMOTE_ID);
    }
    Layout own =
        Map.of(
                CmMessage.REQ,
                Req.LAYOUT,
                CmMessage.REP,
                Rep.LAYOUT,
                CmMessage.REJ,
                Rej.LAYOUT,
                CmMessage.DREQ,
                Dreq.LAYOUT)
            .getOrDefault(kind, new Layout());
    own.fields()
        .forEach(
            field ->
                fields.put(
                    (kind == CmMessage.DREQ ? "infiniband.cm.req" : prefix) + "." + field.name(),
                    field));
    fields.values().remove(Req.RATE);
    return fields;
  }

  private static long number(String text) {
    return text.startsWith("0x")
        ? Long.parseUnsignedLong(text.substring(2), 16)
        : Long.parseUnsignedLong(text);
  }

  private static Mad randomMessage(CmMessage kind, Random random) {
    Mad mad = kind.create(random.nextLong(), 0, 0);
    for (int i = Cm.bit(0) / Byte.SIZE; i < Mad.BYTES; i++) {
      mad.bytes()[i] = (byte) random.nextInt();
    }
    return mad;
  }

  private Path capture(List<Mad> mads) throws IOException {
    int wire = HEADERS.length + Mad.BYTES + CHECKSUM_BYTES;
    int record = ERF_BYTES + wire;
    ByteBuffer file = ByteBuffer.allocate(24 + mads.size() * (16 + record));
    file.putInt(0xA1B2_C3D4)
        .putShort((short) 2)
        .putShort((short) 4)
        .putLong(0)
        .putInt(0xFFFF)
        .putInt(LINKTYPE_ERF);
    for (Mad mad : mads) {
      file.putLong(0).putInt(record).putInt(record);
      file.putLong(0)
          .put((byte) ERF_INFINIBAND)
          .put((byte) 0)
          .putShort((short) record)
          .putInt(wire);
      file.put(HEADERS).put(mad.bytes()).put(new byte[CHECKSUM_BYTES]);
    }
    return Files.write(folder.resolve("cm.pcap"), file.array());
  }
}
