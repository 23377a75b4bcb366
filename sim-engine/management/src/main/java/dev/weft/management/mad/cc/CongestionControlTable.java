package dev.weft.management.mad.cc;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;

/** The delay between two packets, for each value of the index. The modifier picks a block. */
public final class CongestionControlTable {
  public static final int BLOCK_ENTRIES = 64;

  /** As many as OpenSM can write. */
  public static final int USUAL_BLOCKS = 2;

  public static final Layout LAYOUT = new Layout();

  /** The highest index. */
  public static final Field LIMIT = LAYOUT.field("CCTI_Limit", 0, 16);

  public static final Layout ENTRY = new Layout();
  public static final Field SHIFT = ENTRY.field("CCT_Shift", 0, 2);
  public static final Field MULTIPLIER = ENTRY.field("CCT_Multiplier", 2, 14);

  /** A pause of so many packet times: the multiplier, halved {@code shift} times. */
  public record Delay(int shift, int multiplier) {
    public static final Delay NONE = new Delay(0, 0);

    public static Delay of(Struct entry) {
      return new Delay(entry.get(SHIFT), entry.get(MULTIPLIER));
    }

    /** The pause after a packet that took so long to send. */
    public long after(long packetTime) {
      return (packetTime >> shift) * multiplier;
    }

    public void writeTo(Struct entry) {
      entry.set(SHIFT, shift).set(MULTIPLIER, multiplier);
    }

    @Override
    public String toString() {
      return shift + ":" + multiplier;
    }
  }

  private CongestionControlTable() {}

  /** The entry for an index, in the block that has it. */
  public static Struct entry(Struct block, int index) {
    return block.slice(4 + 2 * (index % BLOCK_ENTRIES), 2);
  }
}
