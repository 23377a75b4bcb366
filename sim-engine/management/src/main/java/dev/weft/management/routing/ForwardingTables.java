package dev.weft.management.routing;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The output port for each LID at each switch. Threads may fill different entries at once. */
public final class ForwardingTables {
  public static final int NO_ROUTE = 0xFF;

  /** Tables are a whole number of the blocks in which switches take them. */
  public static final int BLOCK_LIDS = 64;

  private final byte[][] ports;
  private final @Nullable Ranking ranking;

  /** Tables without any route. */
  public ForwardingTables(int switchCount, int topLid) {
    byte[] empty = emptyTable(topLid);
    ports = new byte[switchCount][];
    Arrays.parallelSetAll(ports, sw -> empty.clone());
    ranking = null;
  }

  ForwardingTables(byte[][] ports, Ranking ranking) {
    this.ports = ports;
    this.ranking = ranking;
  }

  static byte[] emptyTable(int topLid) {
    byte[] empty = new byte[(topLid / BLOCK_LIDS + 1) * BLOCK_LIDS];
    Arrays.fill(empty, (byte) NO_ROUTE);
    return empty;
  }

  /** Tables in which each switch has routes to its own destinations, and no others. */
  static ForwardingTables lastHops(Channels channels, Ranking ranking) {
    ForwardingTables tables = new ForwardingTables(channels.switchCount, channels.topLid());
    for (int sw = 0; sw < channels.switchCount; sw++) {
      channels.destinationsAt(sw).forEach(tables::deliver);
    }
    return tables.obeying(ranking);
  }

  /** The same tables, with the promise that all their routes are legal for a ranking. */
  ForwardingTables obeying(Ranking ranking) {
    return new ForwardingTables(ports, ranking);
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

  /** One switch's table, indexed by LID. It is not a copy: all of them together can be 200 MB. */
  public byte[] table(int sw) {
    return ports[sw];
  }
}
