package dev.weft.session.analysis.whatif;

import static dev.weft.session.analysis.whatif.SlowestLinks.seconds;

import dev.weft.session.analysis.whatif.HostGroup.Senders;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * {@link TransferTimes} that are summed once for each {@link Pod}. They are then corrected for each
 * group, where its first link is faster or slower than is usual there, and where a repair has moved
 * its route. Each call computes them.
 */
final class PodTimes implements TransferTimes {
  private final List<Pod> pods;
  private final Receivers receivers;
  private final LinkTimes links;

  /** The places of the receivers to which a switch beyond some first link has a new route. */
  private final IntList moved = new IntArrayList();

  /** By switch of the whole: the places of those to which it has. */
  private final IntList[] movedAt;

  /** {@code crossed} has, by place, the switches beyond the first link of any pod's route. */
  PodTimes(
      List<Pod> pods, BitSet[] crossed, Receivers receivers, RoutedPart rest, LinkTimes links) {
    this.pods = pods;
    this.receivers = receivers;
    this.links = links;
    movedAt = new IntList[rest.wholeSwitchCount()];
    Arrays.setAll(movedAt, sw -> new IntArrayList());
    for (int place = 0; place < receivers.count(); place++) {
      IntList switches = rest.routes().movedAt(receivers.lids[place]);
      boolean isCrossed = false;
      for (int i = 0; i < switches.size(); i++) {
        int sw = rest.former(switches.getInt(i));
        movedAt[sw].add(place);
        isCrossed |= crossed[place].get(sw);
      }
      if (isCrossed) {
        moved.add(place);
      }
    }
  }

  @Override
  public void endToEnd(Rows rows) {
    Summing summing = new Summing(true);
    pods.forEach(pod -> summing.sum(pod, rows));
  }

  @Override
  public void betweenSwitches(Rows rows) {
    Summing summing = new Summing(false);
    pods.forEach(pod -> summing.sum(pod, rows));
  }

  private final class Summing {
    private final boolean countsHosts;

    /** By place: the time on the receiver's own link. */
    private final int[] last;

    /** By place: the time of the routes from the pod in hand, beyond their first link. */
    private final int[] onward = new int[receivers.count()];

    // By receiving group: the sums from one port of the pod, from one of the senders in hand,
    // and from all of their group.
    private final double[] shared = new double[receivers.groupCount()];
    private final double[] own = new double[receivers.groupCount()];
    private final double[] row = new double[receivers.groupCount()];

    Summing(boolean countsHosts) {
      this.countsHosts = countsHosts;
      last = countsHosts ? receivers.times : new int[receivers.count()];
    }

    void sum(Pod pod, Rows rows) {
      findOnward(pod);
      int[] usual = usualFirstLinks(pod);
      sumShared(pod.ports, usual);
      for (int i = 0; i < pod.senders.size(); i++) {
        Senders from = pod.senders.get(i);
        sumOwn(pod, usual, from);
        add(own, from.count(), row);
        if (i + 1 == pod.senders.size() || pod.senders.get(i + 1).group() != from.group()) {
          rows.accept(from.group(), row);
          Arrays.fill(row, 0);
        }
      }
    }

    private void findOnward(Pod pod) {
      System.arraycopy(last, 0, onward, 0, onward.length);
      pod.links.forEach(this::cross);
      for (int i = 0; i < moved.size(); i++) {
        int place = moved.getInt(i);
        onward[place] =
            Math.max(last[place], links.slowest(pod.vias[place], receivers.lids[place]));
      }
    }

    private void cross(int[] hop) {
      int[] times = links.byIndex;
      for (int place = 0; place < hop.length; place++) {
        onward[place] = Math.max(onward[place], times[hop[place]]);
      }
    }

    /** By port: the median, which leaves the fewest to correct if most are equal. */
    private int[] usualFirstLinks(Pod pod) {
      int[] usual = new int[pod.places.length];
      int[] times = new int[pod.senders.size()];
      for (int port = 0; port < usual.length; port++) {
        for (int i = 0; i < times.length; i++) {
          times[i] = firstLink(pod.senders.get(i), port);
        }
        Arrays.sort(times);
        usual[port] = times[times.length / 2];
      }
      return usual;
    }

    private void sumShared(int[] ports, int[] usual) {
      for (int group = 0, place = 0; group < shared.length; group++) {
        double sum = 0;
        for (int end = receivers.first[group + 1]; place < end; place++) {
          sum += seconds(Math.max(usual[ports[place]], onward[place]));
        }
        shared[group] = sum;
      }
    }

    private void sumOwn(Pod pod, int[] usual, Senders from) {
      System.arraycopy(shared, 0, own, 0, own.length);
      for (int port = 0; port < usual.length; port++) {
        if (firstLink(from, port) != usual[port]) {
          replaceFirstLink(pod.places[port], usual[port], firstLink(from, port));
        }
      }
      IntList places = movedAt[from.sw()];
      for (int i = 0; i < places.size(); i++) {
        int place = places.getInt(i);
        int assumed = Math.max(firstLink(from, pod.ports[place]), onward[place]);
        int ends = Math.max(ownLink(from), last[place]);
        int real = Math.max(ends, links.slowest(from.sw(), receivers.lids[place]));
        own[receivers.groups[place]] += seconds(real) - seconds(assumed);
      }
    }

    private void replaceFirstLink(int[] places, int assumed, int real) {
      for (int place : places) {
        own[receivers.groups[place]] +=
            seconds(Math.max(real, onward[place])) - seconds(Math.max(assumed, onward[place]));
      }
    }

    /** With the senders' own links before it. */
    private int firstLink(Senders from, int port) {
      return Math.max(ownLink(from), links.of(from.sw(), port));
    }

    private int ownLink(Senders from) {
      return countsHosts ? from.time() : 0;
    }
  }

  private static void add(double[] terms, double count, double[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += count * terms[i];
    }
  }
}
