package dev.weft.simulator.fabric.congestion;

import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CcAttribute;
import dev.weft.simulator.kernel.Picos;

/**
 * What an end port holds for congestion control. It is made for the first MAD of that class, and
 * lost with the power.
 */
public abstract sealed class CongestionRegisters permits SwitchCongestion, AdapterCongestion {
  static final long TICK_PS = Cc.TICK_NS * Picos.NANOSECOND;

  /** As 4.096 µs × 2^n: about a second. */
  private static final int RESPONSE_TIME = 18;

  private final CcKeyGuard guard = new CcKeyGuard();

  /** Whether a request gets past the CC_Key. One that does not is never answered. */
  public final boolean admits(Mad request, long nowPs) {
    return guard.admits(request, nowPs);
  }

  /** Writes an attribute, and returns the status. */
  public final int set(CcAttribute attribute, int modifier, Struct data) {
    if (attribute == CcAttribute.KEY_INFO) {
      guard.set(data);
      return MadStatus.OK;
    }
    return setOwn(attribute, modifier, data);
  }

  /** Reads an attribute into zeros, and returns the status. */
  public final int get(CcAttribute attribute, int modifier, Struct data, long nowPs) {
    switch (attribute) {
      case CLASS_PORT_INFO ->
          data.set(ClassPortInfo.BASE_VERSION, Mad.VERSION)
              .set(ClassPortInfo.CLASS_VERSION, Cc.VERSION)
              .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME);
      case INFO -> data.set(Cc.TABLE_BLOCKS, tableBlocks());
      case KEY_INFO -> guard.get(data);
      case LOG -> takeLog(data, nowPs);
      case TIMESTAMP -> data.set(Cc.TIME, timestamp(nowPs));
      default -> {
        return getOwn(attribute, modifier, data);
      }
    }
    return MadStatus.OK;
  }

  static long timestamp(long timePs) {
    return timePs / TICK_PS & Cc.TIME.max();
  }

  abstract int tableBlocks();

  /** The log's counter and its map start again. Its events stay. */
  abstract void takeLog(Struct log, long nowPs);

  abstract int setOwn(CcAttribute attribute, int modifier, Struct data);

  abstract int getOwn(CcAttribute attribute, int modifier, Struct data);
}
