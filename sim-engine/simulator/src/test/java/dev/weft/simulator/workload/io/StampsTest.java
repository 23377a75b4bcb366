package dev.weft.simulator.workload.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class StampsTest {
  @Test
  void aStampIsKnownWhicheverByteIsDamaged() {
    Stamps stamps = new Stamps("db");
    for (int at = 0; at < Stamps.SECTOR_BYTES; at++) {
      ByteBuffer content = stamps.of(7, 3);
      content.put(at, (byte) ~content.get(at));

      assertThat(stamps.isIntact(content, 7)).isFalse();
      assertThat(stamps.isRemnant(content, 7)).as("byte %d", at).isTrue();
    }
    assertThat(stamps.isRemnant(ByteBuffer.allocate(Stamps.SECTOR_BYTES), 0)).isFalse();
  }
}
