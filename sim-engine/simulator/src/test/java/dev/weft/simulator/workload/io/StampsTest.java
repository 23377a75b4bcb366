package dev.weft.simulator.workload.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class StampsTest {
  @Test
  void aStampIsKnownWhicheverByteIsDamaged() {
    SectorStamps stamps = new SectorStamps("db");
    for (int at = 0; at < SectorStamps.SECTOR_BYTES; at++) {
      ByteBuffer content = stamps.of(7, 3);
      content.put(at, (byte) ~content.get(at));

      assertThat(stamps.isIntact(content, 7)).isFalse();
      assertThat(stamps.isRemnant(content, 7)).as("byte %d", at).isTrue();
    }
    assertThat(stamps.isRemnant(ByteBuffer.allocate(SectorStamps.SECTOR_BYTES), 0)).isFalse();
  }
}
