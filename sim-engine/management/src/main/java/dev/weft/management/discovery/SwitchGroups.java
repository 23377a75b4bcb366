package dev.weft.management.discovery;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortGroupInfo;
import dev.weft.management.mad.smp.PortGroups;
import dev.weft.management.mad.smp.Smp;
import java.util.function.Consumer;

/**
 * What one switch holds for adaptive routing.
 *
 * @param levels a bit for each SL that chooses by load
 */
public record SwitchGroups(boolean isEnabled, int levels, PortGroups groups) {
  /** Reads them with one SMP in flight. On hardware the local port refuses the first. */
  public static void read(
      SmpClient smp,
      SubnetNode node,
      Consumer<SwitchGroups> then,
      Consumer<SmpClient.Failure> onFailure) {
    smp.get(
        node.route(),
        Attribute.PORT_GROUP_INFO,
        0,
        info -> new Reading(smp, node, info, then, onFailure).readGroups(0),
        onFailure);
  }

  /** What a PortGroupInfo says, without any group. */
  public static SwitchGroups of(Struct info) {
    return new SwitchGroups(
        info.has(PortGroupInfo.ENABLED, 1), info.get(PortGroupInfo.SL_MASK), new PortGroups());
  }

  /** Whether traffic on SL 0, where most of it is, chooses by load. */
  public boolean spreadsDefaultLevel() {
    return isEnabled && (levels & 1) != 0;
  }

  /** As a PortGroupInfo. */
  public Struct info() {
    return new Struct(Smp.DATA_BYTES)
        .set(PortGroupInfo.ENABLED, isEnabled ? 1 : 0)
        .set(PortGroupInfo.SL_MASK, levels);
  }

  private static final class Reading {
    private final SmpClient smp;
    private final SubnetNode node;
    private final Consumer<SwitchGroups> then;
    private final Consumer<SmpClient.Failure> onFailure;
    private final SwitchGroups held;
    private final int topGroup;
    private final int topLid;

    Reading(
        SmpClient smp,
        SubnetNode node,
        Struct info,
        Consumer<SwitchGroups> then,
        Consumer<SmpClient.Failure> onFailure) {
      this.smp = smp;
      this.node = node;
      this.then = then;
      this.onFailure = onFailure;
      held = of(info);
      topGroup = info.get(PortGroupInfo.GROUP_TOP);
      topLid = info.get(PortGroupInfo.LID_TOP);
    }

    void readGroups(int block) {
      if (topGroup == 0 || block * PortGroups.BLOCK_GROUPS > topGroup) {
        readLids(0);
      } else {
        smp.get(
            node.route(),
            Attribute.PORT_GROUP_TABLE,
            block,
            data -> {
              held.groups.storeGroupBlock(block, data, node.portCount());
              readGroups(block + 1);
            },
            onFailure);
      }
    }

    private void readLids(int block) {
      if (block == PortGroups.lidBlocks(topLid)) {
        then.accept(held);
        return;
      }
      smp.get(
          node.route(),
          Attribute.LID_GROUP_TABLE,
          block,
          data -> {
            held.groups.storeLidBlock(block, data);
            readLids(block + 1);
          },
          onFailure);
    }
  }
}
