package dev.weft.management.sm;

import dev.weft.management.discovery.Recheck;
import dev.weft.management.discovery.SmpClient;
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
final class MKeyCheck {
  private MKeyCheck() {}

  /** Finds the locked end ports. With {@code assumesWorst}, any that hides its key is one. */
  static void run(SweepContext sweep, boolean assumesWorst, Consumer<List<SubnetPort>> then) {
    List<SubnetPort> locked = new ArrayList<>();
    sweep.forEach(
        "Checking keys",
        sweep.subnet().endPorts().stream().filter(SubnetPort::hidesKey).toList(),
        port -> {
          // A refusal will do as well as a success: a port does not answer a wrong key at all.
          Consumer<SmpClient.Failure> onFailure =
              failure -> {
                if (failure.isSilence()) {
                  giveUp(sweep, port, locked);
                }
              };
          sweep.setFields(
              port,
              Attribute.PORT_INFO,
              List.of(),
              PortWriter.unchanged(port),
              info -> {},
              onFailure);
          if (assumesWorst) {
            giveUp(sweep, port, locked);
          }
        },
        () -> then.accept(locked));
  }

  private static void giveUp(SweepContext sweep, SubnetPort port, List<SubnetPort> locked) {
    locked.add(port);
    sweep.reportFailure(
        port,
        "it cannot be controlled: it hides an unknown M_Key at protection level 1, so Sets go unanswered",
        new Recheck(
            port.route(),
            Attribute.PORT_INFO,
            port.modifier(),
            null,
            info -> !PortInfo.hidesKey(info)));
  }
}
