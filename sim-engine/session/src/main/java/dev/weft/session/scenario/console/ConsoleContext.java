package dev.weft.session.scenario.console;

import dev.weft.session.scenario.ConsoleReply;
import dev.weft.session.scenario.ScenarioPlayer;
import dev.weft.session.scenario.StepEvent;
import dev.weft.simulator.Testbed;
import dev.weft.topology.PortRef;

/** The running fabric that ibsim's commands work on, and where they say what they did. */
record ConsoleContext(Testbed testbed, NodeIds ids) {
  String name(PortRef port) {
    return testbed.topology().name(port);
  }

  void emit(StepEvent event) {
    testbed.emit(ScenarioPlayer.SOURCE, event);
  }

  void reply(String text) {
    testbed.emit(ConsoleOperator.REPLY, new ConsoleReply(text));
  }
}
