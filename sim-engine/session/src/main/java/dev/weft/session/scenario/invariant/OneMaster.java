package dev.weft.session.scenario.invariant;

import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.SmState;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.Optional;

/** Exactly one manager is master, and every end port has its LID as the SM LID. */
final class OneMaster implements Invariant {

  @Override
  public Optional<String> breach(ConnectedPart part) {
    List<PortRef> masters =
        part.managers().stream()
            .filter(manager -> manager.state() == SmState.MASTER)
            .map(manager -> manager.placed().port())
            .toList();
    if (masters.isEmpty()) {
      return Optional.of(
          "the part with " + part.name(part.managers().get(0).placed().port()) + " has no master");
    }
    if (masters.size() > 1) {
      return Optional.of(
          part.name(masters.get(0)) + " and " + part.name(masters.get(1)) + " are both master");
    }
    PortRef master = masters.get(0);
    return part.endPorts().stream()
        .filter(port -> part.info(port).get(PortInfo.SM_LID) != part.lid(master))
        .findFirst()
        .map(
            port ->
                "%s has the SM LID %s, and the master on %s has LID %s"
                    .formatted(
                        part.name(port),
                        part.info(port).get(PortInfo.SM_LID),
                        part.name(master),
                        part.lid(master)));
  }
}
