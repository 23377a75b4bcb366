package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.verbs.WorkRequest;
import dev.weft.topology.PortRef;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;

/**
 * A vector is cut into one piece for each host, and the pieces go round the ring twice: to be
 * summed, and to be shared. A host sends a piece on when it has received it and the piece before
 * has left, so one failed flow stops the ring.
 */
public final class RingAllreduce {
  private final List<PortRef> hosts;
  private final long pieceBytes;
  private final int steps;

  private RingAllreduce(List<PortRef> hosts, long vectorBytes) {
    this.hosts = hosts;
    pieceBytes = (vectorBytes + hosts.size() - 1) / hosts.size();
    steps = 2 * (hosts.size() - 1);
  }

  public static TrafficPattern of(List<PortRef> hosts, long vectorBytes) {
    RingAllreduce ring = new RingAllreduce(hosts, vectorBytes);
    long flows = (long) hosts.size() * ring.steps;
    return new TrafficPattern(flows, Math.multiplyExact(flows, ring.pieceBytes), ring::start);
  }

  private void start(TrafficJob job) {
    List<Member> ring = new ArrayList<>();
    for (int place = 0; place < hosts.size(); place++) {
      ring.add(new Member(job, ring, place));
    }
    ring.forEach(Member::sendNext);
  }

  /**
   * One host. It sends one piece at a time, since pieces that shared its port would all be late.
   */
  private final class Member {
    private final TrafficJob job;
    private final List<Member> ring;
    private final int place;

    /** The steps whose pieces have arrived and wait for their turn. It has the first itself. */
    private final IntSet ready = new IntOpenHashSet(new int[] {0});

    private int nextStep;
    private boolean isSending;

    Member(TrafficJob job, List<Member> ring, int place) {
      this.job = job;
      this.ring = ring;
      this.place = place;
    }

    void sendNext() {
      if (isSending || nextStep == steps || !ready.remove(nextStep)) {
        return;
      }
      isSending = true;
      int following = ++nextStep;
      Member next = ring.get((place + 1) % ring.size());
      job.launch(
          new Transfer(hosts.get(place), hosts.get(next.place), pieceBytes, 0),
          WorkRequest.Operation.SEND,
          new Flow.Observer() {
            @Override
            public void onSent() {
              isSending = false;
              sendNext();
            }

            @Override
            public void onArrival() {
              next.ready.add(following);
              next.sendNext();
            }
          });
    }
  }
}
