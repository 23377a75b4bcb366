package dev.weft.simulator.workload.io;

import dev.weft.topology.Guids;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * What a verified write puts into a sector: its serial number, the sector's number, and a filler
 * that follows from those and the volume's name. Images keep stamps, so the layout must not change.
 */
final class SectorStamps {
  static final int SECTOR_BYTES = 512;

  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final long salt;

  SectorStamps(String volume) {
    salt = Guids.forName(volume);
  }

  static int serialIn(ByteBuffer content) {
    return content.getInt(0);
  }

  void put(ByteBuffer target, long sector, int serial) {
    SplittableRandom filler = filler(sector, serial);
    target.putInt(serial).putInt((int) sector);
    for (int at = HEADER_BYTES; at < SECTOR_BYTES; at += Long.BYTES) {
      target.putLong(filler.nextLong());
    }
  }

  ByteBuffer of(long sector, int serial) {
    ByteBuffer stamp = ByteBuffer.allocate(SECTOR_BYTES);
    put(stamp, sector, serial);
    return stamp.flip();
  }

  boolean isIntact(ByteBuffer content, long sector) {
    return serialIn(content) > 0 && content.equals(of(sector, serialIn(content)));
  }

  /** Whether it was a stamp of this volume, before it was damaged or misplaced. */
  boolean isRemnant(ByteBuffer content, long sector) {
    int serial = serialIn(content);
    int named = content.getInt(Integer.BYTES);
    return (serial > 0
            && (sharesFiller(content, of(sector, serial))
                || sharesFiller(content, of(named, serial))))
        || (named == (int) sector && hasDamagedSerial(content, sector));
  }

  /** Tries each serial that differs in one byte. */
  private boolean hasDamagedSerial(ByteBuffer content, long sector) {
    int serial = serialIn(content);
    return IntStream.range(0, Integer.BYTES << Byte.SIZE)
        .map(each -> serial ^ ((each & 0xFF) << (Byte.SIZE * (each >> Byte.SIZE))))
        .anyMatch(other -> filler(sector, other).nextLong() == content.getLong(HEADER_BYTES));
  }

  private SplittableRandom filler(long sector, int serial) {
    return new SplittableRandom(salt ^ (sector << Integer.SIZE) ^ serial);
  }

  /** Other data does not match 64 random bits by chance. */
  private static boolean sharesFiller(ByteBuffer content, ByteBuffer stamp) {
    for (int at = HEADER_BYTES; at < SECTOR_BYTES; at += Long.BYTES) {
      if (content.getLong(at) == stamp.getLong(at)) {
        return true;
      }
    }
    return false;
  }
}
