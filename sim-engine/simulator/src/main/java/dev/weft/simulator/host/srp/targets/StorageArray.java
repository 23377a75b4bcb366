package dev.weft.simulator.host.srp.targets;

import dev.weft.simulator.host.scsi.AccessState;
import dev.weft.topology.PortRef;
import java.util.List;
import java.util.Map;

/**
 * Target ports that belong to one storage system.
 *
 * @param controllers none if it has no ALUA. Each is a target port group, numbered from 1.
 * @param ownerships by volume, for all that its controllers show
 * @param failoverNs how long a volume takes to pass from one controller to another
 */
public record StorageArray(
    String name,
    List<PortRef> ports,
    List<Controller> controllers,
    Map<String, Ownership> ownerships,
    long failoverNs,
    List<Limit> limits) {
  /** The most that all its ports together serve in a second. */
  public record Limit(Unit unit, long perSecond) {
    public enum Unit {
      COMMANDS("max_iops"),
      BYTES("max_bandwidth");

      /** The setting that gives it. */
      public final String key;

      Unit(String key) {
        this.key = key;
      }
    }

    /** How long after such a command the next may pass. */
    long costPs(long bytes) {
      return (long)
          Math.ceil((double) (unit == Unit.BYTES ? bytes : 1) * 1e12 / (double) perSecond);
    }
  }

  /** Its name is ARRAY/CONTROLLER. */
  public record Controller(String name, List<PortRef> ports) {}

  /**
   * Who serves a volume.
   *
   * @param succession the controllers that show it: its owner, and then those that take over in
   *     turn
   * @param nonOwner the state of those that do not have it
   */
  public record Ownership(List<Controller> succession, AccessState nonOwner) {}
}
