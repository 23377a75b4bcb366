package dev.weft.management.mad.cc;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;

/** The key that guards an end port's congestion control. */
public final class CongestionKeyInfo {

  public static final Layout LAYOUT = new Layout();
  public static final Field KEY = LAYOUT.field("CC_Key", 0, 64);

  /** Whether a Get needs the key too. */
  public static final Field IS_PROTECTED = LAYOUT.field("CC_KeyProtectBit", 64, 1);

  /** In seconds; 0 is for ever. */
  public static final Field LEASE = LAYOUT.field("CC_KeyLeasePeriod", 80, 16);

  public static final Field VIOLATIONS = LAYOUT.field("CC_KeyViolations", 96, 16);

  private CongestionKeyInfo() {}
}
