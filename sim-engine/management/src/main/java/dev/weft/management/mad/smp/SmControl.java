package dev.weft.management.mad.smp;

import java.util.Optional;
import java.util.stream.Stream;

/** What one manager tells another by the modifier of a Set(SMInfo). */
public enum SmControl {
  HANDOVER(1),
  ACKNOWLEDGE(2),
  DISABLE(3),
  STANDBY(4),
  DISCOVER(5);

  private final int modifier;

  SmControl(int modifier) {
    this.modifier = modifier;
  }

  public static Optional<SmControl> of(int modifier) {
    return Stream.of(values()).filter(control -> control.modifier == modifier).findFirst();
  }

  public int modifier() {
    return modifier;
  }

  /** The state that this leaves a manager in, unless it is not allowed between these two. */
  public Optional<SmState> outcome(SmState sender, SmState receiver) {
    boolean isAllowed =
        switch (this) {
          // OpenSM hands over to a manager that is still discovering, and stands by even if
          // refused.
          case HANDOVER -> receiver != SmState.INACTIVE;
          case ACKNOWLEDGE, DISABLE, DISCOVER -> receiver == SmState.STANDBY;
          case STANDBY -> receiver == SmState.INACTIVE;
        };
    if (!isAllowed || (this != ACKNOWLEDGE && sender != SmState.MASTER)) {
      return Optional.empty();
    }
    return Optional.of(
        switch (this) {
          case HANDOVER -> SmState.MASTER;
          case ACKNOWLEDGE, STANDBY -> SmState.STANDBY;
          case DISABLE -> SmState.INACTIVE;
          case DISCOVER -> SmState.DISCOVERING;
        });
  }
}
