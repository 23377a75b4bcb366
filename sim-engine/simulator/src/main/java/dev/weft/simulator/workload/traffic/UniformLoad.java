package dev.weft.simulator.workload.traffic;

import dev.weft.topology.PortRef;
import java.util.List;

/** Each host sends datagrams to random others, at random times that average a share of its link. */
public final class UniformLoad extends TrafficPattern {
  private final List<PortRef> hosts;
  private final long bytesEach;
  private final double load;

  public UniformLoad(List<PortRef> hosts, long bytesEach, double load) {
    this.hosts = hosts;
    this.bytesEach = bytesEach;
    this.load = load;
  }

  @Override
  public long flows() {
    return hosts.size();
  }

  @Override
  public long bytes() {
    return hosts.size() * bytesEach;
  }

  @Override
  void start(Job job) {
    new UniformRun(job, bytesEach).start(hosts, load);
  }
}
