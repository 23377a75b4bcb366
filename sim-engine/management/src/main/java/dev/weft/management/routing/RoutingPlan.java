package dev.weft.management.routing;

import dev.weft.management.graph.Destination;
import dev.weft.management.mad.smp.Lft;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What routing decides: the output port for each LID at each switch. Whatever else an engine comes
 * to decide, such as port groups or the SLs of paths, belongs here too. Threads may fill different
 * entries at once.
 */
public final class RoutingPlan {

  private final byte[][] ports;
  private final @Nullable Ranking ranking;

  /** The same entries by LID, then by switch, in a plan that is {@link #withColumns}. */
  private byte @Nullable [][] columns;

  /** Tables without any route. */
  public RoutingPlan(int switchCount, int topLid) {
    byte[] empty = Lft.blank(topLid);
    ports = new byte[switchCount][];
    Arrays.parallelSetAll(ports, sw -> empty.clone());
    ranking = null;
  }

  RoutingPlan(byte[][] ports, Ranking ranking) {
    this.ports = ports;
    this.ranking = ranking;
  }

  private RoutingPlan(byte[][] ports) {
    this.ports = ports;
    ranking = null;
  }

  /** A copy of these tables, by switch. */
  public static RoutingPlan of(List<Lft> tables) {
    return new RoutingPlan(tables.stream().map(Lft::toByteArray).toArray(byte[][]::new));
  }

  /** Tables in which each switch has routes to its own destinations, and no others. */
  static RoutingPlan lastHops(ChannelIndex channels, Ranking ranking) {
    RoutingPlan tables = new RoutingPlan(channels.switchCount, channels.topLid());
    for (int sw = 0; sw < channels.switchCount; sw++) {
      channels.destinationsAt(sw).forEach(tables::deliver);
    }
    return tables.obeying(ranking);
  }

  /** The same tables, with the promise that all their routes are legal for a ranking. */
  RoutingPlan obeying(Ranking ranking) {
    return new RoutingPlan(ports, ranking);
  }

  /**
   * The same tables, which must not change any more, and a copy in which the entries of each LID
   * lie together. That pays if they are to be repaired many times.
   */
  RoutingPlan withColumns() {
    byte[][] copy = new byte[ports[0].length][ports.length];
    for (int block = 0; block < copy.length; block += Lft.BLOCK_LIDS) {
      for (int sw = 0; sw < ports.length; sw++) {
        copyBlock(sw, block, copy);
      }
    }
    RoutingPlan plan = obeying(ranking().orElseThrow());
    plan.columns = copy;
    return plan;
  }

  /** What keeps the routes free of credit loops, without which they cannot be repaired. */
  Optional<Ranking> ranking() {
    return Optional.ofNullable(ranking);
  }

  /** Routes a destination at its home. */
  void deliver(Destination to) {
    Arrays.fill(ports[to.home()], to.lid(), to.lid() + to.lidCount(), (byte) to.port());
  }

  public int port(int sw, int lid) {
    return ports[sw][lid] & 0xFF;
  }

  /** By LID, then by switch, if this plan is {@link #withColumns}. Not a copy. */
  byte @Nullable [][] columns() {
    return columns;
  }

  public void set(int sw, int lid, int port) {
    ports[sw][lid] = (byte) port;
  }

  public Lft lft(int sw) {
    return new Lft(ports[sw]);
  }

  /** For inner loops; not a copy. */
  byte[] table(int sw) {
    return ports[sw];
  }

  private void copyBlock(int sw, int firstLid, byte[][] byLid) {
    for (int lid = firstLid; lid < firstLid + Lft.BLOCK_LIDS; lid++) {
      byLid[lid][sw] = ports[sw][lid];
    }
  }
}
