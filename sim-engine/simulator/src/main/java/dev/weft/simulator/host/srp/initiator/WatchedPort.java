package dev.weft.simulator.host.srp.initiator;

import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.srp.SrpTarget;
import dev.weft.management.srp.TargetSearchResult;
import dev.weft.management.srp.TargetTraps;
import dev.weft.simulator.host.core.HostPort;
import dev.weft.simulator.host.mad.HostProcess;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a {@link TargetWatcher} keeps for one local port, until that loses power. */
final class WatchedPort {
  private final HostPort port;
  private final HostProcess process;
  private final TargetTraps traps;

  /** The targets that a rescan need not ask for again. */
  private List<SrpTarget> known = List.of();

  /** What the port's registers held when it last subscribed. */
  private @Nullable PortSetting subscribedAs;

  /** Counts the news, since a search that overlaps some may have missed it. */
  private int news;

  WatchedPort(HostPort port, Runnable onNews) {
    this.port = port;
    process = port.launch();
    traps =
        new TargetTraps(
            process.port(),
            process,
            isAffected -> {
              forget(isAffected);
              onNews.run();
            });
    // Another manager has no subscriptions, and may have given out other LIDs.
    Runnable startOver =
        () -> {
          subscribedAs = null;
          forget(target -> true);
          onNews.run();
        };
    process.port().onReregister(startOver);
    process.port().onPortChange(startOver);
  }

  static PortSetting settingOf(HostPort port) {
    return PortSetting.of(port.port().info(), port.port().partitions().entries());
  }

  boolean isAlive() {
    return process.isAlive();
  }

  List<SrpTarget> known() {
    return known;
  }

  /** Subscribes, unless it has and nothing about the port has changed since. */
  void subscribe(Runnable onFailure) {
    PortSetting setting = settingOf(port);
    if (setting.isActive() && !setting.equals(subscribedAs)) {
      // An attached tool may hold the port's Reports.
      if (!process.port().tryListen(MadClass.SUBNET_ADMINISTRATION, traps::receive, Sa.REPORT)) {
        onFailure.run();
        return;
      }
      subscribedAs = setting;
      known = List.of();
      traps.subscribe(
          setting,
          isTaken -> {
            if (!isTaken) {
              subscribedAs = null;
              onFailure.run();
            }
          });
    }
  }

  /** Call this as a search begins, and give the result to what it returns. */
  Consumer<TargetSearchResult> beginSearch() {
    int newsBefore = news;
    return result -> {
      if (result.problems().isEmpty() && news == newsBefore) {
        known = result.targets();
      }
    };
  }

  private void forget(Predicate<SrpTarget> isAffected) {
    news++;
    known = known.stream().filter(isAffected.negate()).toList();
  }
}
