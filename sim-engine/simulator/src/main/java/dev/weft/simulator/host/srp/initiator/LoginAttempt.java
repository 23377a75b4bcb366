package dev.weft.simulator.host.srp.initiator;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.srp.AddTarget;
import dev.weft.simulator.host.cm.PortPath;
import dev.weft.simulator.host.srp.SrpEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** One try at a connection: a path from the SA, then its channels, one after another. */
final class LoginAttempt {
  private final CommandQueue commands;
  private final SrpSession session;
  private final Consumer<List<InitiatorChannel>> then;
  private final Consumer<String> onFailure;
  private final List<InitiatorChannel> channels = new ArrayList<>(1);
  private boolean isOver;

  LoginAttempt(
      CommandQueue commands, Consumer<List<InitiatorChannel>> then, Consumer<String> onFailure) {
    this.commands = commands;
    session = commands.session;
    this.then = then;
    this.onFailure = onFailure;
    AddTarget target = session.target();
    session
        .context
        .hostPort(session.port())
        .sa()
        .findPath(
            new PortPath.Query(target.dgid(), OptionalInt.of(target.pkey()), commands.serviceLevel),
            this::addChannel,
            why ->
                fail(
                    "no path in partition 0x%04x: %s"
                        .formatted(PartitionKeys.partition(target.pkey()), why)));
  }

  void fail(String why) {
    if (!isOver) {
      cancel();
      onFailure.accept(why);
    }
  }

  void cancel() {
    if (!isOver) {
      isOver = true;
      channels.forEach(channel -> channel.close(false));
    }
  }

  private void addChannel(PortPath path) {
    if (!isOver) {
      channels.add(
          new InitiatorChannel(
              commands,
              path,
              !channels.isEmpty() || commands.serviceLevel.isPresent(),
              failure -> proceed(path, failure)));
    }
  }

  /** Like Linux, it makes do with the channels that it gets. */
  private void proceed(PortPath path, Optional<String> failure) {
    if (failure.isPresent() && channels.size() == 1) {
      fail(failure.get());
    } else if (failure.isEmpty()
        && commands.serviceLevel.isEmpty()
        && channels.size() < session.limits.channels()) {
      addChannel(path);
    } else {
      isOver = true;
      int count = channels.size() - (failure.isPresent() ? 1 : 0);
      if (failure.isPresent()) {
        session.context.emit(
            session.port(),
            new SrpEvent.SrpChannelRefused(
                session.targetName(), count, session.limits.channels(), failure.get()));
      }
      then.accept(List.copyOf(channels.subList(0, count)));
    }
  }
}
