package dev.weft.simulator.workload.graph;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ranks of one collective, host by host. Its data is cut into channels, one for each adapter of
 * a host. Each channel enters every host at the rank of another adapter, so it keeps to one rail.
 */
public final class RankGroup {
  /**
   * A rank, with any numbers that tell its host from others, and its adapter from others of that
   * host.
   */
  public record Member(int rank, int host, int adapter) {}

  /** Where a rank is: its host's place in the group, and its own in that host. */
  record Seat(int host, int index) {}

  static final int MOST_CHANNELS = 256;

  private final int[] ranks;

  /** By host, and one more: where its ranks begin. */
  private final int[] firsts;

  /** By host and channel: the index at which the channel enters. */
  private final int[][] entries;

  private final Int2ObjectMap<Seat> seats = new Int2ObjectOpenHashMap<>();
  private final int channels;

  /** Hosts keep the order in which they first occur. */
  public RankGroup(List<Member> members) {
    List<List<Member>> hosts =
        List.copyOf(
            members.stream()
                .collect(
                    Collectors.groupingBy(Member::host, LinkedHashMap::new, Collectors.toList()))
                .values());
    ranks = hosts.stream().flatMap(List::stream).mapToInt(Member::rank).toArray();
    firsts = new int[hosts.size() + 1];
    entries = new int[hosts.size()][];
    for (int host = 0; host < hosts.size(); host++) {
      List<Member> own = hosts.get(host);
      firsts[host + 1] = firsts[host] + own.size();
      Set<Integer> adapters = new HashSet<>();
      entries[host] =
          IntStream.range(0, own.size())
              .filter(index -> adapters.add(own.get(index).adapter))
              .toArray();
      for (int index = 0; index < own.size(); index++) {
        seats.put(own.get(index).rank, new Seat(host, index));
      }
    }
    channels =
        hosts.size() == 1
            ? 1
            : Stream.of(entries).mapToInt(each -> each.length).reduce(MOST_CHANNELS, Math::min);
  }

  /** Ranks from 0 up, each on a host of its own. */
  public static RankGroup apart(int count) {
    return new RankGroup(
        IntStream.range(0, count).mapToObj(rank -> new Member(rank, rank, 0)).toList());
  }

  public int size() {
    return ranks.length;
  }

  /** Not a copy. */
  int[] ranks() {
    return ranks;
  }

  public int hosts() {
    return entries.length;
  }

  /** The height of a binary tree of its hosts. */
  int levels() {
    return Integer.SIZE - Integer.numberOfLeadingZeros(hosts() - 1);
  }

  int channels() {
    return channels;
  }

  int ranksOn(int host) {
    return firsts[host + 1] - firsts[host];
  }

  Seat seatOf(int rank) {
    return requireNonNull(seats.get(rank));
  }

  /** A rank's place among all, host by host. */
  int placeOf(int rank) {
    Seat seat = seatOf(rank);
    return firsts[seat.host] + seat.index;
  }

  int atPlace(int place) {
    return ranks[Math.floorMod(place, ranks.length)];
  }

  /**
   * The way of one channel through each host. With {@code isRooted} it enters the first host at its
   * first rank.
   */
  Channel channel(int number, boolean isRooted) {
    return new Channel(number, isRooted);
  }

  /** A chain through the ranks of each host. */
  final class Channel {
    private final int number;
    private final boolean isRooted;

    private Channel(int number, boolean isRooted) {
      this.number = number;
      this.isRooted = isRooted;
    }

    /** How far along its host's chain a rank is. */
    int depthOf(Seat seat) {
      return Math.floorMod(seat.index - entry(seat.host), ranksOn(seat.host));
    }

    int rankAt(int host, int depth) {
      return ranks[firsts[host] + (entry(host) + depth) % ranksOn(host)];
    }

    /** A rank's place in the ring of all the chains. */
    int placeOf(Seat seat) {
      return firsts[seat.host] + depthOf(seat);
    }

    int next(Seat seat) {
      int depth = depthOf(seat) + 1;
      return depth < ranksOn(seat.host)
          ? rankAt(seat.host, depth)
          : rankAt((seat.host + 1) % hosts(), 0);
    }

    int previous(Seat seat) {
      int host = depthOf(seat) > 0 ? seat.host : Math.floorMod(seat.host - 1, hosts());
      return rankAt(host, depthOf(seat) > 0 ? depthOf(seat) - 1 : ranksOn(host) - 1);
    }

    private int entry(int host) {
      return isRooted && host == 0 ? 0 : entries[host][number];
    }
  }
}
