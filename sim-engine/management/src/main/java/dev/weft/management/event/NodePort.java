package dev.weft.management.event;

/** A port as MADs show it, for an event to carry. */
public record NodePort(NodeId node, int number) {
  @Override
  public String toString() {
    return node + ":" + number;
  }
}
