package dev.weft.management.event;

import dev.weft.topology.Guids;
import dev.weft.topology.NodeKind;

/** A node as MADs show it, for an event to carry. */
public record NodeId(NodeKind kind, long guid, String description) {
  /** A short label for messages that have no {@link NodeNaming}. */
  @Override
  public String toString() {
    return description.isBlank() ? Guids.format(guid) : description;
  }
}
