package dev.weft.management.qos;

import dev.weft.management.mad.smp.TableBlocks;
import java.util.List;

/** An entry of a VL arbitration table. The lane may send weight × 64 bytes in its turn. */
public record ArbitrationEntry(int lane, int weight) {
  static final int MAX_WEIGHT = 255;
  static final int MOST_IN_A_TABLE = 2 * TableBlocks.ARBITRATION_VLS.length();

  /** One packet of the largest MTU. */
  static final int USUAL_WEIGHT = 64;

  /** Whether a table ever lets the lane send. */
  static boolean serves(List<ArbitrationEntry> table, int lane) {
    return table.stream().anyMatch(turn -> turn.lane == lane && turn.weight > 0);
  }
}
