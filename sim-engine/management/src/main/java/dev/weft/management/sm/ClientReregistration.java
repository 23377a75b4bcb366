package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.takeover.PortDefaults;
import java.util.Set;

/**
 * The stage that asks running hosts to join their groups again. Linux takes IPoIB down until it
 * has, so this comes only once there is an SA to answer.
 */
final class ClientReregistration {
  private ClientReregistration() {}

  static void run(SweepContext sweep, Runnable then) {
    Set<Long> registered = sweep.master().registered();
    sweep.forEach(
        "Asking clients to join",
        sweep.subnet().endPorts().stream()
            .filter(port -> isDue(port, registered) && PortDefaults.hadManager(port))
            .toList(),
        port -> {
          PortWriter writer = new PortWriter(sweep, port);
          signal(port, registered, writer);
          writer.send();
        },
        then);
  }

  /** Adds the request to a Set, unless the port's GUID is among those that have been asked. */
  static void signal(SubnetPort port, Set<Long> registered, PortWriter writer) {
    if (isDue(port, registered)) {
      writer.signal(PortInfo.CLIENT_REREGISTER, () -> registered.add(port.guid()));
    }
  }

  static boolean isDue(SubnetPort port, Set<Long> registered) {
    return Capability.CLIENT_REREGISTRATION.isIn(port.info()) && !registered.contains(port.guid());
  }
}
