package dev.weft.session.storage;

import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.TargetSearchResult;
import java.util.List;
import java.util.Optional;

/** The SRP initiator of one host, simulated or real. */
public interface SrpHost {
  /** Its InfiniBand ports, adapter by adapter. */
  List<PortName> ports();

  boolean isActive(PortName port);

  TargetSearchResult search(PortName port);

  List<AddTarget> connections(PortName port);

  /** Logs in to a target, and gives the cause if that is refused. */
  Optional<String> add(PortName port, AddTarget request);
}
