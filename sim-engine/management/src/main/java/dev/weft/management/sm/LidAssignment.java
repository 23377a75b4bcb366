package dev.weft.management.sm;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.topology.Lids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The LIDs that a sweep gives to the end ports of its subnet. */
final class LidAssignment {
  private final Map<SubnetPort, LidBlock> blocks = new HashMap<>();
  private int topLid;

  void assign(SweepContext sweep, LidMemory memory) {
    List<SubnetPort> ports = sweep.subnet().endPorts();
    List<LidAllocator.Claim> claims =
        ports.stream().map(port -> claim(port, sweep.inheritance(), memory)).toList();
    int maxLid = maxLid(sweep.subnet());
    int[] lids = LidAllocator.allocate(claims, memory.lids(), maxLid);
    Map<Long, LidBlock> byGuid = new HashMap<>(2 * ports.size());
    for (int i = 0; i < lids.length; i++) {
      if (lids[i] == Lids.NONE) {
        sweep.report(ports.get(i), "no LID is left for it; the switches hold LIDs up to " + maxLid);
      } else {
        LidBlock block = new LidBlock(lids[i], claims.get(i).lmc());
        blocks.put(ports.get(i), block);
        topLid = Math.max(topLid, block.last());
        byGuid.put(ports.get(i).guid(), block);
      }
    }
    memory.update(byGuid);
  }

  /** An end port's address, unless there was no room for it. */
  Optional<LidBlock> of(SubnetPort endPort) {
    return Optional.ofNullable(blocks.get(endPort));
  }

  int topLid() {
    return topLid;
  }

  private static LidAllocator.Claim claim(
      SubnetPort port, InheritedSettings inheritance, LidMemory memory) {
    Optional<LidBlock> remembered = memory.blockOf(port.guid());
    int lmc = 0;
    if (!port.node().isSwitch()) {
      lmc = inheritance.lmc(port, remembered);
    } else if (port.node().hasEnhancedPort0()) {
      lmc = port.lid() == Lids.NONE ? remembered.map(LidBlock::lmc).orElse(port.lmc()) : port.lmc();
    }
    return new LidAllocator.Claim(port.lid(), memory.lidOf(port.guid()), lmc);
  }

  /** Every switch must be able to forward every LID. */
  private static int maxLid(Subnet subnet) {
    return subnet.switches().stream()
        .mapToInt(node -> node.switchInfo().get(SwitchInfo.LINEAR_CAP) - 1)
        .reduce(Lids.MAX_UNICAST, Math::min);
  }
}
