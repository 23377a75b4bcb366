package dev.weft.simulator.fabric.link;

import dev.weft.management.mad.Column;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.simulator.kernel.Picos;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a subnet manager has told one transmitter, in the form that sending packets needs. */
public final class LinkSettings {
  public static final int ARBITRATION_ENTRIES = 8;

  /** In units of 64 bytes: one packet of the largest MTU. */
  private static final int EQUAL_WEIGHT = 64;

  /** SL n on VL n mod 8, with SL 0 in the top four bits as on the wire. */
  static final long POWER_ON_MAP = 0x0123_4567_0123_4567L;

  private static final long LIFETIME_UNIT_PS = 4_096 * Picos.NANOSECOND;
  private static final int LONGEST_LIFETIME = 19;
  private static final long FOR_EVER_PS = Long.MAX_VALUE / 2;

  long lifetimePs = FOR_EVER_PS;
  int stallCount;

  private final int inputs;
  private long @Nullable [] mapsByInput;
  private @Nullable Struct lowTable;
  private @Nullable Struct highTable;
  private int highLimit;
  private @Nullable VlArbiter arbiter;

  LinkSettings(int inputs) {
    this.inputs = inputs;
  }

  /** The lanes of the 16 service levels, as in SLtoVLMappingTable. An end node's one input is 0. */
  public long laneMap(int input) {
    return mapsByInput == null ? POWER_ON_MAP : mapsByInput[input];
  }

  /** A copy of the first block of one priority's table. */
  public Struct arbitration(boolean isHigh) {
    Struct written = isHigh ? highTable : lowTable;
    if (written != null) {
      return written.copy();
    }
    Struct block = new Struct(Smp.DATA_BYTES);
    for (int entry = 0; entry < ARBITRATION_ENTRIES; entry++) {
      block
          .set(TableBlocks.ARBITRATION_VLS, entry, entry % DataPlane.DATA_VLS)
          .set(TableBlocks.ARBITRATION_WEIGHTS, entry, isHigh ? 0 : EQUAL_WEIGHT);
    }
    return block;
  }

  void setLaneMap(int input, long map) {
    if (mapsByInput == null) {
      mapsByInput = new long[inputs];
      Arrays.fill(mapsByInput, POWER_ON_MAP);
    }
    mapsByInput[input] = map;
  }

  /** Entries that the port does not have read as 0. */
  void setArbitration(boolean isHigh, Struct block) {
    Struct table = new Struct(Smp.DATA_BYTES);
    for (int entry = 0; entry < ARBITRATION_ENTRIES; entry++) {
      for (Column column : List.of(TableBlocks.ARBITRATION_VLS, TableBlocks.ARBITRATION_WEIGHTS)) {
        table.set(column, entry, block.get(column, entry));
      }
    }
    highTable = isHigh ? table : highTable;
    lowTable = isHigh ? lowTable : table;
    arbiter = null;
  }

  void follow(Struct portInfo) {
    int life = portInfo.get(PortInfo.HEAD_OF_QUEUE_LIFE);
    lifetimePs = life > LONGEST_LIFETIME ? FOR_EVER_PS : LIFETIME_UNIT_PS << life;
    stallCount = portInfo.get(PortInfo.VL_STALL_COUNT);
    if (highLimit != portInfo.get(PortInfo.VL_HIGH_LIMIT)) {
      highLimit = portInfo.get(PortInfo.VL_HIGH_LIMIT);
      arbiter = null;
    }
  }

  static int laneOf(long map, int serviceLevel) {
    return (int) (map >>> (60 - 4 * serviceLevel)) & 0xF;
  }

  VlArbiter arbiter() {
    if (arbiter == null) {
      arbiter = new VlArbiter(arbitration(true), arbitration(false), highLimit);
    }
    return arbiter;
  }
}
