package dev.weft.management.discovery;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.PortState;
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
          failure -> {
            lookForNewKey(failure, smp, onHope);
            lookForEffect(newValue, failure, smp, onHope);
          });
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

  /**
   * A Set of a port's state or M_Key works only once. If just its answer was lost, every repeat is
   * refused or ignored, so the port is asked whether it holds the value.
   */
  private void lookForEffect(
      Struct wanted, SmpClient.Failure failure, SmpClient smp, Runnable onHope) {
    if (attribute != Attribute.PORT_INFO) {
      return;
    }
    long key = wanted.getLong(PortInfo.M_KEY);
    if (failure.isSilence() && key != 0 && key != route.key()) {
      new Recheck(
              route.withKey(key),
              attribute,
              modifier,
              null,
              info -> info.getLong(PortInfo.M_KEY) == key)
          .run(smp, onHope);
    } else if (!failure.isSilence() && wanted.get(PortInfo.STATE) != PortState.NO_CHANGE) {
      PortState state = PortState.of(wanted);
      new Recheck(route, attribute, modifier, null, info -> PortState.of(info).isAtLeast(state))
          .run(smp, onHope);
    }
  }
}
