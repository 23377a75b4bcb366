package dev.weft.simulator.verbs;

/** An MR as a key opens it. {@code base} is the address of its first byte, as 64 unsigned bits. */
public record Registration(MemoryRegion memory, long base, RemoteAccess access) {
  public boolean holds(long address, long bytes) {
    return memory.holds(address - base, bytes);
  }
}
