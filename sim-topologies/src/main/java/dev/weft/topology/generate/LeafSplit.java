package dev.weft.topology.generate;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Divides the ports of a tree's leaves between hosts and uplinks. */
final class LeafSplit {
  /** The tree that has enough leaves of one kind. It may not fit. */
  interface Sizing {
    Clos with(int hostPorts, int uplinks);
  }

  private LeafSplit() {}

  /**
   * Oversubscription is asked for to save switches, and the widest leaf often does not: its uplinks
   * may not divide into bundles. So this takes the split nearest to the ratio among those that cost
   * no more than 1:1, and of those the cheapest.
   *
   * @param hosts how many hosts one leaf could be given at most
   */
  static Clos choose(int radix, Oversubscription ratio, int hosts, Sizing sizing) {
    Clos widest = sizing.with(ratio.hostPorts(radix), ratio.uplinks(radix));
    if (ratio.down() <= ratio.up()) {
      return widest;
    }
    Clos even = sizing.with(radix / 2, radix / 2);
    return splits(radix, hosts, sizing)
        .filter(Clos::fits)
        .filter(clos -> even.fits() ? clos.switches() <= even.switches() : error(clos, ratio) == 0)
        .min(
            Comparator.comparingDouble((Clos clos) -> error(clos, ratio))
                .thenComparingInt(Clos::switches)
                .thenComparingInt(clos -> -clos.hostPorts()))
        .orElse(widest);
  }

  /** Says so if a tree does not have the ratio. */
  static Optional<String> difference(Clos clos, Oversubscription ratio) {
    return error(clos, ratio) == 0
        ? Optional.empty()
        : Optional.of(
            "a leaf has %d:%d hosts to uplinks, since exactly %d:%d takes more hosts, or more switches than 1:1"
                .formatted(clos.hostPorts(), clos.uplinks(), ratio.down(), ratio.up()));
  }

  private static Stream<Clos> splits(int radix, int hosts, Sizing sizing) {
    return IntStream.rangeClosed(1, Math.min(hosts, radix - 1))
        .boxed()
        .flatMap(
            down -> IntStream.rangeClosed(1, radix - down).mapToObj(up -> sizing.with(down, up)));
  }

  private static double error(Clos clos, Oversubscription ratio) {
    return Math.abs(
        Math.log(
            (double) clos.hostPorts() * ratio.up() / ((double) clos.uplinks() * ratio.down())));
  }
}
