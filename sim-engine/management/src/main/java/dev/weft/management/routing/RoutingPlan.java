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
}
