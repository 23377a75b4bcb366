package dev.weft.simulator.pcap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.fabric.link.LoosePackets;
import dev.weft.simulator.fabric.link.Opcode;
import java.util.HexFormat;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/**
 * The packets and their CRCs are the two samples of the InfiniBand specification, section 7.8.4.
 */
class ChecksumsTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final String RDMA_WRITE =
      "0a2024870087b1b3000dec2a"
          + "01710a1c015d400238f27a050000000e"
          + "bb884d85fd5cfba4728bc0690ed40000";
  private static final String GIDS =
      "00000000000001250000000000000026" + "00000000000001170000000000000096";

  @Test
  void aLocalPacketHasTheSamplesCrcs() {
    assertThat(crcs("7012375c000e17d2", false)).isEqualTo("9625b75a" + "45fa");
  }

  @Test
  void aGlobalPacketHasTheSamplesCrcs() {
    assertThat(crcs("7013375c001817d2" + "6000000000300010" + GIDS, true))
        .isEqualTo("b67d1ed1" + "b148");
  }

  @Test
  void onlyTheVariantCrcOfAPacketDependsOnItsLane() {
    assertThat(crcsOnLane(1)).startsWith(crcsOnLane(2).substring(0, 8)).isNotEqualTo(crcsOnLane(2));
  }

  private static String crcsOnLane(int lane) {
    ExtendedHeader datagram = new ExtendedHeader.Datagram(7, 2, Optional.empty());
    return lastSix(PacketBytes.of(LoosePackets.blank().carry(Opcode.DATAGRAM, datagram, 5), lane));
  }

  private static String crcs(String routes, boolean isGlobal) {
    byte[] packet = HEX.parseHex(routes + RDMA_WRITE + "00".repeat(6));
    Checksums.seal(packet, isGlobal);
    return lastSix(packet);
  }

  private static String lastSix(byte[] packet) {
    return HEX.formatHex(packet, packet.length - 6, packet.length);
  }
}
