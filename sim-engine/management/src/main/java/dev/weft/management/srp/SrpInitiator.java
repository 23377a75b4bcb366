package dev.weft.management.srp;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The SRP initiator of one host: Linux's, or a simulated one. A callback may run within its call.
 */
public interface SrpInitiator {
  /** Its InfiniBand ports, adapter by adapter. */
  List<PortName> ports();

  boolean isActive(PortName port);

  List<AddTarget> connections(PortName port);

  /** Runs a {@link TargetSearch} from one port. */
  void search(PortName port, Consumer<TargetSearchResult> then);

  /** Logs in to a target. {@code then} gets the cause if that is refused. */
  void addTarget(PortName port, AddTarget request, Consumer<Optional<String>> then);
}
