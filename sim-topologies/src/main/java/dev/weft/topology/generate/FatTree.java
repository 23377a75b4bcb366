package dev.weft.topology.generate;

import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.generate.DesignLimits.Refusal;
import java.util.Optional;

/**
 * A fat tree of equal switches, whose hosts fill one leaf after another.
 *
 * @param radix the number of ports on a switch
 * @param levels 2 for leaves and spines, 3 to add cores
 */
public record FatTree(int radix, int levels, Oversubscription oversubscription, int hosts)
    implements Design {
  public FatTree {
    int capacity = capacity(radix, levels, oversubscription);
    if (oversubscription.down() > oversubscription.up()) {
      capacity = Math.max(capacity, capacity(radix, levels, Oversubscription.NONE));
    }
    if (hosts < 1 || hosts > capacity) {
      throw new Refusal(
          "%d levels of radix %d hold 1 to %,d hosts, not %,d", levels, radix, capacity, hosts);
    }
    DesignLimits.lids(clos(radix, levels, oversubscription, hosts).switches(), hosts);
  }

  @Override
  public Topology topology(Rate rate, Mtu mtu) {
    DesignBuilder site = new DesignBuilder(rate, mtu);
    Clos clos = clos(radix, levels, oversubscription, hosts);
    site.attachHosts(hosts, clos.build(site), clos.hostPorts());
    return site.build();
  }

  @Override
  public Optional<String> caveat() {
    return LeafSplit.difference(clos(radix, levels, oversubscription, hosts), oversubscription);
  }

  public static int capacity(int radix, int levels, Oversubscription ratio) {
    DesignLimits.range("the number of levels", levels, 2, 3);
    return ratio.hostPorts(radix) * Clos.maxLeaves(radix, levels);
  }

  private static Clos clos(int radix, int levels, Oversubscription ratio, int hosts) {
    return LeafSplit.choose(
        radix,
        ratio,
        hosts,
        (down, up) -> new Clos(radix, levels, down, up, Clos.groupsOf(down, hosts)));
  }
}
