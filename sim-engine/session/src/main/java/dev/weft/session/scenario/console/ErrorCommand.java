package dev.weft.session.scenario.console;

import dev.weft.session.scenario.StepKind;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.MadFaults;
import dev.weft.topology.PortRef;
import java.util.OptionalInt;

/** ibsim's {@code Error}: sets the share of MADs that ports lose, in the place of the last. */
final class ErrorCommand {
  private ErrorCommand() {}

  static void perform(IbsimArguments arguments, ConsoleContext console) {
    NodeOrPort target = arguments.target();
    int percent = arguments.number("an error rate", 0, 100);
    int id = arguments.hasMore() ? arguments.number("an attribute's id", 0, 0xFFFF) : 0;
    arguments.end();
    OptionalInt attribute = id == 0 ? OptionalInt.empty() : OptionalInt.of(id);
    String ofAttribute = id == 0 ? "" : " of attribute 0x%x".formatted(id);
    console.emit(StepKind.MAD_LOSS.of(ofAttribute + " at " + target.text(), percent));

    Device device = console.testbed().device(target.node());
    // In ibsim a switch loses an attribute only in the MADs for itself, and forwards the rest.
    boolean sparesTransit = attribute.isPresent() && device.isSwitch() && target.isWholeNode();
    for (PortRef port : target.ports()) {
      int place = port.port() == 0 ? MadFaults.AT_DESTINATION : port.port();
      device
          .faults()
          .removeIf(old -> old.port() == place && old.mishap() instanceof MadFaults.Mishap.Loss);
      if (percent > 0 && (port.port() == 0 || !sparesTransit)) {
        device
            .faults()
            .add(
                new MadFaults.Impairment(
                    place, attribute, percent / 100.0, new MadFaults.Mishap.Loss()));
      }
    }
  }
}
