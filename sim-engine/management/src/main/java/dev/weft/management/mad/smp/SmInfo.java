package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;

/** A subnet manager's identity and role. The manager answers for it, not the port's agent. */
public final class SmInfo {
  public static final Layout LAYOUT = new Layout();
  public static final Field GUID = LAYOUT.field("SmInfoGuid", 0, 64);
  public static final Field SM_KEY = LAYOUT.field("SmInfoKey", 64, 64);
  public static final Field ACTIVITY = LAYOUT.field("SmActivity", 128, 32);
  public static final Field PRIORITY = LAYOUT.field("SmPriority", 160, 4);
  public static final Field STATE = LAYOUT.field("SmState", 164, 4);

  private SmInfo() {}
}
