package dev.weft.management.sm;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortState;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Looks at a master's own port, by an SMP that crosses no link. No trap can tell that its link has
 * been down: the port takes none in Init, and a switch that has rebooted knows of no manager.
 */
final class OwnLinkMonitor {
  /** Well within the half second for which a reliable connection retries by default. */
  private static final long INTERVAL_NS = TimeUnit.MILLISECONDS.toNanos(250);

  private final SmpClient smp;
  private final Clock clock;
  private boolean isAsking;

  OwnLinkMonitor(MadPort port, Clock clock) {
    smp = new SmpClient(new Transactions(port, clock, SmSettings.DEFAULT_LIMITS));
    this.clock = clock;
  }

  /**
   * Tells {@code onReturn} when a link has trained anew. While it is down a sweep could mend
   * nothing, and would only forget the subnet.
   *
   * @param known the port as the last sweep left it, or nothing during a sweep
   */
  void start(Supplier<Optional<SubnetPort>> known, Consumer<SubnetPort> onReturn) {
    clock.schedule(
        INTERVAL_NS,
        () -> {
          start(known, onReturn);
          known
              .get()
              .filter(
                  port -> !isAsking && !port.node().isSwitch() && port.state() != PortState.INIT)
              .ifPresent(port -> ask(port, known, onReturn));
        });
  }

  private void ask(
      SubnetPort port, Supplier<Optional<SubnetPort>> known, Consumer<SubnetPort> onReturn) {
    isAsking = true;
    smp.get(
        port.route(),
        Attribute.PORT_INFO,
        port.modifier(),
        info -> {
          isAsking = false;
          if (PortState.of(info) == PortState.INIT && known.get().equals(Optional.of(port))) {
            onReturn.accept(port);
          }
        },
        failure -> isAsking = false);
  }
}
