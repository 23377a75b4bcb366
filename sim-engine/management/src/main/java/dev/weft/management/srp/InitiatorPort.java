package dev.weft.management.srp;

import java.util.List;
import java.util.function.Predicate;

/** One local port: what it sees, and the connections that it has. */
public record InitiatorPort(PortName port, List<SrpTarget> targets, List<AddTarget> connected) {
  InitiatorPort keeping(Predicate<SrpTarget> isKept) {
    return new InitiatorPort(port, targets.stream().filter(isKept).toList(), connected);
  }
}
