package dev.weft.simulator.host.srp.initiator;

import java.time.Duration;
import java.util.Optional;

/**
 * How initiators notice a broken path and what they then do. The names and defaults are Linux's.
 *
 * @param fastIoFail how long a lost connection keeps its commands; if empty, until it is removed
 * @param polling how long a busy connection may be silent before it is tested
 * @param isRoundRobin whether a volume's paths take turns; if not, the first that works takes all
 * @param watches whether a host that has followed a mapping keeps to it, as under srp_daemon
 */
public record RecoverySettings(
    Duration reconnectDelay,
    Optional<Duration> fastIoFail,
    Duration deviceLoss,
    Duration commandTimeout,
    Duration polling,
    boolean isRoundRobin,
    boolean watches) {
  public static final RecoverySettings DEFAULT =
      new RecoverySettings(
          Duration.ofSeconds(10),
          Optional.of(Duration.ofSeconds(15)),
          Duration.ofSeconds(600),
          Duration.ofSeconds(30),
          Duration.ofSeconds(5),
          false,
          true);
}
