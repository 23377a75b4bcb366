package dev.weft.simulator.fabric.congestion;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CcAttribute;
import dev.weft.management.mad.cc.CongestionLog;
import dev.weft.management.mad.cc.SwitchCongestionSetting;
import dev.weft.management.mad.cc.SwitchPortCongestionSetting;
import dev.weft.simulator.fabric.link.CongestionMarker;
import dev.weft.simulator.fabric.link.LinkLayer;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A switch's settings for congestion control, and its log. The fields for credit starvation are
 * kept, and do nothing.
 */
public final class SwitchCongestion extends CongestionRegisters {
  private final List<LinkLayer> outlets;
  private final List<CongestionMarker> markers;
  private final Struct setting = new Struct(Cc.DATA_BYTES);

  /** By port, as elements of SwitchPortCongestionSetting. */
  private final List<Struct> elements;

  /** {@code outlets} are by port. */
  public SwitchCongestion(List<LinkLayer> outlets, SplittableRandom random) {
    this.outlets = outlets;
    markers =
        Stream.generate(() -> new CongestionMarker(random.split())).limit(outlets.size()).toList();
    elements =
        Stream.generate(
                () ->
                    new Struct(SwitchPortCongestionSetting.ELEMENT_BYTES)
                        .set(SwitchPortCongestionSetting.IS_VALID, 1))
            .limit(outlets.size())
            .toList();
  }

  @Override
  int tableBlocks() {
    return 0;
  }

  @Override
  void takeLog(Struct log, long nowPs) {
    long marks = 0;
    BigInteger ports = BigInteger.ZERO;
    for (int port = 0; port < markers.size(); port++) {
      long count = markers.get(port).takeCount();
      marks += count;
      ports = count > 0 ? ports.setBit(port) : ports;
    }
    log.set(CongestionLog.TYPE, CongestionLog.OF_SWITCH)
        .set(CongestionLog.MARKS, Math.min(marks, CongestionLog.MARKS.max()))
        .set(CongestionLog.SWITCH_TIME, timestamp(nowPs));
    Cc.writeMask(CongestionLog.portMap(log), ports);
    List<CongestionMarker.Mark> latest =
        markers.stream()
            .flatMap(marker -> marker.latest().stream())
            .sorted(Comparator.comparingLong(CongestionMarker.Mark::timePs).reversed())
            .limit(CongestionLog.SWITCH_EVENTS)
            .toList();
    for (int i = 0; i < latest.size(); i++) {
      CongestionMarker.Mark mark = latest.get(i);
      CongestionLog.switchEvent(log, i)
          .set(CongestionLog.SOURCE_LID, mark.sourceLid())
          .set(CongestionLog.DESTINATION_LID, mark.destinationLid())
          .set(CongestionLog.MARKED_SL, mark.serviceLevel())
          .set(CongestionLog.MARKED_AT, timestamp(mark.timePs()));
    }
  }

  @Override
  int setOwn(CcAttribute attribute, int modifier, Struct data) {
    if (attribute == CcAttribute.SWITCH_SETTING) {
      setWhole(data);
    } else if (attribute != CcAttribute.SWITCH_PORT_SETTING) {
      return MadStatus.UNSUPPORTED_ATTRIBUTE;
    } else {
      portsOf(modifier)
          .forEach(port -> setPort(port, SwitchPortCongestionSetting.element(data, port)));
    }
    BigInteger victims = Cc.readMask(SwitchCongestionSetting.victimMask(setting));
    for (int port = 1; port < outlets.size(); port++) {
      CongestionMarker marker = markers.get(port);
      marker.follow(elements.get(port), victims.testBit(port));
      outlets.get(port).markWith(marker.isOn() ? marker : null);
    }
    return MadStatus.OK;
  }

  @Override
  int getOwn(CcAttribute attribute, int modifier, Struct data) {
    if (attribute == CcAttribute.SWITCH_SETTING) {
      data.copyFrom(setting);
      return MadStatus.OK;
    }
    if (attribute != CcAttribute.SWITCH_PORT_SETTING) {
      return MadStatus.UNSUPPORTED_ATTRIBUTE;
    }
    portsOf(modifier)
        .forEach(
            port -> SwitchPortCongestionSetting.element(data, port).copyFrom(elements.get(port)));
    return portsOf(modifier).findAny().isPresent() ? MadStatus.OK : MadStatus.INVALID_VALUE;
  }

  private IntStream portsOf(int block) {
    return IntStream.range(0, outlets.size())
        .filter(port -> port / SwitchPortCongestionSetting.BLOCK_PORTS == block);
  }

  private void setPort(int port, Struct element) {
    if (element.has(SwitchPortCongestionSetting.IS_VALID, 1)
        && !element.has(SwitchPortCongestionSetting.IS_FOR_STARVATION, 1)) {
      elements.get(port).copyFrom(element);
    }
  }

  /** What it changes, it changes on every port. */
  private void setWhole(Struct data) {
    Field map = SwitchCongestionSetting.CONTROL_MAP;
    setting.copyField(map, data);
    if (data.has(map, SwitchCongestionSetting.HAS_VICTIM_MASK)) {
      SwitchCongestionSetting.victimMask(setting)
          .copyFrom(SwitchCongestionSetting.victimMask(data));
    }
    if (data.has(map, SwitchCongestionSetting.HAS_CREDIT_MASK)) {
      SwitchCongestionSetting.creditMask(setting)
          .copyFrom(SwitchCongestionSetting.creditMask(data));
    }
    if (data.has(map, SwitchCongestionSetting.HAS_THRESHOLD_AND_SIZE)) {
      spread(data, SwitchCongestionSetting.THRESHOLD, SwitchPortCongestionSetting.THRESHOLD);
      spread(data, SwitchCongestionSetting.PACKET_SIZE, SwitchPortCongestionSetting.PACKET_SIZE);
    }
    if (data.has(map, SwitchCongestionSetting.HAS_STARVATION)) {
      setting.copyField(SwitchCongestionSetting.STARVATION_THRESHOLD, data);
      setting.copyField(SwitchCongestionSetting.STARVATION_DELAY, data);
    }
    if (data.has(map, SwitchCongestionSetting.HAS_MARKING_RATE)) {
      spread(data, SwitchCongestionSetting.MARKING_RATE, SwitchPortCongestionSetting.MARKING_RATE);
    }
  }

  private void spread(Struct data, Field ofSwitch, Field ofPort) {
    setting.copyField(ofSwitch, data);
    elements.forEach(element -> element.set(ofPort, data.get(ofSwitch)));
  }
}
