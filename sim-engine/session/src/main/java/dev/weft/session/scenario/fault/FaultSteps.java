package dev.weft.session.scenario.fault;

import dev.weft.session.scenario.Step;
import dev.weft.topology.tree.Key;
import java.util.List;

/** The steps that befall cables, devices, MADs and managers. */
public final class FaultSteps {
  public static final List<Key<Step>> ALL =
      List.of(
          LinkDown.KEY,
          LinkUp.KEY,
          LinkFlap.KEY,
          CableRate.KEY,
          AddCable.KEY,
          MoveCable.KEY,
          RemoveCable.KEY,
          PowerOff.KEY,
          PowerOn.KEY,
          Reboot.KEY,
          MadMishap.LOSS,
          MadMishap.DELAY,
          MadMishap.DUPLICATION,
          SilentSma.KEY,
          RejectSets.KEY,
          Heal.KEY,
          SymbolErrors.KEY,
          SetCounter.KEY,
          SetMKey.KEY,
          SetRoute.KEY,
          StartSm.KEY,
          StopSm.KEY);

  private FaultSteps() {}
}
