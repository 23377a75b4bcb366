package dev.weft.passthrough.guest;

import dev.weft.simulator.verbs.Adapter;
import dev.weft.simulator.verbs.MemoryRegion;
import dev.weft.simulator.verbs.Registration;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The memory keys of one of a guest's adapters. A key that opens memory to peers does so on every
 * port.
 */
final class KeyTable {
  /** What {@code struct weft_region} says, after the adapter. */
  record Grant(int key, int protectionDomain, int access) {
    static Grant read(ByteBuffer body) {
      return new Grant(body.getInt(), body.getInt(), body.getInt());
    }
  }

  private record Entry(Grant grant, long base, List<GuestMemory.Extent> extents, long length) {}

  private final GuestMemory memory;
  private final List<Adapter> ports;
  private final Map<Integer, Entry> byIndex = new HashMap<>();

  KeyTable(GuestMemory memory, List<Adapter> ports) {
    this.memory = memory;
    this.ports = ports;
  }

  /** Returns false if the MR is registered already. */
  boolean register(Grant grant, long base, List<GuestMemory.Extent> extents) {
    if (byIndex.putIfAbsent(
            indexOf(grant.key), new Entry(grant, base, extents, GuestMemory.lengthOf(extents)))
        != null) {
      return false;
    }
    Registration registration =
        new Registration(
            memory.region(extents),
            base,
            GuestProtocol.remoteAccess(grant.protectionDomain, grant.access));
    ports.forEach(port -> port.register(grant.key, registration));
    return true;
  }

  void registerAll(Grant grant) {
    register(grant, 0, List.of(memory.whole()));
  }

  /**
   * Returns false if the MR is registered under another key or in another domain. One that is free
   * stays so.
   */
  boolean invalidate(int key, int protectionDomain) {
    Entry entry = byIndex.get(indexOf(key));
    boolean isAllowed =
        entry == null
            || (entry.grant.key == key && entry.grant.protectionDomain == protectionDomain);
    if (isAllowed) {
      drop(key);
    }
    return isAllowed;
  }

  /** Whatever the key's last byte. */
  void drop(int key) {
    Entry entry = byIndex.remove(indexOf(key));
    if (entry != null) {
      ports.forEach(port -> port.deregister(entry.grant.key));
    }
  }

  /** Reads a request's SGEs. Empty if one of them is not open to the queue pair. */
  Optional<List<GuestMemory.Extent>> resolve(
      ByteBuffer body, int count, int protectionDomain, boolean isWritten) {
    List<GuestMemory.Extent> extents = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long address = body.getLong();
      long length = Integer.toUnsignedLong(body.getInt());
      int key = body.getInt();
      Entry entry =
          key == GuestProtocol.DMA_LKEY ? dmaEntry(protectionDomain) : byIndex.get(indexOf(key));
      if (entry == null
          || entry.grant.key != key
          || entry.grant.protectionDomain != protectionDomain
          || (isWritten && (entry.grant.access & GuestProtocol.ACCESS_LOCAL_WRITE) == 0)
          || address - entry.base < 0
          || length > entry.length - (address - entry.base)) {
        return Optional.empty();
      }
      extents.addAll(GuestMemory.slice(entry.extents, address - entry.base, length));
    }
    return Optional.of(extents);
  }

  Optional<MemoryRegion> buffer(
      ByteBuffer body, int count, int protectionDomain, boolean isWritten) {
    return resolve(body, count, protectionDomain, isWritten).map(memory::region);
  }

  private Entry dmaEntry(int protectionDomain) {
    return new Entry(
        new Grant(GuestProtocol.DMA_LKEY, protectionDomain, GuestProtocol.ACCESS_LOCAL_WRITE),
        0,
        List.of(memory.whole()),
        memory.whole().length());
  }

  private static int indexOf(int key) {
    return key >>> Byte.SIZE;
  }
}
