package dev.weft.management.discovery;

import dev.weft.management.event.Progress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.topology.Lids;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The forwarding tables that one switch holds, read from it block by block. */
public final class SwitchTables {
  /** Which of its tables are read. */
  public enum Kinds {
    UNICAST,
    MULTICAST,
    BOTH
  }

  private final SubnetNode node;
  private final int topLid;
  private final byte[] outputPorts;
  private final TreeMap<Integer, BitSet> multicastPorts = new TreeMap<>();

  private final Kinds kinds;
  private boolean isUnicastComplete;

  private SwitchTables(SubnetNode node, Kinds kinds) {
    this.node = node;
    this.kinds = kinds;
    topLid = Math.min(node.switchInfo().get(SwitchInfo.LINEAR_TOP), Lids.MAX_UNICAST);
    outputPorts = Lft.blank(topLid);
  }

  /** Reads the tables of every switch, and gives them to {@code then} in the subnet's order. */
  public static void read(
      SmpClient smp,
      Subnet subnet,
      Kinds kinds,
      Progress progress,
      Consumer<Problem> problems,
      Consumer<List<SwitchTables>> then) {
    List<SwitchTables> all =
        subnet.switches().stream().map(node -> new SwitchTables(node, kinds)).toList();
    smp.forEach(
        all,
        progress.counting("Reading tables", all.size(), one -> one.start(smp, problems)),
        () -> then.accept(all));
  }

  /** Reads the unicast tables, and then tells {@code onUnread} of each that is incomplete. */
  public static void readLfts(
      SmpClient smp,
      Subnet subnet,
      Progress progress,
      Consumer<SubnetNode> onUnread,
      Consumer<List<SwitchTables>> then) {
    Consumer<List<SwitchTables>> noteGaps =
        all ->
            all.stream()
                .filter(one -> !one.isUnicastComplete)
                .map(SwitchTables::node)
                .forEach(onUnread);
    read(smp, subnet, Kinds.UNICAST, progress, problem -> {}, noteGaps.andThen(then));
  }

  public SubnetNode node() {
    return node;
  }

  /** The switch forwards no LID above this one. */
  public int topLid() {
    return topLid;
  }

  /** Whether the switch answered for every block of its linear table. */
  public boolean isUnicastComplete() {
    return isUnicastComplete;
  }

  public int outputPort(int lid) {
    return lid <= topLid ? outputPorts[lid] & 0xFF : Lft.NO_ROUTE;
  }

  /** The blocks up to the top, as the switch holds them. */
  public Lft lft() {
    return new Lft(outputPorts);
  }

  /** The ports of each multicast LID that has any, in order of LID. */
  public Map<Integer, BitSet> multicastPorts() {
    return Collections.unmodifiableMap(multicastPorts);
  }

  private void start(SmpClient smp, Consumer<Problem> problems) {
    if (kinds == Kinds.MULTICAST) {
      readMasks(smp, 0, 0, problems);
    } else {
      readLinear(smp, 0, problems);
    }
  }

  private void readLinear(SmpClient smp, int block, Consumer<Problem> problems) {
    if (block * Lft.BLOCK_LIDS == outputPorts.length) {
      isUnicastComplete = true;
      if (kinds == Kinds.BOTH) {
        readMasks(smp, 0, 0, problems);
      }
      return;
    }
    smp.get(
        node.route(),
        Attribute.LINEAR_FORWARDING_TABLE,
        block,
        data -> {
          data.copyTo(outputPorts, block * Lft.BLOCK_LIDS);
          readLinear(smp, block + 1, problems);
        },
        failure -> problems.accept(Problem.at(node, failure)));
  }

  private void readMasks(SmpClient smp, int block, int position, Consumer<Problem> problems) {
    int firstLid = Lids.FIRST_MULTICAST + block * TableBlocks.PORT_MASKS.length();
    if (firstLid > topMulticastLid()) {
      return;
    }
    int firstPort = position * TableBlocks.PORTS_PER_MASK;
    boolean isLastPosition = firstPort + TableBlocks.PORTS_PER_MASK > node.portCount();
    smp.get(
        node.route(),
        Attribute.MULTICAST_FORWARDING_TABLE,
        TableBlocks.multicastModifier(block, position),
        data -> {
          storeMasks(data, firstLid, firstPort);
          readMasks(
              smp, isLastPosition ? block + 1 : block, isLastPosition ? 0 : position + 1, problems);
        },
        failure -> problems.accept(Problem.at(node, failure)));
  }

  /** A top of 0 says nothing, and one just below the multicast range says that none is in use. */
  private int topMulticastLid() {
    int top = node.switchInfo().get(SwitchInfo.MULTICAST_TOP);
    return top != 0 && Capability.MULTICAST_TOP.isIn(node.port(0).info())
        ? top
        : Lids.FIRST_MULTICAST + node.switchInfo().get(SwitchInfo.MULTICAST_CAP) - 1;
  }

  private void storeMasks(Struct data, int firstLid, int firstPort) {
    for (int entry = 0; entry < TableBlocks.PORT_MASKS.length(); entry++) {
      for (long mask = data.get(TableBlocks.PORT_MASKS, entry); mask != 0; mask &= mask - 1) {
        multicastPorts
            .computeIfAbsent(firstLid + entry, lid -> new BitSet())
            .set(firstPort + Long.numberOfTrailingZeros(mask));
      }
    }
  }
}
