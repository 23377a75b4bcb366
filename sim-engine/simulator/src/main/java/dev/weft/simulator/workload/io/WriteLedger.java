package dev.weft.simulator.workload.io;

import static dev.weft.simulator.workload.io.SectorStamps.SECTOR_BYTES;

import dev.weft.simulator.host.scsi.Medium;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.verbs.MemoryRegion;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * What the writes of all hosts to one volume allow each sector to hold. A verified write stamps its
 * sectors, and any other fills them with zeros. Content is stale if its write had ended before
 * another began which was then acknowledged; writes that overlap in time may land in either order,
 * and one that failed may land at any time. Times are ticks, which order events even within one
 * nanosecond.
 */
final class WriteLedger {
  private static final ByteBuffer ZEROS = ByteBuffer.allocate(SECTOR_BYTES).asReadOnlyBuffer();
  private static final int FIRST_PRUNING = 16;

  static final class Write {
    /** 0 if it has no stamps. */
    private final int serial;

    private final long beganAt;
    private final long offset;
    private final int length;
    private long endedAt = Long.MAX_VALUE;

    private Write(int serial, long beganAt, long offset, int length) {
      this.serial = serial;
      this.beganAt = beganAt;
      this.offset = offset;
      this.length = length;
    }

    private boolean covers(long sector) {
      return sector >= offset / SECTOR_BYTES && sector < (offset + length) / SECTOR_BYTES;
    }
  }

  /** A write that has begun. */
  record Entry(Write write, MemoryRegion data) {}

  /**
   * What came of a read.
   *
   * @param isVerified whether all of it was compared with something known, or a fault was found
   */
  record Judgement(boolean isVerified, Optional<String> fault) {}

  private final SectorStamps stamps;
  private final Medium medium;

  /** For each sector that a stamp was meant for, when its latest acknowledged write began, or 0. */
  private final Long2LongOpenHashMap floors = new Long2LongOpenHashMap();

  /** For those of them that have had zeros since, when the last were acknowledged. */
  private final Long2LongOpenHashMap zeroedAt = new Long2LongOpenHashMap();

  private final Set<Write> zerosUnderWay = new HashSet<>();

  /** Pruning replaces this, so that a read under way still has the writes that it may see. */
  private Int2ObjectMap<Write> bySerial = new Int2ObjectOpenHashMap<>();

  private int pruneAtSize = FIRST_PRUNING;
  private int lastSerial;
  private long ticks;

  WriteLedger(String volume, Medium medium) {
    stamps = new SectorStamps(volume);
    this.medium = medium;
  }

  Entry begin(long offset, int length, boolean isStamped) {
    if (!isStamped) {
      Write zeros = new Write(0, ++ticks, offset, length);
      zerosUnderWay.add(zeros);
      return new Entry(zeros, MemoryRegion.blank(length));
    }
    if (bySerial.size() >= pruneAtSize) {
      prune();
    }
    int tracked = floors.size();
    sectors(offset, length).forEach(sector -> floors.putIfAbsent(sector, 0));
    // An image may hold the very stamps from an earlier run, which would hide this write's loss.
    IntSet held = floors.size() == tracked ? IntSets.emptySet() : serialsOnMedium(offset, length);
    do {
      lastSerial++;
    } while (held.contains(lastSerial));
    Write write = new Write(lastSerial, ++ticks, offset, length);
    bySerial.put(write.serial, write);
    ByteBuffer data = ByteBuffer.allocate(length);
    sectors(offset, length).forEach(sector -> stamps.put(data, sector, write.serial));
    return new Entry(write, MemoryRegion.of(data.array()));
  }

  void acknowledge(Entry entry) {
    Write write = entry.write;
    write.endedAt = ++ticks;
    LongStream sectors = sectors(write.offset, write.length);
    if (write.serial != 0) {
      sectors.forEach(sector -> floors.mergeLong(sector, write.beganAt, Math::max));
      return;
    }
    zerosUnderWay.remove(write);
    if (!floors.isEmpty()) {
      for (long sector : sectors.filter(floors::containsKey).toArray()) {
        floors.mergeLong(sector, write.beganAt, Math::max);
        zeroedAt.put(sector, write.endedAt);
      }
    }
  }

  /** To be called as a read begins. The function judges its data. */
  Function<MemoryRegion, Judgement> judgeOf(long offset, int length) {
    long[] before = sectors(offset, length).map(floors::get).toArray();
    Int2ObjectMap<Write> earlier = bySerial;
    int lastEarlier = lastSerial;
    return memory -> {
      byte[] data = Payloads.content(memory);
      boolean isKnown = true;
      for (int index = 0; index < before.length; index++) {
        ByteBuffer content = ByteBuffer.wrap(data, index * SECTOR_BYTES, SECTOR_BYTES).slice();
        long sector = offset / SECTOR_BYTES + index;
        long floor = before[index];
        int serial = SectorStamps.serialIn(content);
        if (stamps.isIntact(content, sector)) {
          Write write = earlier.get(serial);
          boolean isFresh =
              serial > lastEarlier
                  ? serial <= lastSerial
                  : write != null && write.covers(sector) && write.endedAt > floor;
          if (floor != 0 && !isFresh) {
            return wrong(sector, "has lost an acknowledged write, and holds an earlier one");
          }
        } else if (floor == 0 && !stamps.isRemnant(content, sector)) {
          isKnown = false;
        } else if (!content.equals(ZEROS)) {
          return wrong(sector, "holds what nobody wrote there");
        } else if (zeroedAt.get(sector) <= floor
            && zerosUnderWay.stream().noneMatch(write -> write.covers(sector))) {
          return wrong(sector, "has lost an acknowledged write, and holds zeros");
        }
      }
      return new Judgement(isKnown, Optional.empty());
    };
  }

  /** Whether {@link #audit} has a sector to look at. */
  boolean hasAcknowledged() {
    return floors.values().longStream().anyMatch(floor -> floor != 0);
  }

  /** Looks at the medium itself, for every sector that has had an acknowledged stamp. */
  Optional<String> audit() {
    for (long sector : floors.keySet().longStream().sorted().toArray()) {
      try {
        Optional<String> fault =
            judgeOf(sector * SECTOR_BYTES, SECTOR_BYTES)
                .apply(medium.read(sector * SECTOR_BYTES, SECTOR_BYTES))
                .fault();
        if (fault.isPresent()) {
          return fault;
        }
      } catch (IOException e) {
        return Optional.of("sector " + sector + " cannot be read");
      }
    }
    return Optional.empty();
  }

  private IntSet serialsOnMedium(long offset, int length) {
    IntSet held = new IntOpenHashSet();
    try {
      ByteBuffer old = ByteBuffer.wrap(Payloads.content(medium.read(offset, length)));
      for (int at = 0; at < length; at += SECTOR_BYTES) {
        held.add(SectorStamps.serialIn(old.slice(at, SECTOR_BYTES)));
      }
    } catch (IOException unreadable) {
      // Reading back will report it.
    }
    return held;
  }

  /** Drops the writes that are stale in all their sectors. */
  private void prune() {
    Int2ObjectMap<Write> kept = new Int2ObjectOpenHashMap<>();
    for (Write write : bySerial.values()) {
      if (sectors(write.offset, write.length).anyMatch(at -> write.endedAt > floors.get(at))) {
        kept.put(write.serial, write);
      }
    }
    bySerial = kept;
    pruneAtSize = FIRST_PRUNING + 2 * kept.size();
  }

  private static Judgement wrong(long sector, String how) {
    return new Judgement(true, Optional.of("sector " + sector + " " + how));
  }

  private static LongStream sectors(long offset, long length) {
    return LongStream.range(offset / SECTOR_BYTES, (offset + length) / SECTOR_BYTES);
  }
}
