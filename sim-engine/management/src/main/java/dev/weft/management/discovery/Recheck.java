package dev.weft.management.discovery;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.PortInfo;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One request whose answer shows that a problem may have gone.
 *
 * @param newValue null for a Get
 */
public record Recheck(
    DirectedRoute route,
    Attribute attribute,
    int modifier,
    @Nullable Struct newValue,
    Predicate<Struct> isHopeful) {

  public void run(SmpClient smp, Runnable onHope) {
    Consumer<Struct> onValue =
        value -> {
          if (isHopeful.test(value)) {
            onHope.run();
          }
        };
    if (newValue == null) {
      smp.get(route, attribute, modifier, onValue, failure -> {});
    } else {
      smp.set(
          route,
          attribute,
          modifier,
          newValue,
          onValue,
          failure -> lookForNewKey(failure, smp, onHope));
    }
  }

  /** A Set with the key that a port once had will never be answered, however often it is sent. */
  private void lookForNewKey(SmpClient.Failure failure, SmpClient smp, Runnable onHope) {
    if (failure.isSilence()) {
      Predicate<Struct> hasNewKey =
          info -> info.getLong(PortInfo.M_KEY) != 0 && info.getLong(PortInfo.M_KEY) != route.key();
      new Recheck(route, Attribute.PORT_INFO, 0, null, hasNewKey).run(smp, onHope);
    }
  }
}
