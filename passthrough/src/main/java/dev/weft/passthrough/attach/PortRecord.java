package dev.weft.passthrough.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.RateCodes;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.simulator.LiveFabric;
import dev.weft.topology.Node;
import dev.weft.topology.PortRef;
import dev.weft.topology.Rate;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** What Linux shows of a port and its adapter: {@code struct host_port} in host.h. */
record PortRecord(
    PortRef place, Node node, String caName, Struct info, Rate rate, IntList partitionKeys) {
  private static final int NAME_BYTES = 24;
  private static final int BYTES = 360;

  static PortRecord read(PortRef place, Node node, String caName, LiveFabric fabric) {
    return new PortRecord(
        place,
        node,
        caName,
        fabric.portInfo(place),
        fabric.shownRate(place),
        IntList.of(fabric.partitionKeys(place)));
  }

  boolean isActive() {
    return info.get(PortInfo.STATE) == PortState.ACTIVE.code();
  }

  boolean hasLink() {
    return info.get(PortInfo.STATE) != PortState.DOWN.code();
  }

  ByteBuffer encode() {
    ByteBuffer out =
        AttachProtocol.allocate(BYTES)
            .putInt(place.node())
            .putInt(place.port())
            .putLong(node.guid())
            .putLong(node.systemImageGuid())
            .putLong(node.endPort(place.port()).guid())
            .putLong(info.getLong(PortInfo.GID_PREFIX))
            .putInt(NodeInfo.nodeType(node.kind()))
            .putInt(node.deviceId())
            .putInt(info.get(PortInfo.LID))
            .putInt(info.get(PortInfo.LMC))
            .putInt(info.get(PortInfo.SM_LID))
            .putInt(info.get(PortInfo.SM_SL))
            .putInt(info.get(PortInfo.STATE))
            .putInt(info.get(PortInfo.PHYSICAL_STATE))
            .putInt((int) RateCodes.nominalGbps(rate))
            .putInt(info.get(PortInfo.CAPABILITIES));
    partitionKeys.intStream().forEach(key -> out.putChar((char) key));
    return out.put(Arrays.copyOf(caName.getBytes(UTF_8), NAME_BYTES)).flip();
  }
}
