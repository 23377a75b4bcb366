package dev.weft.session.analysis.check;

import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.GeneralInfo;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Request;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.smp.MlnxExtPortInfo;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.PortState;
import dev.weft.topology.Firmware;
import dev.weft.topology.Lids;
import dev.weft.topology.Node;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Asks each of Mellanox's devices for its firmware. */
public final class FirmwareReader {
  /** Where a vendor key guards the class, every question would wait out its retries. */
  private static final int SILENCES_TO_GIVE_UP = 8;

  private final SmpClient smp;
  private final Map<SubnetPort, int[]> keys;
  private final Map<SubnetNode, Firmware> found;
  private final Consumer<SubnetNode> onUnread;
  private int[] localKeys = {};
  private int silencesInARow;

  /** {@code keys} are the P_Keys of end ports. Any other port is asked in the default partition. */
  public FirmwareReader(
      SmpClient smp,
      Map<SubnetPort, int[]> keys,
      Map<SubnetNode, Firmware> found,
      Consumer<SubnetNode> onUnread) {
    this.smp = smp;
    this.keys = keys;
    this.found = found;
    this.onUnread = onUnread;
  }

  /** These MADs travel as those for counters do, so {@code silent} nodes are not asked again. */
  public void read(Subnet subnet, Collection<SubnetNode> silent, Runnable then) {
    Set<SubnetNode> asked = new HashSet<>(silent);
    List<SubnetPort> agents =
        subnet.endPorts().stream()
            .filter(
                port ->
                    subnet.localPort().state() == PortState.ACTIVE
                        && port.isActive()
                        && Lids.isUnicast(port.lid()))
            .filter(port -> hasFirmware(port.node()) && asked.add(port.node()))
            .toList();
    Runnable askAll = () -> smp.forEach(agents, this::ask, then);
    PKeyTables.readWhole(
        smp,
        subnet.localPort(),
        AsyncSteps.keep(held -> localKeys = held, askAll),
        failure -> askAll.run());
  }

  /** An aggregation node is a part of its switch. */
  private static boolean hasFirmware(SubnetNode node) {
    return MlnxExtPortInfo.isOfferedBy(node.info().get(NodeInfo.VENDOR_ID))
        && !Node.describesAggregationNode(node.description());
  }

  private void ask(SubnetPort port) {
    if (silencesInARow >= SILENCES_TO_GIVE_UP) {
      onUnread.accept(port.node());
      return;
    }
    int index =
        PKeyTables.indexFor(localKeys, keys.getOrDefault(port, new int[] {PartitionKeys.DEFAULT}));
    smp.transactions()
        .submit(
            new Request() {
              @Override
              public void write(Mad mad) {
                GeneralInfo.request(mad, port.lid())
                    .service(ServiceAddress.DEFAULT.inPartition(index));
              }

              @Override
              public void onResponse(Mad response) {
                silencesInARow = 0;
                if (response.get(Mad.STATUS) == MadStatus.OK) {
                  found.put(port.node(), GeneralInfo.read(GeneralInfo.data(response)));
                } else {
                  onUnread.accept(port.node());
                }
              }

              @Override
              public void onTimeout() {
                silencesInARow++;
                onUnread.accept(port.node());
              }
            });
  }
}
