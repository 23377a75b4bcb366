package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.fabric.link.DataPacket;
import dev.weft.simulator.fabric.link.DataPlane;
import dev.weft.simulator.fabric.link.LinkLayer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The faults that a scenario has injected into the MADs at one device. */
public final class MadFaults {
  /** In place of a port number: every port. */
  public static final int ANY_PORT = -1;

  /** In place of a port number: the MADs that end at this device, whichever way they came. */
  public static final int AT_DESTINATION = -2;

  /** What happens to a MAD. */
  public sealed interface Mishap {
    record Loss() implements Mishap {}

    record Duplication() implements Mishap {}

    record Delay(long delayPs) implements Mishap {}
  }

  /** A fault that hits a share of the MADs that come in by a port. */
  public record Impairment(int port, OptionalInt attribute, double chance, Mishap mishap) {}

  /** Sets that the agent refuses. With a port, only those of that port's PortInfo are. */
  public record Refusal(int port, OptionalInt attribute, int status) {}

  private record Fate(boolean isLost, long delayPs, boolean isDoubled) {}

  private static final int NO_SMP = -1;

  private final Device device;
  private final List<Impairment> impairments = new ArrayList<>();
  private final Map<Refusal, Long> refusalsLeft = new LinkedHashMap<>();
  private int silences;

  MadFaults(Device device) {
    this.device = device;
  }

  public void add(Impairment impairment) {
    impairments.add(impairment);
  }

  public void remove(Impairment impairment) {
    impairments.remove(impairment);
  }

  /** Lifts the impairments that a test picks. */
  public void removeIf(Predicate<Impairment> isLifted) {
    impairments.removeIf(isLifted);
  }

  public void refuse(Refusal refusal, long count) {
    refusalsLeft.put(refusal, count);
  }

  public void stopRefusing(Refusal refusal) {
    refusalsLeft.remove(refusal);
  }

  /** Silences may overlap. The agent answers again when the last has ended. */
  public void setSilent(boolean isSilent) {
    silences = Math.max(0, silences + (isSilent ? 1 : -1));
  }

  public void clear() {
    impairments.clear();
    refusalsLeft.clear();
    silences = 0;
  }

  boolean isSilent() {
    return silences > 0;
  }

  /** The status with which to refuse this SMP, or 0 to let it be. */
  int refusalOf(Mad smp, Port arrival) {
    if (smp.get(Mad.METHOD) != Mad.SET) {
      return MadStatus.OK;
    }
    int number = smp.get(Mad.MODIFIER) & ~PortInfo.KNOWS_EXTENDED_SPEEDS;
    int about =
        !device.isSwitch()
            ? arrival.number()
            : smp.get(Mad.ATTRIBUTE) == Attribute.PORT_INFO.id() ? number : AT_DESTINATION;
    for (Refusal refusal : refusalsLeft.keySet()) {
      if ((refusal.port == ANY_PORT || refusal.port == about)
          && concerns(refusal.attribute, attributeOf(smp))) {
        refusalsLeft.computeIfPresent(refusal, (same, left) -> left > 1 ? left - 1 : null);
        return refusal.status;
      }
    }
    return MadStatus.OK;
  }

  /** Passes a packet to {@code onward} once, twice, later or never. */
  void applyFaults(MadPacket packet, int place, Consumer<MadPacket> onward) {
    Fate fate = fate(place, attributeOf(packet.mad));
    if (fate.isLost) {
      device.discard(packet);
      return;
    }
    if (fate.isDoubled && !packet.isTwin) {
      MadPacket twin = device.newPacket(packet.kind).copyFrom(packet);
      twin.isTwin = true;
      pass(twin, fate.delayPs + DataPlane.WINDOW_PS, onward);
    }
    pass(packet, fate.delayPs, onward);
  }

  /** The same for a MAD on a data lane. */
  void applyFaults(DataPacket packet, int place, Consumer<DataPacket> onward) {
    LinkLayer link = device.port(place).link();
    Fate fate = fate(place, NO_SMP);
    if (fate.isLost) {
      link.release(packet);
      return;
    }
    if (fate.isDoubled && !packet.isTwin) {
      DataPacket twin = link.copy(packet);
      twin.isTwin = true;
      pass(twin, fate.delayPs + DataPlane.WINDOW_PS, onward);
    }
    pass(packet, fate.delayPs, onward);
  }

  private Fate fate(int place, int attribute) {
    long delayPs = 0;
    boolean isDoubled = false;
    for (Impairment impairment : impairments) {
      boolean isHere =
          impairment.port == place || (impairment.port == ANY_PORT && place != AT_DESTINATION);
      if (isHere
          && concerns(impairment.attribute, attribute)
          && device.random().nextDouble() < impairment.chance) {
        if (impairment.mishap instanceof Mishap.Loss) {
          return new Fate(true, 0, false);
        }
        delayPs += impairment.mishap instanceof Mishap.Delay delay ? delay.delayPs : 0;
        isDoubled |= impairment.mishap instanceof Mishap.Duplication;
      }
    }
    return new Fate(false, delayPs, isDoubled);
  }

  private <T> void pass(T packet, long delayPs, Consumer<T> onward) {

    if (delayPs == 0) {
      onward.accept(packet);
    } else {
      device.after(delayPs, () -> onward.accept(packet));
    }
  }

  private static int attributeOf(Mad mad) {
    return Smp.isSmp(mad) ? mad.get(Mad.ATTRIBUTE) : NO_SMP;
  }

  private static boolean concerns(OptionalInt wanted, int attribute) {
    return wanted.isEmpty() || wanted.getAsInt() == attribute;
  }
}
