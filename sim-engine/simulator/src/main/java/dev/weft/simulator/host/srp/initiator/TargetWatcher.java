package dev.weft.simulator.host.srp.initiator;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.sa.Gid;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.InitiatorPort;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpConnector;
import dev.weft.management.srp.SrpMapping;
import dev.weft.management.srp.SrpTarget;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.simulator.host.core.HostContext;
import dev.weft.simulator.host.core.HostPort;
import dev.weft.simulator.host.srp.SrpEvent;
import dev.weft.topology.PortRef;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a host's connections as a mapping wants them, as srp_daemon does. It scans after a trap or
 * a port event, and from time to time. It works in the background: no run, load or expectation
 * waits for it.
 */
final class TargetWatcher {
  /** Traps come in bursts, and the SA has the news only once the manager has swept. */
  private static final long SETTLE_NS = TimeUnit.SECONDS.toNanos(1);

  /** That of srp_daemon's service. */
  private static final long RESCAN_NS = TimeUnit.SECONDS.toNanos(60);

  private static final long LONGEST_RESCAN_NS = TimeUnit.HOURS.toNanos(1);

  /** A connection, whatever its options. */
  private record Ends(PortName from, Gid to, long idExt, long iocGuid, long serviceId) {
    static Ends of(PortName from, AddTarget to) {
      return new Ends(from, to.dgid(), to.idExt(), to.iocGuid(), to.serviceId());
    }
  }

  private final InitiatorDriver host;
  private final HostContext context;
  private final Map<PortName, WatchedPort> ports = new LinkedHashMap<>();
  private final Map<PortName, LongPredicate> dismissed = new HashMap<>();

  /** The latest cause of each refusal, which the timeline has had already. */
  private final Map<Ends, String> refusals = new HashMap<>();

  private @Nullable SrpMapping mapping;

  /** The steps that are following a mapping themselves. The watcher rests meanwhile. */
  private int steps;

  /** Counts the steps, so that a scan for an earlier mapping ends. */
  private int generation;

  private boolean isScanning;
  private boolean isSettling;
  private boolean hasNews;
  private boolean isRescanDue;
  private long rescanAtNs = Long.MAX_VALUE;
  private long pauseNs = RESCAN_NS;

  TargetWatcher(InitiatorDriver host) {
    this.host = host;
    context = host.context;
  }

  /** A step begins to follow a mapping, which replaces the last one and what was dismissed. */
  void beginStep(SrpMapping followed) {
    mapping = followed;
    steps++;
    generation++;
    dismissed.clear();
    ports.values().removeIf(port -> !port.isAlive());
    for (PortName name : host.ports()) {
      HostPort local = context.hostPort(host.portNamed(name));
      if (local.port().device().isOn()) {
        ports
            .computeIfAbsent(name, unseen -> new WatchedPort(local, this::onNews))
            .subscribe(this::rescanSoon);
      }
    }
  }

  void endStep(SrpConnector.Outcome outcome) {
    steps--;
    for (SrpConnector.Login login : outcome.logins()) {
      login.refusal().ifPresent(why -> refusals.put(Ends.of(login.from(), login.request()), why));
    }
    rescanSoon();
    scanIfDue();
  }

  /** Lets the watcher learn from a search that begins now. */
  Consumer<TargetSearchResult> beginSearch(PortName name) {
    WatchedPort port = ports.get(name);
    return port == null ? result -> {} : port.beginSearch();
  }

  /** Makes no more logins from a port to the target ports with those GUIDs. */
  void dismiss(PortName from, LongPredicate to) {
    dismissed.merge(from, to, LongPredicate::or);
  }

  /** Something is amiss, or may be: the next rescan is no further off than the usual pause. */
  void rescanSoon() {
    pauseNs = RESCAN_NS;
    scheduleRescan();
  }

  private void scheduleRescan() {
    long atNs = context.nowNs() + pauseNs;
    if (atNs < rescanAtNs && ports.values().stream().anyMatch(WatchedPort::isAlive)) {
      rescanAtNs = atNs;
      context.after(
          pauseNs,
          () -> {
            if (rescanAtNs == atNs) {
              rescanAtNs = Long.MAX_VALUE;
              isRescanDue = true;
              scanIfDue();
            }
          });
    }
  }

  private void onNews() {
    rescanSoon();
    if (!isSettling) {
      isSettling = true;
      context.after(
          SETTLE_NS,
          () -> {
            isSettling = false;
            hasNews = true;
            scanIfDue();
          });
    }
  }

  private void scanIfDue() {
    if ((hasNews || isRescanDue) && !isScanning && steps == 0) {
      Scan scan = new Scan(isRescanDue);
      // While all is well the traps do the work, and a long scenario is spared most rescans.
      pauseNs = isRescanDue ? Math.min(2 * pauseNs, LONGEST_RESCAN_NS) : pauseNs;
      hasNews = false;
      isRescanDue = false;
      isScanning = true;
      scan.searchFrom(host.ports().iterator());
    }
  }

  /** One search from each port, and then the logins that are missing, one at a time. */
  private final class Scan {
    private final int ofGeneration = generation;
    private final boolean retriesAll;
    private final Map<PortName, List<SrpTarget>> seen = new LinkedHashMap<>();

    /** A trap about another port is no reason to try these again. */
    private final Set<Ends> unchanged = new HashSet<>();

    Scan(boolean retriesAll) {
      this.retriesAll = retriesAll;
    }

    void searchFrom(Iterator<PortName> rest) {
      if (!rest.hasNext()) {
        List<InitiatorPort> all =
            seen.entrySet().stream()
                .map(
                    port ->
                        new InitiatorPort(
                            port.getKey(), port.getValue(), host.connections(port.getKey())))
                .toList();
        logIn(requireNonNull(mapping).apply(all).wanted().iterator());
        return;
      }
      PortName name = rest.next();
      WatchedPort port = ports.get(name);
      if (port == null || !port.isAlive()) {
        seen.put(name, List.of());
        searchFrom(rest);
        return;
      }
      port.subscribe(TargetWatcher.this::rescanSoon);
      if (!retriesAll && !refusals.isEmpty()) {
        port.known().forEach(target -> unchanged.add(Ends.of(name, target.request())));
      }
      host.search(
          name,
          port.known(),
          result -> {
            if (!result.problems().isEmpty()) {
              rescanSoon();
            }
            seen.put(name, result.targets());
            searchFrom(rest);
          });
    }

    private void logIn(Iterator<SrpMapping.Path> rest) {
      while (rest.hasNext()) {
        SrpMapping.Path path = rest.next();
        Ends ends = Ends.of(path.from(), path.request());
        if (isWanted(ends)
            && !(unchanged.contains(ends) && refusals.containsKey(ends))
            && host.connections(path.from()).stream().noneMatch(path.request()::hasSameEndAs)) {
          host.enqueue(
              path.from(),
              path.request(),
              refusal -> {
                report(ends, refusal);
                logIn(rest);
              });
          return;
        }
      }
      isScanning = false;
      scheduleRescan();
      scanIfDue();
    }

    private boolean isWanted(Ends ends) {
      WatchedPort port = ports.get(ends.from);
      return ofGeneration == generation
          && port != null
          && port.isAlive()
          && !dismissed.getOrDefault(ends.from, guid -> false).test(ends.to.guid());
    }

    private void report(Ends ends, Optional<String> refusal) {
      PortRef port = host.portNamed(ends.from);
      if (refusal.isEmpty()) {
        refusals.remove(ends);
        context.emit(port, new SrpEvent.SrpPathAdded(context.nameOf(ends.to)));
      } else if (!refusal.get().equals(refusals.put(ends, refusal.get())) && isWanted(ends)) {
        context.emit(port, new SrpEvent.SrpLoginRefused(context.nameOf(ends.to), refusal.get()));
      }
    }
  }
}
