package dev.weft.session.analysis.check;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One thing that is wrong.
 *
 * @param ports those of a credit loop are in the order in which packets leave by them
 * @param cause a sentence that makes sense without the list of ports
 * @param measures figures that rise as the fault gets worse, by what they count
 */
public record Finding(
    FindingKind kind,
    Severity level,
    List<NamedPort> ports,
    String cause,
    Map<String, Long> measures) {
  public Finding {
    ports = List.copyOf(ports);
  }

  public Finding(FindingKind kind, Severity level, List<NamedPort> ports, String cause) {
    this(kind, level, ports, cause, Map.of());
  }

  /** Findings of one kind that have one cause, as one. */
  public static Finding merged(List<Finding> parts, String cause) {
    Map<String, Long> measures = new TreeMap<>();
    parts.forEach(part -> measures.putAll(part.measures));
    List<NamedPort> ports = parts.stream().flatMap(part -> part.ports.stream()).distinct().toList();
    return new Finding(parts.get(0).kind, parts.get(0).level, ports, cause, measures);
  }
}
