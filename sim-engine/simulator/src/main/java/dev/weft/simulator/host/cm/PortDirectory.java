package dev.weft.simulator.host.cm;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.Testbed;
import dev.weft.topology.EndPort;
import dev.weft.topology.PortRef;
import dev.weft.topology.Topology;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Optional;

/**
 * The port behind each GID. No driver knows this, so it is for reports and for the testbed's own
 * use.
 */
public final class PortDirectory {
  private final Topology topology;
  private final Long2ObjectMap<PortRef> byGuid = new Long2ObjectOpenHashMap<>();

  private PortDirectory(Testbed testbed) {
    topology = testbed.topology();
    for (int node = 0; node < topology.nodes().size(); node++) {
      for (EndPort end : topology.nodes().get(node).endPorts()) {
        byGuid.put(end.guid(), new PortRef(node, end.number()));
      }
    }
  }

  public static PortDirectory on(Testbed testbed) {
    return testbed.part(PortDirectory.class, PortDirectory::new);
  }

  /** The port's name, or the GID itself if the fabric has no such port. */
  public String nameOf(Gid gid) {
    return find(gid).map(topology::name).orElseGet(gid::toString);
  }

  Optional<PortRef> find(Gid gid) {
    return Optional.ofNullable(byGuid.get(gid.guid()));
  }
}
