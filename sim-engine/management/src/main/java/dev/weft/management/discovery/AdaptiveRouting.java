package dev.weft.management.discovery;

import dev.weft.management.mad.smp.Attribute;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds the switches that can route adaptively. NVIDIA's attribute for that is not public, so we
 * can tell neither whether they do nor how.
 */
public final class AdaptiveRouting {
  private AdaptiveRouting() {}

  /** Gives {@code then} the switches that answer a Get of ARInfo, in the subnet's order. */
  public static void findSwitches(SmpClient smp, Subnet subnet, Consumer<List<SubnetNode>> then) {
    Set<SubnetNode> able = new HashSet<>();
    smp.forEach(
        subnet.switches(),
        node -> smp.get(node.route(), Attribute.AR_INFO, 0, info -> able.add(node), refusal -> {}),
        () -> then.accept(subnet.switches().stream().filter(able::contains).toList()));
  }
}
