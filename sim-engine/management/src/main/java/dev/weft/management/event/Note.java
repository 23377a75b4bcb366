package dev.weft.management.event;

/** A line of the timeline that has no type yet. */
public record Note(String text, boolean isAboutTheFabric) implements Event {
  @Override
  public String describe(NodeNaming names) {
    return text;
  }
}
