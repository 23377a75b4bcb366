package dev.weft.session.scenario.console;

import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.simulator.Testbed;
import dev.weft.topology.PortRef;

/** The running fabric that ibsim's commands work on, and where they say what they did. */
record ConsoleContext(Testbed testbed, NodeIds ids) {
  String name(PortRef port) {
    return testbed.topology().name(port);
  }

  /** Adds a line to the timeline, as a scenario's step would. */
  void note(String text) {
    testbed.note(ScenarioPlayer.SOURCE, text);
  }

  void reply(String text) {
    testbed.announce(ConsoleOperator.REPLY, text);
  }
}
