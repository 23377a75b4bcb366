package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.Clock;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.simulator.host.ipoib.wire.LinkAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** An interface's ARP cache. */
final class ArpCache {

  private static final long FRESH_NS = TimeUnit.SECONDS.toNanos(30);
  private static final long RETRY_NS = TimeUnit.SECONDS.toNanos(1);
  private static final int REQUESTS = 3;

  private record Entry(LinkAddress address, long heardNs) {}

  private final Clock clock;
  private final InterfaceSettings settings;
  private final IpoibDriver driver;
  private final Map<IpAddress, Entry> known = new HashMap<>();
  private final Map<IpAddress, PendingPackets> sought = new HashMap<>();

  ArpCache(Clock clock, InterfaceSettings settings, IpoibDriver driver) {
    this.settings = settings;
    this.clock = clock;
    this.driver = driver;
  }

  boolean cares(IpAddress address) {
    return known.containsKey(address) || sought.containsKey(address);
  }

  /** An old entry goes on being used while it is checked. */
  void send(IpoibMessage message) {
    IpAddress to = message.destination();
    Entry entry = known.get(to);
    if (entry == null || !driver.send(entry.address, message)) {
      if (!seek(to).add(message)) {
        driver.drop(message, PendingPackets.overflow("ARP"));
      }
    } else if (clock.nowNs() - entry.heardNs > FRESH_NS) {
      seek(to);
    }
  }

  void learn(IpAddress address, LinkAddress linkAddress) {
    known.put(address, new Entry(linkAddress, clock.nowNs()));
    PendingPackets pending = sought.remove(address);
    if (pending != null) {
      pending.drain(message -> driver.send(linkAddress, message));
    }
  }

  void forget(IpAddress address) {
    known.remove(address);
  }

  /** Broadcasts one request. One for the interface's own address announces it. */
  void solicit(IpAddress address) {
    if (driver.isUp()) {
      driver.multicast(
          settings.broadcast(),
          new IpoibMessage.Arp(
              false, driver.address(), settings.address(), LinkAddress.UNKNOWN, address));
    }
  }

  private PendingPackets seek(IpAddress address) {
    PendingPackets pending = sought.get(address);
    if (pending == null) {
      pending = new PendingPackets();
      sought.put(address, pending);
      ask(address, pending, REQUESTS);
    }
    return pending;
  }

  private void ask(IpAddress address, PendingPackets pending, int requestsLeft) {
    if (!pending.equals(sought.get(address))) {
      return;
    }
    if (requestsLeft == 0) {
      sought.remove(address);
      known.remove(address);
      if (driver.isUp()) {
        driver.emit(new IpoibEvent.ArpUnanswered(settings.address(), address));
      }
      pending.drain(message -> driver.drop(message, "got no answer to ARP for " + address));
    } else {
      solicit(address);
      clock.schedule(RETRY_NS, () -> ask(address, pending, requestsLeft - 1));
    }
  }
}
