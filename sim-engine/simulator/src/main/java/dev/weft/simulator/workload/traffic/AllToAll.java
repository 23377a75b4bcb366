package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import java.util.List;

/** Each host sends to the next, then to the next but one, and so on, one flow at a time. */
public final class AllToAll extends TrafficPattern {
  private final List<PortRef> hosts;
  private final long bytesEach;

  public AllToAll(List<PortRef> hosts, long bytesEach) {
    this.hosts = hosts;
    this.bytesEach = bytesEach;
  }

  @Override
  public long flows() {
    return (long) hosts.size() * (hosts.size() - 1);
  }

  @Override
  public long bytes() {
    return Math.multiplyExact(flows(), bytesEach);
  }

  @Override
  void start(Job job) {
    for (int host = 0; host < hosts.size(); host++) {
      send(job, host, 1);
    }
  }

  private void send(Job job, int host, int distance) {
    if (distance < hosts.size()) {
      Transfer transfer =
          new Transfer(hosts.get(host), hosts.get((host + distance) % hosts.size()), bytesEach, 0);
      job.launch(
          transfer,
          job.workload.operation(),
          new Flow.Sequel() {
            @Override
            public void onEnd() {
              send(job, host, distance + 1);
            }
          });
    }
  }
}
