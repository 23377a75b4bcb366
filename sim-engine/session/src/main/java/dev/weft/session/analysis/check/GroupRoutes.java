package dev.weft.session.analysis.check;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Follows every port of every group, as {@link AllRoutes} follows the one port of each table. The
 * LIDs of one leaf mostly have the same groups everywhere, and are then followed once.
 */
final class GroupRoutes {
  private static final byte UNSEEN = 0;
  private static final byte ON_PATH = 1;
  private static final byte DONE = 2;

  private final SwitchGraph graph;
  private final SwitchExits exits;
  private final ChannelDependencies turns;
  private final Map<AllRoutes.Break, Set<Destination>> losses = new LinkedHashMap<>();
  private final Map<AllRoutes.Break, Set<Destination>> avoided = new LinkedHashMap<>();
  private final int[] senders;
  private final int[] part;

  // For the LID in hand. A switch that delivers it has no ports.
  private final byte[][] ports;
  private final byte[] state;
  private final Set<AllRoutes.Break> breaks = new LinkedHashSet<>();

  /** The switches of the walk, and how many ports of each have been taken. */
  private final IntArrayList path = new IntArrayList();

  private final int[] taken;

  private int[] hopsToHome = {};
  private int home = SwitchGraph.NO_SWITCH;

  GroupRoutes(SwitchGraph graph, SwitchExits exits) {
    this.graph = graph;
    this.exits = exits;
    turns = new ChannelDependencies(graph, 1);
    part = graph.partOfEach();
    ports = new byte[part.length][];
    state = new byte[part.length];
    taken = new int[part.length];
    List<Destination> hosts =
        graph.destinations().stream()
            .filter(Destination::isHost)
            .sorted(Comparator.comparingInt(Destination::home))
            .toList();
    senders = hosts.stream().mapToInt(Destination::home).distinct().toArray();
    for (Destination to : hosts) {
      for (int lid = to.lid(); lid < to.lid() + to.lidCount(); lid++) {
        if (takeUp(to, lid)) {
          followAll();
        }
        breaks.forEach(end -> note(losses, end, to));
        if (exits.hasDeadPorts()) {
          noteDeadPorts(to, lid);
        }
      }
    }
  }

  /** Where some packets between hosts are lost or go round, and whom they were for. */
  Map<AllRoutes.Break, Set<Destination>> losses() {
    return losses;
  }

  /** The ports of groups whose links are down. */
  Map<AllRoutes.Break, Set<Destination>> avoided() {
    return avoided;
  }

  /** The turns that packets between hosts can take, but for those that close a forwarding loop. */
  ChannelDependencies turns() {
    return turns;
  }

  /** Returns whether this LID's ports differ from the last one's. */
  private boolean takeUp(Destination to, int lid) {
    boolean differs = home != to.home();
    if (differs) {
      home = to.home();
      hopsToHome = graph.unreached();
      graph.search(home, SwitchGraph.LinkFilter.ALL, hopsToHome);
    }
    for (int sw = 0; sw < ports.length; sw++) {
      byte[] own = exits.adaptive(sw, lid);
      own = sw == home ? without(own, to.port()) : own;
      differs |= !Arrays.equals(own, ports[sw]);
      ports[sw] = own;
    }
    return differs;
  }

  private static byte[] without(byte[] group, int port) {
    return SwitchExits.pack(LiveGroups.numbers(group).filter(each -> each != port));
  }

  private void followAll() {
    breaks.clear();
    Arrays.fill(state, UNSEEN);
    for (int sw : senders) {
      if (state[sw] == UNSEEN && part[sw] == part[home]) {
        enter(sw);
        while (!path.isEmpty()) {
          step(path.topInt());
        }
      }
    }
    // The ports of a forwarding loop wait for each other too, which is no news.
    if (breaks.stream().noneMatch(AllRoutes.Break::isLoop)) {
      IntStream.range(0, state.length).filter(sw -> state[sw] == DONE).forEach(this::addTurns);
    }
  }

  private void enter(int sw) {
    state[sw] = ON_PATH;
    taken[sw] = 0;
    path.push(sw);
  }

  private void step(int sw) {
    if (taken[sw] == ports[sw].length) {
      state[path.popInt()] = DONE;
      return;
    }
    int port = ports[sw][taken[sw]++] & 0xFF;
    int next = beyond(sw, port);
    if (next == SwitchGraph.NO_SWITCH) {
      breaks.add(new AllRoutes.Break(sw, port, false));
    } else if (state[next] == UNSEEN) {
      enter(next);
    } else if (state[next] == ON_PATH) {
      breaks.add(loopThrough(next));
    }
  }

  /** A loop is the fault of the port in it that leads furthest away from the destination. */
  private AllRoutes.Break loopThrough(int member) {
    return path.subList(path.indexOf(member), path.size())
        .intStream()
        .mapToObj(sw -> new AllRoutes.Break(sw, ports[sw][taken[sw] - 1] & 0xFF, true))
        .max(
            Comparator.comparingInt(
                    (AllRoutes.Break exit) ->
                        hopsToHome[beyond(exit.sw(), exit.port())] - hopsToHome[exit.sw()])
                .thenComparingInt(exit -> -exit.sw()))
        .orElseThrow();
  }

  private void addTurns(int sw) {
    for (byte port : ports[sw]) {
      int next = beyond(sw, port & 0xFF);
      for (int i = 0; next != SwitchGraph.NO_SWITCH && i < ports[next].length; i++) {
        if (beyond(next, ports[next][i] & 0xFF) != SwitchGraph.NO_SWITCH) {
          turns.add(sw, port & 0xFF, ports[next][i] & 0xFF);
        }
      }
    }
  }

  private void noteDeadPorts(Destination to, int lid) {
    for (int sw = 0; sw < ports.length; sw++) {
      for (byte port : exits.group(sw, lid)) {
        if (exits.isDown(sw, port & 0xFF)) {
          note(avoided, new AllRoutes.Break(sw, port & 0xFF, false), to);
        }
      }
    }
  }

  private int beyond(int sw, int port) {
    return port <= graph.portCount(sw) ? graph.peer(sw, port) : SwitchGraph.NO_SWITCH;
  }

  private static void note(
      Map<AllRoutes.Break, Set<Destination>> faults, AllRoutes.Break end, Destination to) {
    faults.computeIfAbsent(end, unseen -> new LinkedHashSet<>()).add(to);
  }
}
