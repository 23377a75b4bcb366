package dev.weft.simulator.workload.traffic;

import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.fabric.link.BackPressure;
import dev.weft.topology.Lids;
import dev.weft.topology.PortRef;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells from a packet's addresses whose it is. */
final class FlowDirectory {
  /** A flow, and the port at which these packets of it begin. */
  record Sender(FlowRoles flow, PortRef port) {}

  private record Address(int tag, int lid, int queuePair) {}

  /** In the place of a queue pair: the address is that of the sender of datagrams. */
  private static final int ANY = -1;

  private final List<Port> hosts;
  private final Map<Address, Sender> ofSteps = new HashMap<>();
  private final Map<List<PortRef>, Sender> others = new HashMap<>();
  private final Int2ObjectMap<Port> hostsByLid = new Int2ObjectOpenHashMap<>();

  FlowDirectory(List<Port> hosts) {
    this.hosts = hosts;
  }

  /** Claims the packets for a queue pair, until the returned action has been run. */
  Runnable addConnected(int tag, int destinationLid, int queuePair, Sender sender) {
    Address address = new Address(tag, destinationLid, queuePair);
    ofSteps.put(address, sender);
    return () -> ofSteps.remove(address, sender);
  }

  /** The same for a step's datagrams from one LID. */
  Runnable addDatagrams(int tag, int sourceLid, Sender sender) {
    return addConnected(tag, sourceLid, ANY, sender);
  }

  /**
   * Empty if its flow has ended. Whatever is no step's counts as one flow for each pair of ports.
   */
  Optional<Sender> find(BackPressure.Waiting packet) {
    if (packet.tag() == 0) {
      return host(packet.sourceLid())
          .flatMap(
              from ->
                  host(packet.destinationLid())
                      .map(
                          to ->
                              others.computeIfAbsent(
                                  List.of(from, to),
                                  unseen ->
                                      new Sender(
                                          new FlowRoles(
                                              new FlowRoles.Identity(
                                                  Optional.empty(), from, Optional.of(to))),
                                          from))));
    }
    return Optional.ofNullable(
            ofSteps.get(new Address(packet.tag(), packet.destinationLid(), packet.destinationQp())))
        .or(
            () ->
                Optional.ofNullable(
                    ofSteps.get(new Address(packet.tag(), packet.sourceLid(), ANY))));
  }

  private Optional<PortRef> host(int lid) {
    if (!hostsByLid.containsKey(lid) || !answersTo(hostsByLid.get(lid), lid)) {
      hostsByLid.remove(lid);
      hosts.stream()
          .filter(host -> answersTo(host, lid))
          .findFirst()
          .ifPresent(host -> hostsByLid.put(lid, host));
    }
    return Optional.ofNullable(hostsByLid.get(lid)).map(host -> host.link().place());
  }

  private static boolean answersTo(Port host, int lid) {
    return Lids.covers(host.info().get(PortInfo.LID), host.info().get(PortInfo.LMC), lid);
  }
}
