package dev.weft.session.scenario;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;

/** One line with which the console answers a command. */
public record ConsoleReply(String text) implements Event {
  @Override
  public String describe(NodeNaming names) {
    return text;
  }

  @Override
  public boolean isAboutTheFabric() {
    return false;
  }
}
