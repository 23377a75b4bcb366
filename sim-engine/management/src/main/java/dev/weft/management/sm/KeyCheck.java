package dev.weft.management.sm;

import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The stage that finds the ports whose M_Key is hidden from us. At protection level 1 such a port
 * shows a key of 0, but so does one that has no key. Only a Set tells them apart.
 */
final class KeyCheck {
  private KeyCheck() {}

  /** Gives {@code then} the end ports that cannot be controlled. A rehearsal assumes the worst. */
  static void run(SweepContext sweep, Consumer<List<SubnetPort>> then) {
    List<SubnetPort> locked = new ArrayList<>();
    Consumer<SubnetPort> giveUp =
        port -> {
          locked.add(port);
          sweep.report(
              port,
              "it cannot be controlled: it hides an unknown M_Key at protection level 1, so Sets go unanswered",
              new Recheck(
                  port.route(),
                  Attribute.PORT_INFO,
                  port.modifier(),
                  null,
                  info -> !PortInfo.hidesKey(info)));
        };
    sweep.forEach(
        "Checking keys",
        sweep.subnet().endPorts().stream().filter(SubnetPort::hidesKey).toList(),
        port -> tryToSet(sweep, port, giveUp),
        () -> then.accept(locked));
  }

  /** A refusal will do as well as a success: a port does not answer a wrong key at all. */
  private static void tryToSet(
      SweepContext sweep, SubnetPort port, Consumer<SubnetPort> onSilence) {
    sweep.set(
        port,
        Attribute.PORT_INFO,
        port.modifier(),
        PortWriter.unchanged(port),
        info -> sweep.ifRehearsing(rehearsal -> onSilence.accept(port)),
        failure -> {
          if (failure.status().isEmpty()) {
            onSilence.accept(port);
          }
        });
  }
}
