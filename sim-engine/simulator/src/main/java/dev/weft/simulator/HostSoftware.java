package dev.weft.simulator;

/** What a section of a fabric file puts on hosts, read and checked. */
public interface HostSoftware {
  /** Called once, before any manager starts. {@link Testbed#startAtBoot} outlasts reboots. */
  void install(Testbed testbed);
}
