package dev.weft.simulator;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A port whose traffic a test can watch, change or lose. */
public class TamperedPort implements MadPort {
  private final MadPort port;
  private final Predicate<Mad> letsOut;
  private final Predicate<Mad> letsIn;

  public TamperedPort(MadPort port, Predicate<Mad> letsOut, Predicate<Mad> letsIn) {
    this.port = port;
    this.letsOut = letsOut;
    this.letsIn = letsIn;
  }

  /** A port on which a manager sweeps without taking the requests that come for it. */
  public static MadPort unadvertised(MadPort port) {
    return new TamperedPort(port, mad -> true, mad -> true) {
      @Override
      public void hostSm(Consumer<Mad> receiver) {}
    };
  }

  @Override
  public long guid() {
    return port.guid();
  }

  @Override
  public void send(Mad mad, long timeoutNs) {
    Mad copy = new Mad(mad.length()).copyFrom(mad);
    if (letsOut.test(copy)) {
      port.send(copy, timeoutNs);
    }
  }

  @Override
  public void onResponse(Consumer<Mad> receiver) {
    port.onResponse(
        mad -> {
          if (letsIn.test(mad)) {
            receiver.accept(mad);
          }
        });
  }

  @Override
  public void hostSm(Consumer<Mad> receiver) {
    port.hostSm(receiver);
  }

  @Override
  public void listen(int managementClass, Consumer<Mad> listener, int... methods) {
    port.listen(managementClass, listener, methods);
  }
}
