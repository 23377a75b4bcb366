package dev.weft.simulator.workload.traffic;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How much one workload has delivered over time. It keeps its size by dropping every other point.
 */
public final class ThroughputSeries {
  private static final int MOST_POINTS = 512;

  public record Point(long timeNs, long bytes) {}

  private List<Point> points = new ArrayList<>();
  private long intervalNs = TimeUnit.MICROSECONDS.toNanos(2);

  ThroughputSeries() {}

  /** How long to wait for the next point. */
  long intervalNs() {
    return intervalNs;
  }

  void add(long timeNs, long bytes) {
    if (points.size() == MOST_POINTS) {
      List<Point> all = points;
      points =
          IntStream.range(0, MOST_POINTS / 2)
              .mapToObj(i -> all.get(2 * i))
              .collect(Collectors.toCollection(ArrayList::new));
      intervalNs = Math.min(2 * intervalNs, TimeUnit.HOURS.toNanos(1));
    }
    points.add(new Point(timeNs, bytes));
  }

  /** Spreads bytes that are counted only now evenly over the time since they set out. */
  void backdate(long bytes, long fromNs, long nowNs) {
    for (int i = points.size() - 1; i >= 0 && points.get(i).timeNs > fromNs; i--) {
      Point point = points.get(i);
      double share = (double) (point.timeNs - fromNs) / (double) (nowNs - fromNs);
      points.set(i, new Point(point.timeNs, point.bytes + Math.round(share * (double) bytes)));
    }
  }

  List<Point> points() {
    return List.copyOf(points);
  }
}
