package dev.weft.passthrough.attach;

import dev.weft.passthrough.Errno;
import dev.weft.simulator.host.mad.MadAgent;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A umad device that a program holds open, and the agents that it has registered there.
 *
 * <p>Each class and method of request has one listener on a port. Unlike Linux, it ignores class
 * versions, OUIs, Q_Keys and global route headers.
 */
final class OpenPort {
  private static final int MAX_AGENTS = 32;

  private record Registration(MadAgent hold, UserAgent agent) {}

  private final Supplier<MadAgent> madLayer;
  private final Deadlines deadlines;
  private final @Nullable Registration[] registrations = new Registration[MAX_AGENTS];
  private @Nullable ClientSocket collector;

  OpenPort(Supplier<MadAgent> madLayer, Deadlines deadlines) {
    this.madLayer = madLayer;
    this.deadlines = deadlines;
  }

  /** Names where arrivals go, or returns false if that has been done. */
  boolean collectOn(ClientSocket connection) {
    if (collector != null) {
      return false;
    }
    collector = connection;
    return true;
  }

  /** Returns the new agent's id, or a negative errno. */
  int register(int managementClass, int... methods) {
    int id = Arrays.asList(registrations).indexOf(null);
    if (id < 0) {
      return -Errno.ENOMEM;
    }
    MadAgent hold = madLayer.get();
    hold.stopTrackingRequests();
    UserAgent agent = new UserAgent(id, hold, deadlines, this::deliver);
    if (!hold.tryListen(managementClass, agent::deliver, methods)) {
      hold.close();
      return -Errno.EINVAL;
    }
    registrations[id] = new Registration(hold, agent);
    return id;
  }

  void unregister(int id) {
    Registration registration = find(id);
    if (registration != null) {
      registration.agent.cancelAll();
      registration.hold.close();
      registrations[id] = null;
    }
  }

  /** A MAD is lost if another thread of the program has just unregistered its agent. */
  void send(UserMad request) {
    Registration registration = find(request.agent());
    if (registration != null) {
      registration.agent.send(request);
    }
  }

  void close() {
    IntStream.range(0, MAX_AGENTS).forEach(this::unregister);
  }

  private @Nullable Registration find(int id) {
    return id >= 0 && id < MAX_AGENTS ? registrations[id] : null;
  }

  /** A program that does not read loses MADs, as it does in Linux. */
  private void deliver(ByteBuffer message) {
    if (collector != null && !collector.isStalled()) {
      collector.write(message);
    }
  }
}
