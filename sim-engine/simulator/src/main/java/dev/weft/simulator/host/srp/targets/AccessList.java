package dev.weft.simulator.host.srp.targets;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.scsi.PortId;
import dev.weft.topology.Guids;
import dev.weft.topology.text.Words;
import java.util.List;
import java.util.Set;

/**
 * Who may log in to a target port.
 *
 * @param identifiers each matches a port's GID or an initiator's id, as in Linux's target
 * @param written its members as the file gives them
 */
public record AccessList(Set<Long> portGuids, Set<PortId> identifiers, List<String> written) {
  public boolean admits(Gid port, PortId initiator) {
    return portGuids.contains(port.guid())
        || identifiers.contains(initiator)
        || identifiers.contains(new PortId(port.prefix(), port.guid()));
  }

  /** Why it refuses an initiator. A login's reject has no room for this. */
  public String mismatch(Gid port, PortId initiator) {
    return "the initiator has port GUID %s, GID %s and id 0x%016x%016x, and the target allows %s"
        .formatted(
            Guids.format(port.guid()),
            port,
            initiator.high(),
            initiator.low(),
            written.isEmpty() ? "nobody" : Words.list(written));
  }
}
