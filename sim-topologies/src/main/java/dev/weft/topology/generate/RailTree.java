package dev.weft.topology.generate;

import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.generate.DesignLimits.Refusal;
import java.util.Optional;

/**
 * A rail-optimised fat tree: each host has one adapter for each rail, and each leaf serves one
 * rail. It has two levels if they suffice, and otherwise three.
 */
public record RailTree(int hosts, int rails, int radix, Oversubscription oversubscription)
    implements Design {
  static final int MAX_RAILS = 64;

  public RailTree {
    DesignLimits.count("the number of hosts", hosts);
    DesignLimits.range("the number of rails", rails, 1, MAX_RAILS);
    Clos clos = clos(hosts, rails, radix, oversubscription);
    if (!clos.fits()) {
      throw new Refusal(
          "%,d hosts on %d rails need %,d leaves, but 3 levels of radix %d hold %,d",
          hosts, rails, clos.leaves(), radix, Clos.maxLeaves(radix, 3));
    }
    DesignLimits.lids(clos.switches(), (double) hosts * rails);
  }

  @Override
  public Topology topology(Rate rate, Mtu mtu) {
    DesignBuilder site = new DesignBuilder(rate, mtu);
    Clos clos = clos(hosts, rails, radix, oversubscription);
    int[] leaves = clos.build(site);
    int perLeaf = clos.hostPorts();
    // The leaves of a rail are neighbours, so that its traffic stays in few pods.
    int perRail = leaves.length / rails;
    for (int host = 0; host < hosts; host++) {
      for (int rail = 0; rail < rails; rail++) {
        site.attach(host, hosts, rail, leaves[rail * perRail + host / perLeaf], host % perLeaf + 1);
      }
    }
    return site.build();
  }

  @Override
  public Optional<String> caveat() {
    return LeafSplit.difference(clos(hosts, rails, radix, oversubscription), oversubscription);
  }

  private static Clos clos(int hosts, int rails, int radix, Oversubscription ratio) {
    return LeafSplit.choose(
        radix,
        ratio,
        hosts,
        (down, up) -> {
          int leaves = rails * Clos.groupsOf(down, hosts);
          return new Clos(radix, leaves <= Clos.maxLeaves(radix, 2) ? 2 : 3, down, up, leaves);
        });
  }
}
