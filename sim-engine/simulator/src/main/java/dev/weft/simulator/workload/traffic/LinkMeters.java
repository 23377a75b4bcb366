package dev.weft.simulator.workload.traffic;

import dev.weft.simulator.fabric.Devices;
import dev.weft.simulator.fabric.link.LinkLayer;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.topology.Link;
import dev.weft.topology.PortRef;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measures the links that each step's packets have crossed, over the time of that step. */
final class LinkMeters {
  /** A port that has had a cable at some time, and where that last led. */
  private record Outlet(int index, LinkLayer link, PortRef to) {}

  /** The times that the outlets showed at one instant. Steps that start together share one. */
  private record Reading(long timePs, LongList busyPs, LongList stalledPs) {}

  private final HostContext context;
  private final Devices devices;
  private final Map<PortRef, Outlet> outlets = new LinkedHashMap<>();
  private final int[] stepsByBit = new int[Long.SIZE];
  private Reading latest = new Reading(-1, LongList.of(), LongList.of());
  private int lastTag;

  LinkMeters(HostContext context, Devices devices) {
    this.devices = devices;
    this.context = context;
    // The bit of packets without a tag.
    stepsByBit[0] = 1;
  }

  /** Begins to measure a step, whose packets must bear the span's tag. */
  Span open() {
    // A port has a bit for each tag modulo 64, so steps share one only while more than 63 run.
    int fewest = Integer.MAX_VALUE;
    for (int steps : stepsByBit) {
      fewest = Math.min(fewest, steps);
    }
    do {
      lastTag++;
    } while (stepsByBit[bitOf(lastTag)] > fewest);
    Reading start = read();
    if (stepsByBit[bitOf(lastTag)]++ == 0) {
      outlets.values().forEach(outlet -> outlet.link.forgetTag(lastTag));
    }
    return new Span(lastTag, start);
  }

  /** Begins to measure packets that belong to no step. That span needs no closing. */
  Span openUntagged() {
    return new Span(0, read());
  }

  private Reading read() {
    if (latest.timePs != context.nowPs()) {
      Collection<Outlet> all = cabled().values();
      latest =
          new Reading(
              context.nowPs(),
              LongArrayList.toList(all.stream().mapToLong(outlet -> outlet.link.busyPs())),
              LongArrayList.toList(all.stream().mapToLong(outlet -> outlet.link.stalledPs())));
    }
    return latest;
  }

  private Map<PortRef, Outlet> cabled() {
    for (Link link : devices.cabling().links()) {
      follow(link.a(), link.b());
      follow(link.b(), link.a());
    }
    return outlets;
  }

  private void follow(PortRef from, PortRef to) {
    Outlet known = outlets.get(from);
    if (known == null || !known.to.equals(to)) {
      int index = known == null ? outlets.size() : known.index;
      outlets.put(from, new Outlet(index, devices.port(from).link(), to));
    }
  }

  private static int bitOf(int tag) {
    return Math.floorMod(tag, Long.SIZE);
  }

  /** The time from the start of one step. */
  final class Span {
    final int tag;
    private final Reading start;

    private Span(int tag, Reading start) {
      this.tag = tag;
      this.start = start;
    }

    /** What the step's links have done until now, for whatever traffic. */
    LinkUsage usage() {
      List<LinkUsage.Use> uses = new ArrayList<>();
      cabled()
          .forEach(
              (port, outlet) -> {
                if (outlet.link.hasQueued(tag)) {
                  LinkUsage.Shares shares =
                      new LinkUsage.Shares(
                          share(outlet.link.busyPs(), start.busyPs, outlet),
                          share(outlet.link.stalledPs(), start.stalledPs, outlet));
                  uses.add(new LinkUsage.Use(port, outlet.to, shares));
                }
              });
      return new LinkUsage(uses);
    }

    void close() {
      stepsByBit[bitOf(tag)]--;
    }

    private double share(long totalPs, LongList atStartPs, Outlet outlet) {
      long partPs =
          totalPs - (outlet.index < atStartPs.size() ? atStartPs.getLong(outlet.index) : 0);
      long wholePs = context.nowPs() - start.timePs;
      return wholePs == 0 ? 0 : Math.min(1, (double) partPs / (double) wholePs);
    }
  }
}
