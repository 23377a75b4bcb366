package dev.weft.management.congestion;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.CaCongestionSetting;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CongestionControlTable;
import dev.weft.management.mad.cc.SwitchCongestionSetting;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What a manager tells the switches and the adapters about congestion.
 *
 * @param victimMask the ports that mark even without credits; if empty, those that lead to end
 *     nodes
 * @param isPerSl whether an adapter slows a whole SL down, and not just the queue pair that was
 *     marked
 * @param reactions by SL
 */
public record CongestionControl(
    int threshold,
    int packetSize,
    int markingRate,
    Optional<BigInteger> victimMask,
    boolean isPerSl,
    List<Reaction> reactions,
    List<CongestionControlTable.Delay> table) {
  /**
   * How a sender's index moves on one SL. Without a {@code timer}, each port gets one that suits
   * its link.
   */
  public record Reaction(OptionalInt timer, int increase, int trigger, int minimum) {
    public static final Reaction NONE = new Reaction(OptionalInt.of(0), 0, 0, 0);
    public static final Reaction DEFAULT = new Reaction(OptionalInt.empty(), 1, 8, 0);
  }

  public static final int MOST_ENTRIES =
      CongestionControlTable.USUAL_BLOCKS * CongestionControlTable.BLOCK_ENTRIES;

  public static final CongestionControl OFF =
      new CongestionControl(
          0,
          0,
          0,
          Optional.of(BigInteger.ZERO),
          false,
          Collections.nCopies(Cc.SERVICE_LEVELS, Reaction.NONE),
          List.of(CongestionControlTable.Delay.NONE));

  public static final CongestionControl DEFAULT =
      new CongestionControl(
          15,
          8,
          3,
          Optional.empty(),
          false,
          Collections.nCopies(Cc.SERVICE_LEVELS, Reaction.DEFAULT),
          defaultTable());

  /**
   * The default timer lasts this many packets. A port marks one in four, and each flow needs a mark
   * in each period, so a port holds fewer than 128 flows. A longer timer shares a link less evenly.
   */
  private static final int TIMER_PACKETS = 512;

  /** Whether packets are marked, and a mark slows its sender down. */
  public boolean isOn() {
    return threshold > 0
        && reactions.stream().anyMatch(reaction -> reaction.increase > 0)
        && table.stream().anyMatch(delay -> delay.multiplier() > 0);
  }

  public Struct switchSetting(BigInteger victims) {
    Struct setting =
        new Struct(Cc.DATA_BYTES)
            .set(
                SwitchCongestionSetting.CONTROL_MAP,
                SwitchCongestionSetting.HAS_VICTIM_MASK
                    | SwitchCongestionSetting.HAS_THRESHOLD_AND_SIZE
                    | SwitchCongestionSetting.HAS_MARKING_RATE)
            .set(SwitchCongestionSetting.THRESHOLD, threshold)
            .set(SwitchCongestionSetting.PACKET_SIZE, packetSize)
            .set(SwitchCongestionSetting.MARKING_RATE, markingRate);
    Cc.writeMask(SwitchCongestionSetting.victimMask(setting), victims);
    return setting;
  }

  /** For a port on which the largest packet takes so long. */
  public Struct caSetting(double packetNs) {
    long suitable =
        Math.max(
            1,
            Math.min(
                CaCongestionSetting.TIMER.max(),
                Math.round(TIMER_PACKETS * packetNs / Cc.TICK_NS)));
    Struct setting =
        new Struct(Cc.DATA_BYTES)
            .set(CaCongestionSetting.PORT_CONTROL, isPerSl ? CaCongestionSetting.PER_SL : 0)
            .set(CaCongestionSetting.CONTROL_MAP, CaCongestionSetting.CONTROL_MAP.max());
    for (int level = 0; level < reactions.size(); level++) {
      Reaction reaction = reactions.get(level);
      CaCongestionSetting.entry(setting, level)
          .set(CaCongestionSetting.TIMER, reaction.timer.orElse((int) suitable))
          .set(CaCongestionSetting.INCREASE, reaction.increase)
          .set(CaCongestionSetting.TRIGGER, reaction.trigger)
          .set(CaCongestionSetting.MINIMUM, reaction.minimum);
    }
    return setting;
  }

  /** The blocks of as much of the table as fits in so many. */
  public List<Struct> tableBlocks(int capacity) {
    int entries = Math.min(table.size(), capacity * CongestionControlTable.BLOCK_ENTRIES);
    List<Struct> blocks = new ArrayList<>();
    for (int index = 0; index < entries; index++) {
      if (index % CongestionControlTable.BLOCK_ENTRIES == 0) {
        blocks.add(new Struct(Cc.DATA_BYTES).set(CongestionControlTable.LIMIT, entries - 1));
      }
      table.get(index).writeTo(CongestionControlTable.entry(blocks.get(blocks.size() - 1), index));
    }
    return blocks;
  }

  /**
   * Each step adds an eighth of a packet time, which is the least possible, or slows a flow by 5%
   * if that is more.
   */
  private static List<CongestionControlTable.Delay> defaultTable() {
    return Stream.iterate(0, eighths -> eighths + Math.max(1, (8 + eighths) / 20))
        .limit(MOST_ENTRIES)
        .map(eighths -> new CongestionControlTable.Delay(3, eighths))
        .toList();
  }
}
