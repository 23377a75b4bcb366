package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;

/** The details of trap 256: the SMP that had the wrong M_Key. */
public final class BadMKey {
  public static final Layout LAYOUT = new Layout();
  public static final Field SOURCE_LID = LAYOUT.field("lid", 96, 16);
  public static final Field DR_SLID = LAYOUT.field("dr_slid", 112, 16);
  public static final Field METHOD = LAYOUT.field("method", 128, 8);
  public static final Field ATTRIBUTE = LAYOUT.field("attr_id", 144, 16);
  public static final Field MODIFIER = LAYOUT.field("attr_mod", 160, 32);
  public static final Field M_KEY = LAYOUT.field("mkey", 192, 64);

  /** Two flags, for a directed route and for one that is cut short, and then its hop count. */
  public static final Field ROUTE = LAYOUT.field("dr_trunc_hop", 264, 8);

  private static final int IS_DIRECTED = 0x80;
  private static final int IS_CUT_SHORT = 0x40;
  private static final int PATH_OFFSET = 34;
  private static final int PATH_BYTES = 30;

  private BadMKey() {}

  public static void describe(Mad smp, Struct notice) {
    notice
        .set(SOURCE_LID, smp.remoteLid())
        .set(METHOD, smp.get(Mad.METHOD))
        .set(ATTRIBUTE, smp.get(Mad.ATTRIBUTE))
        .set(MODIFIER, smp.getLong(Mad.MODIFIER))
        .set(M_KEY, smp.getLong(Smp.M_KEY));
    if (Smp.isDirected(smp)) {
      int hops = Math.min(Smp.hopCount(smp), PATH_BYTES - 1);
      notice
          .set(DR_SLID, smp.get(Smp.DR_SLID))
          .set(ROUTE, IS_DIRECTED | (hops < Smp.hopCount(smp) ? IS_CUT_SHORT : 0) | hops);
      for (int hop = 1; hop <= hops; hop++) {
        notice.set(TableBlocks.OUTPUT_PORTS, PATH_OFFSET + hop, Smp.returnPath(smp, hop));
      }
    }
  }
}
