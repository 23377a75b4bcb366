package dev.weft.management.routing;

import dev.weft.management.mad.smp.Lft;
import dev.weft.management.mad.smp.PortGroups;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The first half of a repair of adaptive routes. An old group may lead to a switch whose new route
 * turns back, so groups must lose such ports before that route is written.
 *
 * <p>First the LFT entries change whose new port was a choice already. Then each group loses the
 * ports that its successor lacks. Neither gives a packet a way that it did not have, or takes a
 * LID's last live port. After that a switch has only new choices or its old LFT port, as in a
 * repair of static routes.
 */
public final class GroupNarrowing {
  /** One switch's tables. Its groups are empty if it does not use them. */
  public record Routes(Lft lft, PortGroups groups) {}

  private final List<Routes> held;
  private final List<Routes> wanted;

  /** The LIDs that have a group on any switch, before or after. */
  private final BitSet grouped = new BitSet();

  /** Both are by switch. */
  public GroupNarrowing(List<Routes> held, List<Routes> wanted) {
    this.held = held;
    this.wanted = wanted;
    Stream.concat(held.stream(), wanted.stream())
        .map(Routes::groups)
        .forEach(
            groups -> {
              int top = groups.topLid();
              for (int lid = grouped.nextClearBit(0);
                  lid <= top;
                  lid = grouped.nextClearBit(lid + 1)) {
                grouped.set(lid, groups.portsOf(groups.groupOf(lid)).length > 0);
              }
            });
  }

  /** What a switch is to hold halfway. Every switch's LFT is to be written before any groups. */
  public Routes halfway(int sw) {
    PortGroups old = held.get(sw).groups;
    PortGroups goal = wanted.get(sw).groups;
    Lft lft = earlyEntries(held.get(sw), wanted.get(sw).lft);
    return new Routes(lft, old.hasSamePortsAs(goal) ? old : narrowed(old, goal, lft));
  }

  private Lft earlyEntries(Routes old, Lft goal) {
    if (goal.nextBlockNotIn(old.lft, 0) >= goal.blocks()) {
      return goal;
    }
    byte[] ports = goal.toByteArray();
    for (int lid = grouped.nextSetBit(0); lid >= 0; lid = grouped.nextSetBit(lid + 1)) {
      int from = old.lft.port(lid);
      int to = goal.port(lid);
      if (from != to
          && from != Lft.NO_ROUTE
          && to != Lft.NO_ROUTE
          && !(holds(old.groups, lid, from) && holds(old.groups, lid, to))) {

        ports[lid] = (byte) from;
      }
    }
    return new Lft(ports);
  }

  private static PortGroups narrowed(PortGroups old, PortGroups goal, Lft lft) {
    PortGroups narrowed = new PortGroups();
    Map<Long, Integer> numbers = new HashMap<>();
    long lastKey = -1;
    int group = 0;
    for (int lid = old.topLid(); lid > 0; lid--) {
      int from = old.groupOf(lid);
      int to = goal.groupOf(lid);
      int port = lft.port(lid);
      // A switch tells its neighbours of a dead end only while the group holds the LFT's port.
      int alone = !holds(goal, lid, port) && holds(old, lid, port) ? port : 0;
      long key = (long) from << 32 | (long) to << 8 | alone;
      if (key != lastKey) {
        lastKey = key;
        group =
            numbers.computeIfAbsent(
                key, any -> add(narrowed, old.maskOf(from), goal.maskOf(to), alone));
      }
      narrowed.setGroup(lid, group);
    }
    return narrowed;
  }

  /** The group of the ports in both masks, or of one port alone if that is not 0. */
  private static int add(PortGroups groups, BitSet ports, BitSet others, int alone) {
    ports.and(others);
    if (alone != 0) {
      ports.clear();
      ports.set(alone);
    }
    return ports.isEmpty() ? 0 : groups.addGroup(ports);
  }

  private static boolean holds(PortGroups groups, int lid, int port) {
    return groups.choices(lid, port).length > 0;
  }
}
