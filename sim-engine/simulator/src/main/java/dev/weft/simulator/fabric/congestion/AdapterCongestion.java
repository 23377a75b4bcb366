package dev.weft.simulator.fabric.congestion;

import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.CaCongestionSetting;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CcAttribute;
import dev.weft.management.mad.cc.CongestionControlTable;
import dev.weft.management.mad.cc.CongestionLog;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.LinkLayer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;

/**
 * The settings for congestion control of an adapter's port, and its log. They slow its flows down.
 */
public final class AdapterCongestion extends CongestionRegisters {
  /** Who has been told of congestion. */
  public record Sender(
      int localQp,
      int remoteQp,
      int localLid,
      int remoteLid,
      int serviceLevel,
      boolean isConnected) {}

  private record Trigger(Sender sender, long timePs) {}

  private static final int ENTRIES =
      CongestionControlTable.USUAL_BLOCKS * CongestionControlTable.BLOCK_ENTRIES;

  private final LinkLayer link;
  private final Struct setting = new Struct(Cc.DATA_BYTES);
  private final CongestionControlTable.Delay[] table = new CongestionControlTable.Delay[ENTRIES];
  private final FlowThrottle.Rules[] rulesBySl = new FlowThrottle.Rules[Cc.SERVICE_LEVELS];
  private final FlowThrottle[] throttlesBySl = new FlowThrottle[Cc.SERVICE_LEVELS];

  /** The newest first. */
  private final Deque<Trigger> latest = new ArrayDeque<>(0);

  private boolean isPerSl;
  private int limit;
  private long triggers;
  private int triggeredLevels;

  public AdapterCongestion(LinkLayer link) {
    this.link = link;
    Arrays.fill(table, CongestionControlTable.Delay.NONE);
    Arrays.setAll(throttlesBySl, level -> new FlowThrottle());
    follow();
  }

  /**
   * Holds a packet back for as long as its flow must pause. {@code own} is its queue pair's
   * throttle.
   */
  public void pace(DataPacket packet, FlowThrottle own) {
    FlowThrottle throttle = isPerSl ? throttlesBySl[packet.serviceLevel] : own;
    throttle.pace(
        packet, table[throttle.index(rulesBySl[packet.serviceLevel], link.nowPs())], link);
  }

  /** Acts on a BECN. */
  public void slowDown(Sender sender, FlowThrottle own) {
    FlowThrottle throttle = isPerSl ? throttlesBySl[sender.serviceLevel] : own;
    if (throttle.raise(rulesBySl[sender.serviceLevel], link.nowPs())) {
      triggers++;
      triggeredLevels |= 1 << sender.serviceLevel;
      if (latest.size() == CongestionLog.CA_EVENTS) {
        latest.removeLast();
      }
      latest.addFirst(new Trigger(sender, link.nowPs()));
    }
  }

  @Override
  int tableBlocks() {
    return CongestionControlTable.USUAL_BLOCKS;
  }

  @Override
  void takeLog(Struct log, long nowPs) {
    log.set(CongestionLog.TYPE, CongestionLog.OF_CA)
        .set(CongestionLog.TRIGGERS, Math.min(triggers, CongestionLog.TRIGGERS.max()))
        .set(CongestionLog.TRIGGERED_SLS, triggeredLevels)
        .set(CongestionLog.CA_TIME, timestamp(nowPs));
    triggers = 0;
    triggeredLevels = 0;
    int index = 0;
    for (Trigger trigger : latest) {
      Sender sender = trigger.sender;
      CongestionLog.caEvent(log, index++)
          .set(CongestionLog.LOCAL_QP, sender.localQp)
          .set(CongestionLog.SL, sender.serviceLevel)
          .set(
              CongestionLog.SERVICE,
              sender.isConnected ? CongestionLog.CONNECTED : CongestionLog.DATAGRAM)
          .set(CongestionLog.REMOTE_QP, sender.remoteQp)
          .set(CongestionLog.LOCAL_LID, sender.localLid)
          .set(CongestionLog.REMOTE_LID, sender.remoteLid)
          .set(CongestionLog.TRIGGERED_AT, timestamp(trigger.timePs));
    }
  }

  @Override
  int setOwn(CcAttribute attribute, int modifier, Struct data) {
    if (attribute == CcAttribute.CA_SETTING) {
      setting.copyField(CaCongestionSetting.PORT_CONTROL, data);
      setting.copyField(CaCongestionSetting.CONTROL_MAP, data);
      for (int level = 0; level < Cc.SERVICE_LEVELS; level++) {
        if (data.has(CaCongestionSetting.CONTROL_MAP, 1L << level)) {
          CaCongestionSetting.entry(setting, level)
              .copyFrom(CaCongestionSetting.entry(data, level));
        }
      }
    } else if (attribute != CcAttribute.TABLE) {
      return MadStatus.UNSUPPORTED_ATTRIBUTE;
    } else if (!hasBlock(modifier) || data.get(CongestionControlTable.LIMIT) >= ENTRIES) {
      return MadStatus.INVALID_VALUE;
    } else {
      limit = data.get(CongestionControlTable.LIMIT);
      indexesOf(modifier)
          .forEach(
              index ->
                  table[index] =
                      CongestionControlTable.Delay.of(CongestionControlTable.entry(data, index)));
    }
    follow();
    return MadStatus.OK;
  }

  @Override
  int getOwn(CcAttribute attribute, int modifier, Struct data) {
    if (attribute == CcAttribute.CA_SETTING) {
      data.copyFrom(setting);
    } else if (attribute != CcAttribute.TABLE) {
      return MadStatus.UNSUPPORTED_ATTRIBUTE;
    } else if (!hasBlock(modifier)) {
      return MadStatus.INVALID_VALUE;
    } else {
      data.set(CongestionControlTable.LIMIT, limit);
      indexesOf(modifier)
          .forEach(index -> table[index].writeTo(CongestionControlTable.entry(data, index)));
    }
    return MadStatus.OK;
  }

  private boolean hasBlock(int block) {
    return block >= 0 && block < tableBlocks();
  }

  private static IntStream indexesOf(int block) {
    return IntStream.range(
        block * CongestionControlTable.BLOCK_ENTRIES,
        (block + 1) * CongestionControlTable.BLOCK_ENTRIES);
  }

  private void follow() {
    isPerSl = setting.has(CaCongestionSetting.PORT_CONTROL, CaCongestionSetting.PER_SL);
    Arrays.setAll(
        rulesBySl,
        level -> FlowThrottle.Rules.of(CaCongestionSetting.entry(setting, level), limit));
  }
}
