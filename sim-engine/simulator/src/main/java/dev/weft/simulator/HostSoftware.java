package dev.weft.simulator;

import dev.weft.simulator.host.core.HostPort;

/** What a section of a fabric file puts on hosts, read and checked. */
public interface HostSoftware {
  /**
   * Called once, before any manager starts. Use {@link HostPort#startAtBoot} for a program that
   * must return after a reboot.
   */
  void install(Testbed testbed);
}
