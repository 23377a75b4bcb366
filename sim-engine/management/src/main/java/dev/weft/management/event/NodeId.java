package dev.weft.management.event;

import dev.weft.topology.NodeKind;

/** A node as MADs show it, for an event to carry. */
public record NodeId(NodeKind kind, long guid, String description) {}
