package dev.weft.simulator.host.core;

import dev.weft.simulator.host.mad.HostProcess;
import java.util.ArrayList;
import java.util.List;

/**
 * The programs that run on the ports of one adapter, and those that start when it is powered on.
 */
public final class ProcessTable {
  final List<HostProcess> running = new ArrayList<>();
  final List<Runnable> bootTasks = new ArrayList<>();

  private boolean isLent;

  public void boot() {
    if (!isLent) {
      List.copyOf(bootTasks).forEach(Runnable::run);
    }
  }

  /** Whether a guest has the adapter. Its own programs then stay away. */
  public boolean isLent() {
    return isLent;
  }

  public void setLent(boolean newState) {
    isLent = newState;
  }

  public void killAll() {
    running.forEach(HostProcess::kill);
    running.clear();
  }
}
