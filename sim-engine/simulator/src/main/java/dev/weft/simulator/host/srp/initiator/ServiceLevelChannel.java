package dev.weft.simulator.host.srp.initiator;

import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.scsi.Payloads;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A connection's further channel for the I/O that asks for one SL, since a queue pair has only one.
 * It logs in when it has commands, and is lost with its connection.
 */
final class ServiceLevelChannel {
  /** The first failure may be from a fault that was over by the time the path was tested. */
  private static final int LOGINS = 2;

  final CommandQueue commands;
  private final SrpSession session;
  private @Nullable LoginAttempt login;
  private boolean isTestingPath;

  ServiceLevelChannel(SrpSession session, int serviceLevel) {
    this.session = session;
    commands = new CommandQueue(session, OptionalInt.of(serviceLevel));
  }

  void logInIfNeeded() {
    if (login == null
        && !isTestingPath
        && commands.needsChannel()
        && session.state() == SrpSession.State.RUNNING) {
      logIn(LOGINS);
    }
  }

  void close(boolean logsOut) {
    if (login != null) {
      login.cancel();
      login = null;
    }
    commands.close(logsOut);
  }

  private void logIn(int tries) {
    login =
        new LoginAttempt(
            commands,
            channels -> {
              login = null;
              commands.open(channels);
            },
            why -> {
              login = null;
              testPath(why, tries - 1);
            });
  }

  /** If the whole path is broken, the SL is not to blame, and the connection recovers as usual. */
  private void testPath(String why, int tries) {
    isTestingPath = true;
    int epoch = session.epoch();
    session.commands.add(
        new ScsiRequest(
            0,
            Cdb.testUnitReady(),
            () -> Payloads.NONE,
            result -> {
              isTestingPath = false;
              if (session.epoch() != epoch) {
                logInIfNeeded();
              } else if (tries > 0) {
                logIn(tries);
              } else {
                commands.failAll(
                    IoCompletion.Ending.NO_CHANNEL,
                    "no channel on SL %d to %s: %s"
                        .formatted(commands.serviceLevel.orElseThrow(), session.targetName(), why));
              }
            }));
  }
}
