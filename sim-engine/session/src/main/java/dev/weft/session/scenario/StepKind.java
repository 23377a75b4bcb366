package dev.weft.session.scenario;

import java.util.List;

/**
 * What steps do, and the sentence of each. A name, in lower case, is its {@code kind} in the JSON
 * timeline.
 */
public enum StepKind {
  LINK_DOWN("link down: %s"),
  LINK_UP("link up: %s"),
  LINK_CLEARED("link down, and addresses cleared: %s"),
  CABLE_RATE("cable at %s now carries %s"),
  BIT_ERRORS("bit error rate at %s is now %s"),
  BIT_ERRORS_ENDED("bit error rate at %s is the model's again"),
  ADD_CABLE("cable added: %s -- %s"),
  MOVE_CABLE("cable moved from %s, and is now %s"),
  REMOVE_CABLE("cable removed: %s"),
  POWER_OFF("power off: %s"),
  POWER_ON("power on: %s"),
  REBOOT("reboot: %s"),
  MAD_LOSS("MAD loss%s: %s%%"),
  MAD_LOSS_ENDED("MAD loss%s ends"),
  MAD_DELAY("MAD delay%s: %s%%"),
  MAD_DELAY_ENDED("MAD delay%s ends"),
  MAD_DUPLICATION("MAD duplication%s: %s%%"),
  MAD_DUPLICATION_ENDED("MAD duplication%s ends"),
  SILENT_SMA("agent falls silent: %s"),
  SILENT_SMA_ENDED("agent answers again: %s"),
  REJECT_SETS("%s will refuse %s %s"),
  REJECT_SETS_ENDED("%s no longer refuses %s"),
  HEAL("healed: %s"),
  SYMBOL_ERRORS("%s symbol errors at %s"),
  SET_COUNTER("%s of %s set to %s"),
  SET_M_KEY("%s gets an M_Key at protection level %s"),
  SET_ROUTE("%s routes %s to port %s"),
  START_SM("subnet manager starts on %s"),
  STOP_SM("subnet manager stops on %s"),
  DRAIN("drain: %s"),
  UNDRAIN("drain ends: %s"),
  NOT_DRAINED("not drained, so there is no drain to end: %s"),
  JOIN_BROADCAST("%s will join the broadcast group"),
  PING("%s pings %s"),
  JOIN_MULTICAST("%s joins %s%s"),
  LEAVE_MULTICAST("%s leaves %s"),
  MULTICAST("%s sends to %s"),
  RESTART_IPOIB("IPoIB restarts on %s"),
  TRAFFIC("traffic starts: %s, %s in %s"),
  JOB("job starts: %s, on %s"),
  SRP_CONNECT("SRP login: %s"),
  SRP_DISCONNECT("SRP logout: %s"),
  TARGET_DOWN("target down: %s"),
  TARGET_UP("target up: %s"),
  CONTROLLER_FAILOVER("controller fails over: %s"),
  CONTROLLER_FAILBACK("controller fails back: %s"),
  IO("I/O starts: %s, from %s");

  final String sentence;

  StepKind(String sentence) {
    this.sentence = sentence;
  }

  public StepEvent of(Object... values) {
    assert sentence.split("%s", -1).length == values.length + 1 : this + " has other values";
    return new StepEvent(this, List.of(values));
  }
}
