package dev.weft.simulator.host.srp;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;
import dev.weft.topology.text.Units;
import dev.weft.topology.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What SRP initiators and targets add to the timeline. A {@code target} is a port's name. */
public interface SrpEvent extends Event {
  record SrpPathLost(String target, String cause) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return path(target) + "lost: " + cause;
    }
  }

  record SrpPathFailing(String target, Duration after) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return path(target) + "failing I/O after " + Units.time(after.toNanos());
    }
  }

  record SrpPathRemoved(String target, Duration after) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return path(target)
          + "removed after "
          + Units.time(after.toNanos())
          + " without a connection";
    }
  }

  record SrpPathReconnected(String target) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return path(target) + "reconnected";
    }
  }

  /** A host that watches for targets has logged in to one. */
  record SrpPathAdded(String target) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return path(target) + "added";
    }
  }

  record SrpReconnectFailed(String target, String cause) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return path(target) + "cannot reconnect yet: " + cause;
    }
  }

  record SrpChannelRefused(String target, int channels, int wanted, String cause)
      implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return path(target) + "has " + channels + " of " + wanted + " channels: " + cause;
    }
  }

  record SrpTransferRefused(long bytes, int maxBytes) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return "SRP target refuses a transfer of %s bytes: its max_transfer is %s"
          .formatted(Words.number(bytes), Words.number(maxBytes));
    }
  }

  record SrpVolumesMoved(List<String> volumes, Optional<String> controller) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return controller
              .map(name -> "controller " + name + " now owns ")
              .orElse("no controller is left for ")
          + Words.list(volumes);
    }
  }

  record SrpAccessDenied(String mismatch) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return "SRP target refuses a login: " + mismatch;
    }
  }

  record SrpLoginRefused(String target, String cause) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return "cannot connect to " + target + ": " + cause;
    }
  }

  record SrpMappingProblem(String problem) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return problem;
    }
  }

  record SrpLoginsEnded(int made, int refused) implements SrpEvent {
    @Override
    public String describe(NodeNaming names) {
      return Words.count(made, "connection")
          + " made"
          + (refused == 0 ? "" : ", " + refused + " refused");
    }
  }

  private static String path(String target) {
    return "SRP path to " + target + " ";
  }
}
