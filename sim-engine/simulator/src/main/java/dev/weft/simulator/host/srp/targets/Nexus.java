package dev.weft.simulator.host.srp.targets;

import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.scsi.Sense;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One initiator port at one target port: its channels, and what it has yet to be told. */
final class Nexus {
  final PortId initiator;
  final List<TargetChannel> channels = new ArrayList<>(1);
  private final Map<Integer, Deque<Sense>> attentionsByLun = new HashMap<>(0);

  Nexus(PortId initiator) {
    this.initiator = initiator;
  }

  void raise(int lun, Sense attention) {
    Deque<Sense> waiting = attentionsByLun.computeIfAbsent(lun, unseen -> new ArrayDeque<>(1));
    if (!waiting.contains(attention)) {
      waiting.add(attention);
    }
  }

  /** The oldest unit attention of a LUN, which is reported once on whichever channel. */
  Optional<Sense> takeAttention(int lun) {
    Deque<Sense> waiting = attentionsByLun.isEmpty() ? null : attentionsByLun.get(lun);
    if (waiting == null) {
      return Optional.empty();
    }
    if (waiting.size() == 1) {
      attentionsByLun.remove(lun);
    }
    return Optional.of(waiting.remove());
  }
}
