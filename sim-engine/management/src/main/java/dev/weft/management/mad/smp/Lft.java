package dev.weft.management.mad.smp;

import dev.weft.management.mad.Struct;
import java.util.Arrays;

/** One switch's linear forwarding table (LFT): an output port for each LID from 0 up. */
public final class Lft {
  public static final int NO_ROUTE = 0xFF;

  /** An SMP carries one block of a table. */
  public static final int BLOCK_LIDS = 64;

  public static final Lft EMPTY = new Lft(new byte[0]);

  private final byte[] ports;

  /** A view of the array, not a copy: all the tables of a subnet can take 200 MB. */
  public Lft(byte[] ports) {
    this.ports = ports;
  }

  /** Whole blocks without any route. */
  public static byte[] blank(int topLid) {
    byte[] ports = new byte[(topLid / BLOCK_LIDS + 1) * BLOCK_LIDS];
    Arrays.fill(ports, (byte) NO_ROUTE);
    return ports;
  }

  public int port(int lid) {
    return lid < ports.length ? ports[lid] & 0xFF : NO_ROUTE;
  }

  public int blocks() {
    return ports.length / BLOCK_LIDS;
  }

  /** A block beyond the table's end has no routes. */
  public void copyBlock(int block, Struct target) {
    if (block < blocks()) {
      target.copyFrom(ports, block * BLOCK_LIDS);
    } else {
      target.fill(NO_ROUTE);
    }
  }

  /** The first block from some number on that another table lacks or differs in, or the end. */
  public int nextBlockNotIn(Lft other, int block) {
    int from = block * BLOCK_LIDS;
    if (from >= Math.min(other.ports.length, ports.length)) {
      return block;
    }
    int same = Arrays.mismatch(other.ports, from, other.ports.length, ports, from, ports.length);
    return same < 0 ? blocks() : (from + same) / BLOCK_LIDS;
  }

  public byte[] toByteArray() {
    return ports.clone();
  }
}
