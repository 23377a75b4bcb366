package dev.weft.session.analysis.check;

import java.util.List;

/**
 * One thing that is wrong.
 *
 * @param ports those of a credit loop are in the order in which packets leave by them
 * @param cause a sentence that makes sense without the list of ports
 */
public record Finding(FindingKind kind, Severity level, List<NamedPort> ports, String cause) {
  public Finding {
    ports = List.copyOf(ports);
  }
}
