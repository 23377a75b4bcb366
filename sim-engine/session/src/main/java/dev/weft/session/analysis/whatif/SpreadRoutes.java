package dev.weft.session.analysis.whatif;

import dev.weft.management.graph.Destination;
import dev.weft.management.graph.SwitchGraph;
import dev.weft.management.mad.smp.PortGroups;
import dev.weft.management.routing.RepairForecast;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The routes between all hosts, spread over the ports of their groups. Like ports get like shares.
 * Switches choose by load, so a port gets less if it is slower, or if the links beyond it can take
 * less. Thread-safe.
 */
final class SpreadRoutes {
  /** Sums of shares that differ by less are equal. */
  private static final double ROUNDING = 1e-6;

  /** The ways to those hosts of one switch that have the same ports everywhere else. */
  private static final class Ways {
    final int home;

    /** By switch. */
    final byte[][] ports;

    int hosts;

    /** By switch: the seconds for a gigabit from there. */
    float[] seconds = {};

    Ways(int home, byte[][] ports) {
      this.home = home;
      this.ports = ports;
    }
  }

  private final SwitchGraph graph;
  private final double[][] gbps;
  private final Ways[] byLid;

  /** By switch, then by port. */
  private final double[][] load;

  /** {@code groups} are by switch, and {@code gbps} by switch and then by port. */
  SpreadRoutes(RepairForecast.Routes routes, List<PortGroups> groups, double[][] gbps) {
    graph = routes.graph();
    this.gbps = gbps;
    load = Arrays.stream(gbps).map(ports -> new double[ports.length]).toArray(double[][]::new);
    byLid = new Ways[graph.topLid() + 1];
    int[] hosts = new int[graph.switchCount()];
    List<Ways> all = new ArrayList<>();
    for (Destination to :
        graph.destinations().stream()
            .filter(Destination::isHost)
            .sorted(Comparator.comparingInt(Destination::home))
            .toList()) {
      byte[][] ports = portsTo(to, routes, groups);
      if (all.isEmpty() || !Arrays.equals(ports, all.get(all.size() - 1).ports)) {
        all.add(new Ways(to.home(), ports));
      }
      byLid[to.lid()] = all.get(all.size() - 1);
      byLid[to.lid()].hosts++;
      hosts[to.home()]++;
    }
    // The shares are worked out twice, since those of a large fabric would fill the memory.
    all.forEach(ways -> addLoad(ways, new Shares(ways, hosts), hosts));
    all.forEach(ways -> ways.seconds = seconds(ways, new Shares(ways, hosts)));
  }

  /** With its routes rounded up to a whole number. */
  RepairForecast.Load busiest() {
    RepairForecast.Load busiest = new RepairForecast.Load(0, SwitchGraph.NO_SWITCH, 0);
    double most = 0;
    for (int sw = 0; sw < load.length; sw++) {
      for (int port = 1; port < load[sw].length; port++) {
        if (load[sw][port] > most + ROUNDING) {
          most = load[sw][port];
          busiest = new RepairForecast.Load((long) Math.ceil(most - ROUNDING), sw, port);
        }
      }
    }
    return busiest;
  }

  RouteTimes times() {
    return new RouteTimes() {
      private int[] batch = {};

      @Override
      public void follow(int[] sources, int[] lids) {
        batch = lids;
      }

      @Override
      public int from(int sw, int place) {
        return Float.floatToRawIntBits(byLid[batch[place]].seconds[sw]);
      }
    };
  }

  /** The home has null, so that the ways to two switches always differ. */
  private static byte[][] portsTo(
      Destination to, RepairForecast.Routes routes, List<PortGroups> groups) {
    byte[][] ports = new byte[groups.size()][];
    for (int sw = 0; sw < ports.length; sw++) {
      if (sw != to.home()) {
        int usual = routes.port(sw, to.lid());
        byte[] group = groups.get(sw).choices(to.lid(), usual);
        ports[sw] = group.length == 0 ? PortGroups.only(usual) : group;
      }
    }
    return ports;
  }

  private void addLoad(Ways ways, Shares shares, int[] hosts) {
    double[] passing = new double[hosts.length];
    for (int i = shares.order.size() - 1; i >= 0; i--) {
      int sw = shares.order.getInt(i);
      double routes = passing[sw] + (double) hosts[sw] * ways.hosts;
      for (int choice = 0; choice < ways.ports[sw].length; choice++) {
        int port = ways.ports[sw][choice] & 0xFF;
        load[sw][port] += routes * shares.of(sw, choice);
        passing[graph.peer(sw, port)] += routes * shares.of(sw, choice);
      }
    }
  }

  /** Each share of a route is as slow as its link, or as the rest of the way. */
  private float[] seconds(Ways ways, Shares shares) {
    double[] onward = new double[load.length];
    float[] seconds = new float[load.length];
    for (int i = 0; i < shares.order.size(); i++) {
      int sw = shares.order.getInt(i);
      for (int choice = 0; choice < ways.ports[sw].length; choice++) {
        int port = ways.ports[sw][choice] & 0xFF;
        onward[sw] +=
            shares.of(sw, choice)
                * Math.max(load[sw][port] / gbps[sw][port], onward[graph.peer(sw, port)]);
      }
      seconds[sw] = (float) onward[sw];
    }
    return seconds;
  }

  /** How each switch divides some ways among its ports. After a repair, all of them arrive. */
  private final class Shares {
    /** The switches that hosts' packets pass before the home, each after all that it sends to. */
    final IntArrayList order = new IntArrayList();

    private final Ways ways;

    /** By switch, in Gb/s: what all its ports can take towards the home, and what each can. */
    private final double[] capacity = new double[load.length];

    private final double[][] weights = new double[load.length][];

    /** By neighbour: how many ports of the switch in hand lead there. */
    private final int[] parallel = new int[load.length];

    Shares(Ways ways, int[] hosts) {
      this.ways = ways;
      capacity[ways.home] = Double.POSITIVE_INFINITY;
      IntStream.range(0, hosts.length).filter(sw -> hosts[sw] > 0).forEach(this::weigh);
    }

    double of(int sw, int choice) {
      return weights[sw][choice] / capacity[sw];
    }

    private void weigh(int sw) {
      if (capacity[sw] > 0) {
        return;
      }
      byte[] ports = ways.ports[sw];
      for (byte port : ports) {
        weigh(graph.peer(sw, port & 0xFF));
      }
      for (byte port : ports) {
        parallel[graph.peer(sw, port & 0xFF)]++;
      }
      weights[sw] = new double[ports.length];
      for (int choice = 0; choice < ports.length; choice++) {
        int next = graph.peer(sw, ports[choice] & 0xFF);
        weights[sw][choice] =
            Math.min(gbps[sw][ports[choice] & 0xFF], capacity[next] / parallel[next]);
        capacity[sw] += weights[sw][choice];
      }
      for (byte port : ports) {
        parallel[graph.peer(sw, port & 0xFF)] = 0;
      }
      order.add(sw);
    }
  }
}
