package dev.weft.simulator.host.scsi;

import dev.weft.simulator.verbs.MemoryRegion;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A volume in memory. Only pages that were written with content take room. */
public final class SparseMedium implements Medium {
  private static final int PAGE_BYTES = 4096;

  /** The room that several volumes share, as in a thinly provisioned array. */
  public static final class Room {
    private long freePages;

    public Room(long bytes) {
      freePages = bytes / PAGE_BYTES;
    }
  }

  /** The part of a transfer that lies in one page. */
  private interface Visitor {
    void visit(byte[] page, int inPage, int inTransfer, int length);
  }

  private final Long2ObjectMap<byte[]> pages = new Long2ObjectOpenHashMap<>();
  private final Room room;

  public SparseMedium(Room room) {
    this.room = room;
  }

  @Override
  public MemoryRegion read(long offset, int length) {
    if (pages.isEmpty() || pagesOf(offset, length).noneMatch(pages::containsKey)) {
      return MemoryRegion.blank(length);
    }
    byte[] data = new byte[length];
    walk(
        offset,
        length,
        (page, inPage, at, count) -> System.arraycopy(page, inPage, data, at, count));
    return MemoryRegion.of(data);
  }

  @Override
  public void write(long offset, MemoryRegion data) throws FullException {
    int length = (int) data.length();
    byte[] content = data.bytes().orElse(null);
    if (content != null && !isZero(content)) {
      long fresh = pagesOf(offset, length).filter(number -> !pages.containsKey(number)).count();
      if (fresh > room.freePages) {
        throw new FullException();
      }
      room.freePages -= fresh;
      pagesOf(offset, length)
          .forEach(number -> pages.computeIfAbsent(number, unseen -> new byte[PAGE_BYTES]));
      walk(
          offset,
          length,
          (page, inPage, at, count) -> System.arraycopy(content, at, page, inPage, count));
    } else if (!pages.isEmpty()) {
      walk(
          offset,
          length,
          (page, inPage, at, count) -> Arrays.fill(page, inPage, inPage + count, (byte) 0));
    }
  }

  /** mkfs and dd write many zeros. */
  private static boolean isZero(byte[] content) {
    return content.length == 0
        || (content[0] == 0
            && Arrays.equals(content, 0, content.length - 1, content, 1, content.length));
  }

  private static LongStream pagesOf(long offset, int length) {
    return length == 0
        ? LongStream.empty()
        : LongStream.rangeClosed(offset / PAGE_BYTES, (offset + length - 1) / PAGE_BYTES);
  }

  /** Visits only the pages that exist. */
  private void walk(long offset, int length, Visitor visitor) {
    for (int done = 0; done < length; ) {
      int inPage = (int) ((offset + done) % PAGE_BYTES);
      int count = Math.min(PAGE_BYTES - inPage, length - done);
      byte[] page = pages.get((offset + done) / PAGE_BYTES);
      if (page != null) {
        visitor.visit(page, inPage, done, count);
      }
      done += count;
    }
  }
}
