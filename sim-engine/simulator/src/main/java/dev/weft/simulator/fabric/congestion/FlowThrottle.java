package dev.weft.simulator.fabric.congestion;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.CaCongestionSetting;
import dev.weft.management.mad.cc.CongestionControlTable;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.LinkLayer;

/**
 * One flow's index into the congestion control table (CCTI), and when it last sent. A flow is a
 * queue pair, or all those of one SL.
 *
 * <p>The timer has no calendar entry. The periods that have passed are counted when the index is
 * next needed.
 */
public final class FlowThrottle {
  /** An SL's entry in CACongestionSetting, and the table's limit. A timer of 0 never expires. */
  record Rules(long timerPs, int increase, int trigger, int minimum, int limit) {
    static Rules of(Struct entry, int limit) {
      return new Rules(
          entry.get(CaCongestionSetting.TIMER) * CongestionRegisters.TICK_PS,
          entry.get(CaCongestionSetting.INCREASE),
          entry.get(CaCongestionSetting.TRIGGER),
          Math.min(limit, entry.get(CaCongestionSetting.MINIMUM)),
          limit);
    }
  }

  private int index;
  private long timerStartPs;

  // The last packet: the earliest that it could start, and its time on the wire.
  private long lastStartPs;
  private long lastWirePs;

  /** Until when the last packet that had to pause was held. None may overtake it. */
  private long heldUntilPs;

  int index(Rules rules, long nowPs) {
    long elapsedPs = nowPs - timerStartPs;
    if (index > rules.minimum && rules.timerPs > 0 && elapsedPs >= rules.timerPs) {
      long periods = elapsedPs / rules.timerPs;
      index = (int) Math.max(0, index - periods);
      timerStartPs += periods * rules.timerPs;
    }
    index = Math.min(rules.limit, Math.max(rules.minimum, index));
    return index;
  }

  /** Returns whether the index has just reached the threshold for the log. */
  boolean raise(Rules rules, long nowPs) {
    int before = index(rules, nowPs);
    if (before == rules.minimum) {
      timerStartPs = nowPs;
    }
    index = Math.min(rules.limit, before + rules.increase);
    return before < rules.trigger && index >= rules.trigger;
  }

  void pace(DataPacket packet, CongestionControlTable.Delay delay, LinkLayer link) {
    if (delay.multiplier() > 0) {
      heldUntilPs = lastStartPs + lastWirePs + delay.after(lastWirePs);
    }
    packet.holdUntil(heldUntilPs);
    lastStartPs = Math.max(packet.arrivalPs(), Math.max(link.nowPs(), link.freePs()));
    lastWirePs = link.wirePs(packet.wireBytes());
  }
}
