package dev.weft.management.sm;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeId;
import dev.weft.management.event.NodeNaming;
import dev.weft.management.event.NodePort;
import dev.weft.management.event.Phrase;
import dev.weft.topology.text.Words;
import java.util.Optional;
import java.util.OptionalInt;

/** The lines that a subnet manager adds to the timeline. */
public interface SmEvent extends Event {
  /** The first sweep has no reason. */
  record SweepStarted(Phrase reason) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "sweep started" + (reason.parts().isEmpty() ? "" : ": " + reason.describe(names));
    }
  }

  record SubnetDiscovered(int nodes, int links) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "found " + nodes + " nodes and " + links + " links";
    }
  }

  record BecameMaster() implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "became master";
    }
  }

  record StandingBy(PeerSm.Id master) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "standing by for " + master.describe(names);
    }
  }

  record AwaitingHandover(PeerSm.Id master) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "waiting for " + master.describe(names) + " to hand over";
    }
  }

  record HandedOver(PeerSm.Id successor) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "handed over to " + successor.describe(names);
    }
  }

  record LinkLost(NodePort one, NodePort other) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "link lost: " + names.of(one) + " -- " + names.of(other);
    }
  }

  record LinkFound(NodePort one, NodePort other) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "link found: " + names.of(one) + " -- " + names.of(other);
    }
  }

  /** Counts the links that were lost, or found, beyond those that got a line each. */
  record MoreLinksChanged(boolean areLost, int count) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return (areLost ? "link lost: " : "link found: ") + count + " more";
    }
  }

  record PortsAddressed() implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "ports addressed";
    }
  }

  record RoutesComputed(String engine, String method) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "routes computed by " + engine + " (" + method + ")";
    }
  }

  record TablesWritten(int blocks) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "tables written: " + blocks + " blocks";
    }
  }

  record GroupsWritten(int blocks) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "port groups written: " + blocks + " blocks";
    }
  }

  record GroupsDisabled(int switches) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "port groups turned off on " + Words.count(switches, "switch", "switches");
    }
  }

  record SubnetUp(boolean isWhole) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return isWhole ? "subnet up" : "subnet up in part";
    }
  }

  /** A vendor's trap has no number. The issuer is absent if no known port has the LID. */
  record TrapReceived(OptionalInt number, int lid, Optional<NodeId> issuer, Phrase details)
      implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return (number.isPresent() ? "trap " + number.getAsInt() : "a vendor's trap")
          + (" from " + issuer.map(node -> names.of(node) + ", ").orElse("") + "LID " + lid)
          + details.describe(names);
    }
  }

  record SweepWarning(Phrase problem) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return "warning: " + problem.describe(names);
    }
  }

  record WarningsCleared(long count) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return count == 1 ? "1 warning no longer holds" : count + " warnings no longer hold";
    }
  }

  record MulticastProblem(Phrase problem) implements SmEvent {
    @Override
    public String describe(NodeNaming names) {
      return problem.describe(names);
    }
  }
}
