package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.host.core.HostContext;
import dev.weft.topology.PortRef;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/** What a report draws of all workloads: their bytes over time, and the loads of their links. */
public final class LoadHistory {
  private static final int MOST_SERIES = 64;

  /** How much one workload had delivered when. */
  public record Series(String name, List<ThroughputSeries.Point> points) {}

  private final class Follower {
    final String name;
    final LongSupplier bytes;
    final ThroughputSeries series = new ThroughputSeries();
    boolean isOver;

    Follower(String name, LongSupplier bytes) {
      this.name = name;
      this.bytes = bytes;
    }

    void sample() {
      if (!isOver) {
        series.add(context.nowNs(), bytes.getAsLong());
        context.after(series.intervalNs(), this::sample);
      }
    }

    void end() {
      series.add(context.nowNs(), bytes.getAsLong());
      isOver = true;
    }
  }

  /** One I/O load while it runs. */
  public final class StorageLoad {
    private final Optional<Follower> follower;
    private final Optional<LinkMeters.Span> span;
    private long bytes;

    private StorageLoad(String name) {
      follower = begin(name, () -> bytes);
      span = isKept ? Optional.of(meters.openUntagged()) : Optional.empty();
      span.ifPresent(ofStorage::add);
    }

    /** An I/O has ended. */
    public void count(long size, long beganNs) {
      bytes += size;
      follower.ifPresent(own -> own.series.backdate(size, beganNs, context.nowNs()));
    }

    public void end() {
      follower.ifPresent(Follower::end);
      span.ifPresent(
          own -> {
            ofStorage.remove(own);
            peak.raiseTo(own.usage());
          });
    }
  }

  private final HostContext context;
  private final LinkMeters meters;
  private final List<Follower> followers = new ArrayList<>();
  private final Set<LinkMeters.Span> ofStorage = new LinkedHashSet<>();
  private final LinkUsage peak = new LinkUsage(List.of());
  private boolean isKept;
  private long workloads;

  LoadHistory(HostContext context, LinkMeters meters) {
    this.context = context;
    this.meters = meters;
  }

  /** Follows an I/O load, whose packets bear no step's tag. */
  public StorageLoad followStorage(String name) {
    return new StorageLoad(name);
  }

  /** Those of the first few of the {@link #workloads}. */
  public List<Series> series() {
    return followers.stream().map(each -> new Series(each.name, each.series.points())).toList();
  }

  public long workloads() {
    return workloads;
  }

  /** The greatest shares that each port had during any I/O load, or in the given traffic. */
  Map<PortRef, LinkUsage.Shares> sharesWith(LinkUsage traffic) {
    LinkUsage all = new LinkUsage(List.of()).raiseTo(peak).raiseTo(traffic);
    ofStorage.forEach(span -> all.raiseTo(span.usage()));
    return all.shares();
  }

  void keep() {
    isKept = true;
  }

  /** Follows a traffic step, until the returned action has been run. */
  Runnable follow(String name, LongSupplier bytes) {
    Optional<Follower> follower = begin(name, bytes);
    return () -> follower.ifPresent(Follower::end);
  }

  private Optional<Follower> begin(String name, LongSupplier bytes) {
    if (!isKept || ++workloads > MOST_SERIES) {
      return Optional.empty();
    }
    Follower follower = new Follower(name, bytes);
    followers.add(follower);
    follower.sample();
    return Optional.of(follower);
  }
}
