package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.fabric.device.FactorySettings;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Node;

final class NodeInfoHandler implements AttributeHandler {
  @Override
  public void get(Port arrival, int modifier, Struct data) {
    Node node = arrival.device().node();
    data.set(NodeInfo.BASE_VERSION, Smp.VERSION)
        .set(NodeInfo.CLASS_VERSION, Smp.VERSION)
        .set(NodeInfo.NODE_TYPE, NodeInfo.nodeType(node.kind()))
        .set(NodeInfo.PORT_COUNT, node.portCount())
        .set(NodeInfo.SYSTEM_IMAGE_GUID, node.systemImageGuid())
        .set(NodeInfo.NODE_GUID, node.guid())
        .set(NodeInfo.PORT_GUID, node.endPort(arrival.number()).guid())
        .set(NodeInfo.PARTITION_CAP, FactorySettings.END_PORT_P_KEYS)
        .set(NodeInfo.DEVICE_ID, node.deviceId())
        .set(NodeInfo.ARRIVAL_PORT, arrival.number())
        .set(NodeInfo.VENDOR_ID, node.vendorId());
  }
}
