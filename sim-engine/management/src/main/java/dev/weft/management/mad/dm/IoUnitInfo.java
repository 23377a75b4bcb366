package dev.weft.management.mad.dm;

import dev.weft.management.mad.Column;
import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;
import java.util.stream.IntStream;

/** Which of an I/O unit's slots hold a controller. */
public final class IoUnitInfo {
  public static final int ATTRIBUTE = 0x0010;
  public static final Layout LAYOUT = new Layout();
  public static final Field CHANGE_ID = LAYOUT.field("ChangeID", 0, 16);
  public static final Field MAX_CONTROLLERS = LAYOUT.field("MaxControllers", 16, 8);

  public static final int PRESENT = 1;
  public static final int NO_SLOT = 15;

  /** Slots are numbered from 1, so slot 1 is at index 0. */
  public static final Column SLOTS = new Column(new Field("ControllerList", 32, 4), 4, 256);

  private IoUnitInfo() {}

  /** The numbers of the slots that hold a controller. */
  public static IntStream occupiedSlots(Struct info) {
    return IntStream.rangeClosed(1, info.get(MAX_CONTROLLERS))
        .filter(slot -> info.get(SLOTS, slot - 1) == PRESENT);
  }
}
