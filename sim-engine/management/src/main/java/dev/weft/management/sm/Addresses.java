package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetNode;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.topology.Lids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The LIDs that a sweep gives to the end ports of its subnet. */
final class Addresses {
  /** By {@link SubnetPort#index}. */
  private final @Nullable LidBlock[] blocks;

  private int topLid;

  private Addresses(int endPorts) {
    blocks = new LidBlock[endPorts];
  }

  static Addresses assign(SweepContext sweep, LidMemory memory) {
    List<SubnetPort> ports = sweep.subnet().endPorts();
    List<LidAllocator.Claim> claims =
        ports.stream()
            .map(
                port ->
                    new LidAllocator.Claim(
                        port.lid(),
                        memory.lidOf(port.guid()),
                        lmc(port, sweep.inheritance(), memory)))
            .toList();
    int maxLid = maxLid(sweep.subnet());
    int[] lids = LidAllocator.allocate(claims, memory.lids(), maxLid);
    Addresses addresses = new Addresses(ports.size());
    Map<Long, LidBlock> byGuid = new HashMap<>(2 * ports.size());
    for (int i = 0; i < lids.length; i++) {
      if (lids[i] == Lids.NONE) {
        sweep.report(ports.get(i), "no LID is left for it; the switches hold LIDs up to " + maxLid);
      } else {
        LidBlock block = new LidBlock(lids[i], claims.get(i).lmc());
        addresses.blocks[i] = block;
        addresses.topLid = Math.max(addresses.topLid, block.last());
        byGuid.put(ports.get(i).guid(), block);
      }
    }
    memory.update(byGuid);
    return addresses;
  }

  /** The address that a port goes by, unless there was no room for it. */
  Optional<LidBlock> of(SubnetPort port) {
    return Optional.ofNullable(blocks[port.index()]);
  }

  int topLid() {
    return topLid;
  }

  private static int lmc(SubnetPort port, Inheritance inheritance, LidMemory memory) {
    SubnetNode node = port.node();
    if (!node.isSwitch()) {
      return inheritance.lmc(port, memory.blockOf(port.guid()));
    }
    int own =
        port.lid() == Lids.NONE
            ? memory.blockOf(port.guid()).map(LidBlock::lmc).orElse(port.lmc())
            : port.lmc();
    return node.switchInfo().has(SwitchInfo.ENHANCED_PORT_0, 1) ? own : 0;
  }

  /** Every switch must be able to forward every LID. */
  private static int maxLid(Subnet subnet) {
    return subnet.switches().stream()
        .mapToInt(node -> node.switchInfo().get(SwitchInfo.LINEAR_CAP) - 1)
        .reduce(Lids.MAX_UNICAST, Math::min);
  }
}
