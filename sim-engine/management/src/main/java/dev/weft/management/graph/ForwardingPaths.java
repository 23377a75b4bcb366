package dev.weft.management.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every way that a packet may take where switches choose among ports. Each link is followed once,
 * however many paths share it.
 *
 * @param <P> a port: discovered or simulated
 */
public final class ForwardingPaths<P> {
  private static final long ON_PATH = -1;

  private final ForwardingPath.Wiring<P> wiring;
  private final Function<P, int[]> choices;
  private final Predicate<P> isMeant;
  private final List<P> path = new ArrayList<>();

  /** By exit, in the order in which they are found: how many paths arrive from there. */
  private final Map<P, Long> onward = new LinkedHashMap<>();

  private final Map<P, P> before = new HashMap<>();
  private @Nullable ForwardingPath<P> stray;
  private long count;

  private ForwardingPaths(
      ForwardingPath.Wiring<P> wiring, Function<P, int[]> choices, Predicate<P> isMeant) {
    this.wiring = wiring;
    this.choices = choices;
    this.isMeant = isMeant;
  }

  /**
   * Follows a packet from an end port.
   *
   * @param choices gives the ports by which it may leave a switch, for the port by which it came in
   * @param isMeant tells the end ports that are to get it
   */
  public static <P> ForwardingPaths<P> follow(
      P from, ForwardingPath.Wiring<P> wiring, Function<P, int[]> choices, Predicate<P> isMeant) {
    ForwardingPaths<P> paths = new ForwardingPaths<>(wiring, choices, isMeant);
    paths.count =
        wiring.isOnSwitch(from) || isMeant.test(from) ? paths.enter(from) : paths.leave(from);
    return paths;
  }

  /**
   * The ports among which a switch chooses for a packet: the live ones of its group but for that by
   * which it came in, or else the one that keeps its order.
   */
  public static int[] choices(IntStream live, int input, int steady) {
    int[] ports = live.filter(port -> port != input).toArray();
    return ports.length == 0 ? new int[] {steady} : ports;
  }

  /** How many arrive. It stops at the greatest {@code long}. */
  public long count() {
    return count;
  }

  /** The ports by which any of them leaves a node. */
  public List<P> exits() {
    return List.copyOf(onward.keySet());
  }

  /** The first that does not arrive where it should. */
  public Optional<ForwardingPath<P>> stray() {
    return Optional.ofNullable(stray);
  }

  /** A way up to one of the {@link #exits}, which is its last. */
  public List<P> through(P exit) {
    List<P> way = new ArrayList<>();
    for (P at = exit; at != null; at = before.get(at)) {
      way.add(0, at);
    }
    return way;
  }

  private long enter(P entry) {
    if (!wiring.isOnSwitch(entry)) {
      return arrive(entry);
    }
    long sum = 0;
    for (int number : choices.apply(entry)) {
      P exit = wiring.sibling(entry, number);
      long more =
          exit == null
              ? fail(ForwardingPath.End.NO_ROUTE, entry)
              : number == 0 ? arrive(exit) : leave(exit);
      sum = more > Long.MAX_VALUE - sum ? Long.MAX_VALUE : sum + more;
    }
    return sum;
  }

  private long leave(P exit) {
    P entry = wiring.beyond(exit);
    if (entry == null) {
      return fail(ForwardingPath.End.LINK_DOWN, exit);
    }
    Long known = onward.putIfAbsent(exit, ON_PATH);
    if (known != null) {
      return known == ON_PATH ? fail(ForwardingPath.End.LOOP, exit) : known;
    }
    if (!path.isEmpty()) {
      before.put(exit, path.get(path.size() - 1));
    }
    path.add(exit);
    long paths = enter(entry);
    path.remove(path.size() - 1);
    onward.put(exit, paths);
    return paths;
  }

  private long arrive(P endPort) {
    return isMeant.test(endPort) ? 1 : fail(ForwardingPath.End.ARRIVED, endPort);
  }

  private long fail(ForwardingPath.End end, P last) {
    stray = stray == null ? new ForwardingPath<>(List.copyOf(path), end, last) : stray;
    return 0;
  }
}
