package dev.weft.topology.generate;

import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.generate.DesignLimits.Refusal;
import java.util.Arrays;

/**
 * Groups of fully meshed switches, with equally many cables between every two groups. A switch has
 * its host ports first, then its local ports, then its global ports.
 *
 * @param globalLinks the ports of each switch that may lead to other groups
 */
public record Dragonfly(int groups, int switchesPerGroup, int hostsPerSwitch, int globalLinks)
    implements Design {
  public Dragonfly {
    DesignLimits.count("the number of switches in a group", switchesPerGroup);
    DesignLimits.count("the number of hosts on a switch", hostsPerSwitch);
    DesignLimits.count("the number of global links", globalLinks);
    DesignLimits.ports((long) hostsPerSwitch + switchesPerGroup - 1 + globalLinks);
    int most = maxGroups(switchesPerGroup, globalLinks);
    if (groups < 1 || groups > most) {
      throw new Refusal(
          "%d switches with %d global links each can join 1 to %,d groups, not %,d",
          switchesPerGroup, globalLinks, most, groups);
    }
    double switches = (double) groups * switchesPerGroup;
    DesignLimits.lids(switches, switches * hostsPerSwitch);
  }

  /** With this many, one cable joins every two groups. */
  static int maxGroups(int switchesPerGroup, int globalLinks) {
    return switchesPerGroup * globalLinks + 1;
  }

  @Override
  public Topology topology(Rate rate, Mtu mtu) {
    DesignBuilder site = new DesignBuilder(rate, mtu);
    int[][] members = new int[groups][];
    for (int group = 0; group < groups; group++) {
      String prefix = DesignBuilder.numbered("group", group, groups) + "-sw";
      members[group] = site.addSwitches(prefix, switchesPerGroup, globalPort(0) + globalLinks - 1);
      meshLocally(site, members[group]);
    }
    for (int from = 0; from < groups; from++) {
      for (int to = from + 1; to < groups; to++) {
        join(site, members[from], members[to], to - from);
      }
    }
    int[] switches = Arrays.stream(members).flatMapToInt(Arrays::stream).toArray();
    site.attachHosts(switches.length * hostsPerSwitch, switches, hostsPerSwitch);
    return site.build();
  }

  private void meshLocally(DesignBuilder site, int[] group) {
    for (int a = 0; a < group.length; a++) {
      for (int b = a + 1; b < group.length; b++) {
        site.cable(group[a], hostsPerSwitch + b, group[b], hostsPerSwitch + a + 1);
      }
    }
  }

  /** A group numbers its global cables by how far ahead they lead, and deals them out in turn. */
  private void join(DesignBuilder site, int[] from, int[] to, int ahead) {
    int parallel = switchesPerGroup * globalLinks / (groups - 1);
    for (int cable = 0; cable < parallel; cable++) {
      int out = (ahead - 1) * parallel + cable;
      int back = (groups - ahead - 1) * parallel + cable;
      site.cable(from[out % from.length], globalPort(out), to[back % to.length], globalPort(back));
    }
  }

  private int globalPort(int cable) {
    return hostsPerSwitch + switchesPerGroup + cable / switchesPerGroup;
  }
}
